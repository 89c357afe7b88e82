package dev.muster.operator.state;

import dev.muster.plan.JobIdentity;
import dev.muster.plan.JobPlan;
import dev.muster.plan.Role;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The pods that a job owns. A pod that merely has its label or one of its names is not here. */
public final class JobPods {
  private final JobPlan plan;
  private final Map<String, JobPod> byName = new LinkedHashMap<>();

  public JobPods(JobPlan plan, Collection<Pod> labelled) {
    this.plan = plan;
    JobIdentity job = plan.identity();
    for (Pod pod : labelled) {
      if (pod.hasOwnerReferenceFor(job.uid())) {
        String name = pod.getMetadata().getName();
        byName.put(
            name, new JobPod(pod, name.equals(job.launcherName()) ? Role.LAUNCHER : Role.WORKER));
      }
    }
  }

  /** The pods of one attempt, without those that a cache still shows of earlier ones. */
  public JobPods ofAttempt(int attempt) {
    return new JobPods(plan, all().filter(pod -> pod.belongsTo(attempt)).map(JobPod::pod).toList());
  }

  public boolean isEmpty() {
    return byName.isEmpty();
  }

  public boolean complete() {
    return launcher().isPresent() && workers().size() == plan.workers();
  }

  public Stream<JobPod> all() {
    return byName.values().stream();
  }

  public List<Pod> list() {
    return all().map(JobPod::pod).toList();
  }

  public Optional<JobPod> named(String name) {
    return Optional.ofNullable(byName.get(name));
  }

  public Optional<JobPod> launcher() {
    return named(plan.identity().launcherName());
  }

  /** The names that the workers should have, in the order of their indexes. */
  public List<String> workerNames() {
    return IntStream.range(0, plan.workers()).mapToObj(plan.identity()::workerName).toList();
  }

  /** The workers that exist, in the order of their indexes. */
  public List<JobPod> workers() {
    return workerNames().stream().flatMap(name -> named(name).stream()).toList();
  }
}
