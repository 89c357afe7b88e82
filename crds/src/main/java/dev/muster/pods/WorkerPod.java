package dev.muster.pods;

import dev.muster.plan.Attachments;
import dev.muster.plan.Attempt;
import dev.muster.plan.GroupPlan;
import dev.muster.plan.JobPlan;
import dev.muster.plan.Labels;
import dev.muster.plan.Networking;
import dev.muster.plan.Role;
import dev.muster.pods.scheduling.Kueue;
import dev.muster.pods.template.AttemptSecret;
import dev.muster.pods.template.TimeoutVariables;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerPort;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.ResourceRequirements;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Builds a worker's pod, whose agent waits for the launcher and then starts its share of the ranks.
 */
public final class WorkerPod {
  private static final String PORT_NAME = "muster-agent";

  /**
   * The least request with which a worker needs no startup probe. An agent takes half a second of
   * CPU to listen, and mpiexec waits 20 s for it.
   */
  private static final BigDecimal ENOUGH_CPU = new BigDecimal("0.1");

  private WorkerPod() {}

  public static Pod build(Attempt attempt, int index, WorkerAllocation allocation) {
    JobPlan plan = attempt.plan();
    GroupPlan group = plan.groupOf(index);
    Networking network = group.networking();
    MPIJobPodBuilder pod =
        new MPIJobPodBuilder(attempt, Role.WORKER, group.roleName(), group.template());
    pod.labels.put(Labels.WORKER_INDEX, Integer.toString(index));
    group.name().ifPresent(name -> pod.labels.put(Labels.WORKER_GROUP, name));
    pod.run(
        "Agent",
        List.of(
            "--listen", Integer.toString(allocation.port()), "--secret-file", AttemptSecret.FILE));
    // This is a property and not an option, since a job keeps its runtime across upgrades, and
    // an older agent refuses an option that it does not know.
    pod.main.addToCommand(1, "-Dmuster.terminationLog=" + pod.terminationLog());
    if (plan.restartsInPlace()) {
      pod.main.addToCommand(1, "-Dmuster.inPlace=true");
    }
    pod.main
        .addNewPort()
        .withName(PORT_NAME)
        .withContainerPort(allocation.port())
        // The host port is declared so that the scheduler knows of it.
        .withHostPort(network.host() ? allocation.port() : null)
        .endPort();
    pod.main.withResources(
        DeviceRequests.add(pod.main.buildResources(), network.device(), allocation.devices()));
    if (network.host()) {
      pod.spec.withHostNetwork(true);
    }
    if (!network.attachments().all().isEmpty()) {
      pod.annotations.put(Attachments.ANNOTATION, network.attachments().annotation());
    }
    // The probe delays the ranks by a second, which a worker that requests enough CPU can save.
    if (!pod.main.hasStartupProbe() && !requestsEnoughCpu(pod.main.buildResources())) {
      pod.addStartupProbe(allocation.port());
    }
    Pod worker = pod.build(plan.identity().workerName(index));
    if (index >= plan.minWorkers().orElse(Integer.MAX_VALUE)) {
      Kueue.leaveGroup(worker);
    }
    return worker;
  }

  /** The group of one of the job's workers. */
  public static GroupPlan group(JobPlan plan, Pod worker) {
    Optional<String> name =
        Optional.ofNullable(worker.getMetadata().getLabels().get(Labels.WORKER_GROUP));
    return plan.groups().stream()
        .filter(group -> group.name().equals(name))
        .findFirst()
        .orElse(plan.groups().getFirst());
  }

  /** The port that a worker's agent listens on. */
  public static int agentPort(Pod worker) {
    return main(worker)
        .flatMap(container -> container.getPorts().stream())
        .filter(port -> PORT_NAME.equals(port.getName()))
        .map(ContainerPort::getContainerPort)
        .findFirst()
        .orElse(WorkerAllocation.DEFAULT_PORT);
  }

  /** A variable of a worker's ranks, from the spec or the template. A blank one is not set. */
  public static Optional<EnvVar> setting(Pod worker, String name) {
    return main(worker)
        .flatMap(container -> container.getEnv().stream())
        .filter(variable -> name.equals(variable.getName()))
        .reduce((_, last) -> last)
        .filter(last -> !TimeoutVariables.isBlank(last));
  }

  /** Whether a worker has devices or interfaces that are likely to be there for RDMA. */
  public static boolean hasRdmaResources(JobPlan plan, Pod worker) {
    Networking network = group(plan, worker).networking();
    return network.device().isPresent()
        || !network.attachments().forRanks().isEmpty()
        || main(worker)
            .flatMap(container -> Stream.ofNullable(container.getResources()))
            .flatMap(resources -> Stream.ofNullable(resources.getLimits()))
            .flatMap(limits -> limits.keySet().stream())
            .anyMatch(resource -> resource.contains("rdma"));
  }

  private static boolean requestsEnoughCpu(ResourceRequirements resources) {
    return Optional.ofNullable(resources.getRequests().get("cpu"))
        .or(() -> Optional.ofNullable(resources.getLimits().get("cpu")))
        .filter(cpu -> cpu.getNumericalAmount().compareTo(ENOUGH_CPU) >= 0)
        .isPresent();
  }

  private static Stream<Container> main(Pod worker) {
    return worker.getSpec().getContainers().stream()
        .filter(container -> container.getName().equals(Role.WORKER.toString()));
  }
}
