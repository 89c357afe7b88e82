package dev.muster.operator.decide.mpijob;

import static dev.muster.api.v1.JobCondition.CREATED;
import static dev.muster.api.v1.JobCondition.RUNNING;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.muster.api.v1.Phase;
import dev.muster.operator.decide.decision.DecisionBuilder;
import dev.muster.operator.decide.decision.Reasons;
import dev.muster.plan.JobPlan;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/**
 * Ends an attempt whose pods were made from a spec that has since been corrected. The job stays
 * Pending, so that it can be corrected again, and spends no restart. New pods are created once
 * those are gone.
 */
final class SpecCorrection {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final int DIGEST_BYTES = 8;

  private SpecCorrection() {}

  static void apply(JobPlan plan, DecisionBuilder decision) {
    // A running job's templates change only in a suspension, which may be over before it is seen.
    if (decision.phase().finished() || !decision.updateTemplateDigest(digest(plan))) {
      return;
    }
    if (decision.phase() == Phase.RESTARTING) {
      decision.giveUpPods(); // A restart in place would go on with those of the old spec.
    } else if (decision.inAttempt() && !plan.policy().suspend()) {
      String message =
          "The spec has changed, so the pods of attempt "
              + decision.attempt()
              + " are being replaced.";
      if (decision.phase() == Phase.RUNNING) {
        decision.markStarted(); // An earlier release did not.
      }
      decision.setPhase(Phase.PENDING);
      decision.setCondition(CREATED, false, Reasons.SPEC_CHANGED, message);
      decision.setCondition(RUNNING, false, Reasons.SPEC_CHANGED, message);
    }
  }

  /** The templates have all the fields that can be corrected merged in. */
  private static String digest(JobPlan plan) {
    try {
      byte[] text = JSON.valueToTree(plan.templates().toList()).toString().getBytes(UTF_8);
      return HexFormat.of()
          .formatHex(MessageDigest.getInstance("SHA-256").digest(text), 0, DIGEST_BYTES);
    } catch (NoSuchAlgorithmException impossible) {
      throw new LinkageError("Every JVM has SHA-256.", impossible);
    }
  }
}
