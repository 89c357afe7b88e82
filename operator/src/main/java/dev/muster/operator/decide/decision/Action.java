package dev.muster.operator.decide.decision;

import dev.muster.pods.WorkerAllocation;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;

/** One change to the cluster. Each is safe to repeat. */
public sealed interface Action {
  /**
   * Creates an object, unless the job has it. An object of that name with another owner blocks the
   * job.
   */
  sealed interface Creation extends Action {}

  record CreateSecret() implements Creation {}

  record CreateWorker(int index, WorkerAllocation allocation) implements Creation {}

  record CreateLauncher() implements Creation {}

  record Create(HasMetadata object) implements Creation {}

  /** Replaces an object, unless it has changed since it was read. */
  record Update(HasMetadata object) implements Action {}

  /** Deletes an object, unless it has changed since it was read. */
  record Delete(HasMetadata object) implements Action {}

  /** Gives the launcher its hostfile, which lets the ranks start. */
  record PublishHostfile(Pod launcher, String text) implements Action {}

  /** Gives a launcher that restarts in place its hostfile, and has it run this attempt. */
  record StartAttempt(Pod launcher, String hostfile, int attempt) implements Action {}

  /** Ends a pod's containers, and keeps the pod and its log. */
  record StopPod(Pod pod) implements Action {}

  record DeletePod(Pod pod) implements Action {}

  /** Removes a pod without waiting for its node to confirm that it has stopped. */
  record ForceDeletePod(Pod pod) implements Action {}

  record AnnotatePod(Pod pod, String key, String value) implements Action {}

  /** Gives a pod Muster's finalizer, unless it has been deleted meanwhile. */
  record AddFinalizer(Pod pod) implements Action {}

  /** Removes a finalizer from a pod. */
  record RemoveFinalizer(Pod pod, String finalizer) implements Action {}

  record DeleteJob() implements Action {}
}
