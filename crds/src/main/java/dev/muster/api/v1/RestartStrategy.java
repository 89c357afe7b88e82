package dev.muster.api.v1;

import com.fasterxml.jackson.annotation.JsonProperty;

/** What becomes of a job's pods between two attempts. */
public enum RestartStrategy {
  /** All pods are replaced. */
  @JsonProperty("Recreate")
  RECREATE,
  /** The ranks start again in the pods that are left, and only lost pods are replaced. */
  @JsonProperty("InPlace")
  IN_PLACE
}
