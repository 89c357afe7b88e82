package dev.muster.validation;

import static java.util.Objects.requireNonNullElse;

import dev.muster.api.v1.Network;
import dev.muster.api.v1.Network.Mode;
import dev.muster.plan.Attachments;
import dev.muster.plan.Networking;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import java.util.function.BiPredicate;
import java.util.stream.Stream;

/** The rules that keep {@code spec.network} from contradicting itself or the worker template. */
final class NetworkRules {
  /**
   * The attachment is a string or a list. CEL does not declare such a field, so only dyn reaches
   * it.
   */
  private static final String ATTACHED = "has(dyn(self.network).attachment)";

  private static final String SRIOV = "(has(self.network.mode) && self.network.mode == 'SRIOV')";
  private static final String ANNOTATED =
      "self.?workerTemplate.?metadata.?annotations[?'%s'].orValue('') != ''"
          .formatted(Attachments.ANNOTATION);
  private static final String ON_HOST = "self.?workerTemplate.?spec.?hostNetwork.orValue(false)";

  private NetworkRules() {}

  static Stream<SpecRule> all() {
    return Stream.of(
        forbid(
            "an attachment needs mode SRIOV",
            ATTACHED + " && has(self.network.mode) && !" + SRIOV,
            (network, _) ->
                network.attachment() != null
                    && network.mode() != null
                    && network.mode() != Mode.SRIOV),
        forbid(
            "mode SRIOV needs an attachment, or the annotation %s in the worker template"
                .formatted(Attachments.ANNOTATION),
            SRIOV + " && !" + ATTACHED + " && !(" + ANNOTATED + ")",
            (network, workers) ->
                network.mode() == Mode.SRIOV
                    && network.attachment() == null
                    && Networking.writtenAttachments(workers).isEmpty()),
        forbid(
            "workers whose template sets hostNetwork can have no attachment",
            "(" + SRIOV + " || " + ATTACHED + ") && " + ON_HOST,
            (network, workers) ->
                (network.mode() == Mode.SRIOV || network.attachment() != null)
                    && Networking.onHostNetwork(workers)));
  }

  private static SpecRule forbid(
      String message, String cel, BiPredicate<Network, PodTemplateSpec> wrong) {
    return new SpecRule(
        ".network",
        message,
        "!(has(self.network) && " + cel + ")",
        spec ->
            spec.network() == null
                || !wrong.test(
                    spec.network(),
                    requireNonNullElse(spec.workerTemplate(), new PodTemplateSpec())));
  }
}
