package dev.muster.api.v1;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which failures are retried, in the form of a batch Job's field of this name. */
@JsonInclude(JsonInclude.Include.NON_NULL)
@JsonIgnoreProperties(ignoreUnknown = true)
public record PodFailurePolicy(
    @Required
        @Size(max = 20)
        @JsonPropertyDescription(
            "The first rule that matches a failure decides. If none does, a disruption is ignored,"
                + " and any other failure is counted.")
        List<Rule> rules) {

  /** An action, and the exit codes, the conditions or the reasons that call for it. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  @JsonIgnoreProperties(ignoreUnknown = true)
  public record Rule(
      @Required
          @JsonPropertyDescription(
              "FailJob: the job fails at once. Ignore: it restarts, and spends none of"
                  + " backoffLimit. Count: it restarts if backoffLimit allows that.")
          Action action,
      @JsonPropertyDescription("Matches by the exit code of the rank or command that failed first.")
          @Nullable OnExitCodes onExitCodes,
      @Size(min = 1, max = 20)
          @JsonPropertyDescription("Matches if the pod that was lost has one of these conditions.")
          @Nullable List<OnPodCondition> onPodConditions,
      @Size(min = 1, max = 20)
          @JsonPropertyDescription(
              "Matches by status.failure.reason, such as NodeLost or OOMKilled.")
          @Nullable List<String> onReasons) {}

  /** What follows a failure that a rule matches. */
  public enum Action {
    @JsonProperty("FailJob")
    FAIL_JOB,
    @JsonProperty("Ignore")
    IGNORE,
    @JsonProperty("Count")
    COUNT
  }

  /** A set of exit codes. */
  @JsonIgnoreProperties(ignoreUnknown = true)
  public record OnExitCodes(
      @Required @JsonPropertyDescription("In or NotIn.") Operator operator,
      @Required
          @Size(min = 1, max = 255)
          @JsonPropertyDescription("Exit codes. That of a fatal signal is 128 plus its number.")
          List<Integer> values) {
    /** Whether the set has this code. It never has 0, which is no failure. */
    public boolean matches(int exitCode) {
      return exitCode != 0 && values.contains(exitCode) == (operator == Operator.IN);
    }
  }

  /** Whether the listed exit codes match, or all others. */
  public enum Operator {
    @JsonProperty("In")
    IN,
    @JsonProperty("NotIn")
    NOT_IN
  }

  /** A condition of a pod. The schema admits only DisruptionTarget, with the status True. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  @JsonIgnoreProperties(ignoreUnknown = true)
  public record OnPodCondition(
      @Required
          @Pattern("^DisruptionTarget$")
          @JsonPropertyDescription(
              "DisruptionTarget: the pod was evicted or preempted, or its node was lost.")
          String type,
      @Pattern("^True$") @JsonPropertyDescription("True, which is also the default.")
          @Nullable String status) {}
}
