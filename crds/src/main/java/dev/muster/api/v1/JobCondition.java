package dev.muster.api.v1;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Required;

/** One fact about a job, in the form of Kubernetes' standard conditions. */
@JsonInclude(JsonInclude.Include.NON_NULL)
@JsonIgnoreProperties(ignoreUnknown = true)
public record JobCondition(
    @Required
        @JsonPropertyDescription(
            "Created, Running, Scaled, Stalled, Restarting, Suspended, Succeeded, Failed or Reconciling.")
        String type,
    @Required @JsonPropertyDescription("True or False.") String status,
    @Required @JsonPropertyDescription("Why the condition has this status, in one word.")
        String reason,
    @Required @JsonPropertyDescription("The same, for people.") String message,
    @Required @JsonPropertyDescription("When the status last changed, in RFC 3339 form.")
        String lastTransitionTime) {

  public static final String CREATED = "Created";
  public static final String RUNNING = "Running";
  public static final String SCALED = "Scaled";
  public static final String STALLED = "Stalled";
  public static final String RECONCILING = "Reconciling";
  public static final String RESTARTING = "Restarting";
  public static final String SUSPENDED = "Suspended";
  public static final String SUCCEEDED = "Succeeded";
  public static final String FAILED = "Failed";

  /** Whether the status is True. */
  public boolean holds() {
    return status.equals("True");
  }
}
