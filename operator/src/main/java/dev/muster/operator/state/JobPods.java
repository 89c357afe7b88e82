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
  private final List<String> workerNames;
  private final Map<String, JobPod> byName = new LinkedHashMap<>();

  public JobPods(JobPlan plan, Collection<Pod> labelled) {
    this(
        plan,
        IntStream.range(0, plan.workers()).mapToObj(plan.identity()::workerName).toList(),
        labelled);
  }

  private JobPods(JobPlan plan, List<String> workerNames, Collection<Pod> labelled) {
    this.plan = plan;
    this.workerNames = workerNames;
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

  /** The launcher and these workers, as if the job were to have no others. */
  public JobPods withWorkers(List<String> names) {
    return new JobPods(
        plan,
        names,
        Stream.concat(launcher().stream(), names.stream().flatMap(name -> named(name).stream()))
            .map(JobPod::pod)
            .toList());
  }

  /** The same pods, with this in place of the launcher. */
  public JobPods withLauncher(Pod launcher) {
    return new JobPods(
        plan, workerNames, Stream.concat(list().stream(), Stream.of(launcher)).toList());
  }

  public boolean isEmpty() {
    return byName.isEmpty();
  }

  public boolean complete() {
    return launcher().isPresent() && workers().size() == workerNames.size();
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
    return workerNames;
  }

  /** The workers that exist, in the order of their indexes. */
  public List<JobPod> workers() {
    return workerNames().stream().flatMap(name -> named(name).stream()).toList();
  }
}
