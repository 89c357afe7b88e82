package dev.muster.operator.lifecycle;

import static dev.muster.api.v1.JobCondition.CREATED;
import static dev.muster.api.v1.JobCondition.RUNNING;

import dev.muster.api.v1.Phase;
import dev.muster.plan.JobPlan;
import dev.muster.pods.Hostfile;
import dev.muster.pods.WorkerAllocation;
import dev.muster.pods.template.HostfileVolume;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Takes an attempt from no pods to running ranks. A missing pod is created until Created holds, and
 * is a failure from then on. No rank starts before that, so none ever runs twice in one attempt.
 */
final class Startup {
  /** The reason of a job that waits for nothing but time. */
  static final String STARTING = "Starting";

  private Startup() {}

  /** Goes on from the point at which all pods exist. */
  static void advance(JobPlan plan, JobPods pods, Surroundings surroundings, Decision job) {
    JobPod launcher = pods.launcher().orElseThrow();
    List<JobPod> workers = pods.workers();
    job.set(
        CREATED,
        true,
        "Created",
        "Created the launcher and %d worker(s) of attempt %d."
            .formatted(plan.workers(), job.attempt));

    List<JobPod> waiting =
        Stream.concat(workers.stream(), Stream.of(launcher))
            .filter(pod -> !pod.up() && pod.exit().isEmpty())
            .toList();
    if (!published(launcher) && workers.stream().allMatch(JobPod::up)) {
      List<Pod> listening = workers.stream().map(JobPod::pod).toList();
      Obstacle.unattached(plan, workers)
          .ifPresentOrElse(
              obstacle -> job.set(RUNNING, false, obstacle.reason(), obstacle.message()),
              () ->
                  job.take(
                      new Action.PublishHostfile(launcher.pod(), Hostfile.text(plan, listening))));
    } else if (!waiting.isEmpty()) {
      Obstacle obstacle = Obstacle.among(waiting, surroundings, job);
      job.set(RUNNING, false, obstacle.reason(), obstacle.message());
    } else if (published(launcher)) {
      run(plan, job);
    }
  }

  static void run(JobPlan plan, Decision job) {
    job.phase = Phase.RUNNING;
    String message = "%d rank(s) on %d worker(s).".formatted(plan.ranks(), plan.workers());
    job.set(RUNNING, true, "Running", message);
  }

  static boolean published(JobPod launcher) {
    Map<String, String> annotations = launcher.pod().getMetadata().getAnnotations();
    return annotations != null && annotations.containsKey(HostfileVolume.ANNOTATION);
  }

  static void createMissing(
      JobPlan plan, JobPods pods, Supplier<WorkerAllocation> allocations, Decision job) {
    if (pods.isEmpty()) {
      job.take(new Action.CreateSecret());
    }
    for (int index = 0; index < plan.workers(); index++) {
      if (pods.named(plan.identity().workerName(index)).isEmpty()) {
        job.take(new Action.CreateWorker(index, allocations.get()));
      }
    }
    if (pods.launcher().isEmpty()) {
      job.take(new Action.CreateLauncher());
    }
  }
}
