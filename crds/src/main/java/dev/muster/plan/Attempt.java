package dev.muster.plan;

import io.fabric8.kubernetes.api.model.ObjectMeta;

/**
 * One run of a job. All attempts give their pods the same names, so two cannot exist at once.
 *
 * @param number counts from 1. In a job that restarts in place, it is that of the attempt which
 *     created the set of pods, so that a replacement joins the same Secret and the same Workload.
 */
public record Attempt(JobPlan plan, int number, RuntimeImage runtime, ClusterSettings settings) {
  /** An attempt in a cluster where the chart has its default values. */
  public Attempt(JobPlan plan, int number, RuntimeImage runtime) {
    this(plan, number, runtime, ClusterSettings.DEFAULT);
  }

  /** The metadata of one of this attempt's objects. */
  public ObjectMeta metadata(String name) {
    return plan.identity()
        .owned(name)
        .edit()
        .addToLabels(Labels.JOB, plan.identity().name())
        .addToLabels(Labels.ATTEMPT, Integer.toString(number))
        .build();
  }

  public String secretName() {
    return plan.identity().secretName(number);
  }
}
