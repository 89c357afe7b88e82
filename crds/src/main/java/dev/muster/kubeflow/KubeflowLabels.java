package dev.muster.kubeflow;

import dev.muster.plan.JobIdentity;
import java.util.Map;

/** The labels on a Kubeflow job's objects. Kueue and users' own tools select by them. */
public final class KubeflowLabels {
  private static final String PREFIX = "training.kubeflow.org/";

  public static final String JOB = PREFIX + "job-name";
  public static final String ROLE = PREFIX + "job-role";
  static final String INDEX = PREFIX + "replica-index";
  private static final String OPERATOR = PREFIX + "operator-name";
  private static final String MPI_OPERATOR = "mpi-operator";

  /** Selects the pods of all jobs. */
  public static final String ALL_PODS = OPERATOR + "=" + MPI_OPERATOR + "," + JOB;

  /** The label that holds the job's name on each object that is not a pod. */
  public static final String APP = "app";

  private KubeflowLabels() {}

  /** The labels that all of a job's pods have. */
  public static Map<String, String> ofPods(JobIdentity job) {
    return Map.of(OPERATOR, MPI_OPERATOR, JOB, job.name());
  }
}
