package dev.muster.api.v1;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import org.jspecify.annotations.Nullable;

/** What the operator remembers of a job from one attempt to the next. */
@JsonInclude(JsonInclude.Include.NON_NULL)
@JsonIgnoreProperties(ignoreUnknown = true)
public record RestartState(
    @JsonPropertyDescription(
            "The attempt that created the pods in which the job restarts in place. They have it as"
                + " their label muster.dev/attempt. Absent if the next attempt gets new pods.")
        @Nullable Integer podsAttempt,
    @JsonPropertyDescription(
            "How many attempts have failed since one last ran for a minute, that one included.")
        int failuresInARow,
    @JsonPropertyDescription("The earliest time for the next attempt, in RFC 3339 form.")
        @Nullable String notBefore) {

  /** The state of a job whose first attempt begins. */
  public static final RestartState FIRST = new RestartState(null, 0, null);
}
