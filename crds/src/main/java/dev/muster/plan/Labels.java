package dev.muster.plan;

/** The labels on a job's objects, and the finalizer of its pods. */
public final class Labels {
  public static final String JOB = "muster.dev/job";
  public static final String ROLE = "muster.dev/role";
  public static final String ATTEMPT = "muster.dev/attempt";
  public static final String WORKER_INDEX = "muster.dev/worker-index";
  public static final String WORKER_GROUP = "muster.dev/worker-group";

  /** Keeps a deleted pod until the operator has stored how it ended. */
  public static final String FINALIZER = "muster.dev/job-tracking";

  private Labels() {}
}
