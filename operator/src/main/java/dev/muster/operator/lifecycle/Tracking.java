package dev.muster.operator.lifecycle;

import dev.muster.plan.Labels;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.stream.Stream;

/**
 * Muster's finalizer. A pod's status is the only record of how it ended, so a pod that is deleted
 * stays until the job's status holds that. A status is stored before any action is taken.
 */
public final class Tracking {
  private Tracking() {}

  /** Adds it where it lacks, as on the pods of a job that ran while Muster was not installed. */
  public static void track(Stream<Pod> pods, Decision job) {
    pods.filter(pod -> !pod.isMarkedForDeletion() && !pod.hasFinalizer(Labels.FINALIZER))
        .forEach(pod -> job.take(new Action.TrackPod(pod)));
  }

  /** Lets pods go that have nothing more to tell. */
  public static void release(Stream<Pod> pods, Decision job) {
    pods.filter(pod -> pod.hasFinalizer(Labels.FINALIZER))
        .filter(pod -> !Fence.isForced(pod) || Fence.hasEnded(pod, job))
        .forEach(pod -> job.take(new Action.ReleasePod(pod, Labels.FINALIZER)));
  }
}
