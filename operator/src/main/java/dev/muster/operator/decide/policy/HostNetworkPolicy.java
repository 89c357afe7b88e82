package dev.muster.operator.decide.policy;

import static java.util.stream.Collectors.toSet;

import dev.muster.operator.decide.decision.Blocker;
import dev.muster.operator.state.ObservedState;
import dev.muster.plan.JobPlan;
import dev.muster.pods.WorkerAllocation;
import dev.muster.pods.WorkerPod;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Decides which jobs may use their nodes' network, and on which ports their agents listen.
 *
 * @param namespaces the namespaces that may, or {@code *} for all
 */
public record HostNetworkPolicy(Set<String> namespaces, int firstPort, int lastPort) {
  public HostNetworkPolicy {
    if (firstPort < 1 || firstPort > lastPort || lastPort > 65_535) {
      throw new IllegalArgumentException(firstPort + " to " + lastPort + " is no range of ports");
    }
  }

  public Optional<Blocker> check(JobPlan plan) {
    String namespace = plan.identity().namespace();
    if (!plan.usesHostNetwork() || namespaces.contains("*") || namespaces.contains(namespace)) {
      return Optional.empty();
    }
    return Optional.of(
        new Blocker(
            "HostNetworkForbidden",
            ("The %s would use host networking, which the operator does not allow in namespace %s."
                    + " Have it added to hostNetwork.namespaces in the values of Muster's chart.")
                .formatted(plan.hasWorkersOnHostNetwork() ? "workers" : "launcher", namespace),
            false));
  }

  /**
   * Gives out the ports of a job's new workers. On the host's network, it takes those that no other
   * worker in the cluster has, so that any two fit on a node. Where it starts depends on the job
   * and the attempt. So jobs that are created together get different ports, and a restart avoids a
   * port that some daemon holds. Should two still get one port, the scheduler gives them different
   * nodes.
   */
  public IntSupplier ports(JobPlan plan, int attempt, ObservedState observed) {
    if (!plan.hasWorkersOnHostNetwork()) {
      return () -> WorkerAllocation.DEFAULT_PORT;
    }
    Set<Integer> taken =
        Stream.concat(observed.pods().stream(), observed.cluster().allPods())
            .filter(pod -> Boolean.TRUE.equals(pod.getSpec().getHostNetwork()))
            .map(WorkerPod::agentPort)
            .collect(toSet());
    int size = lastPort - firstPort + 1;
    int start = Math.floorMod(Objects.hash(attempt, plan.identity().uid()), size);
    List<Integer> freeFirst =
        IntStream.range(start, start + size)
            .mapToObj(offset -> firstPort + offset % size)
            .sorted(Comparator.comparing(taken::contains))
            .toList();
    return IntStream.iterate(0, next -> (next + 1) % size).map(freeFirst::get).iterator()::nextInt;
  }
}
