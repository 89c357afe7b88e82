package dev.muster.validation;

import dev.muster.api.v1.MPIJobSpec;
import dev.muster.api.v1.Network;
import dev.muster.api.v1.Network.Mode;
import dev.muster.plan.Attachments;
import dev.muster.plan.Networking;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rules that keep {@code spec.network} from contradicting itself or the workers' templates. */
final class NetworkRules {
  /**
   * The attachment is a string or a list. CEL does not declare such a field, so only dyn reaches
   * it.
   */
  private static final String ATTACHED = "has(dyn(self.network).attachment)";

  private static final String SRIOV = "(has(self.network.mode) && self.network.mode == 'SRIOV')";
  private static final String ANNOTATED =
      ".?metadata.?annotations[?'" + Attachments.ANNOTATION + "'].orValue('') != ''";
  private static final String ON_HOST = ".?spec.?hostNetwork.orValue(false)";

  private NetworkRules() {}

  static Stream<SpecRule<MPIJobSpec>> all() {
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
            SRIOV
                + " && !"
                + ATTACHED
                + " && !(self.?workerTemplate"
                + ANNOTATED
                + ")"
                + " && !(has(self.workerGroups) && self.workerGroups.all(g, g.?template"
                + ANNOTATED
                + "))",
            (network, spec) ->
                network.mode() == Mode.SRIOV
                    && network.attachment() == null
                    && !isAnnotated(spec.workerTemplate())
                    && !(spec.workerGroups() != null
                        && spec.workerGroups().stream()
                            .allMatch(group -> isAnnotated(group.template())))),
        forbid(
            "workers whose template sets hostNetwork can have no attachment",
            "("
                + SRIOV
                + " || "
                + ATTACHED
                + ") && (self.?workerTemplate"
                + ON_HOST
                + " || has(self.workerGroups) && self.workerGroups.exists(g, g.?template"
                + ON_HOST
                + "))",
            (network, spec) ->
                (network.mode() == Mode.SRIOV || network.attachment() != null)
                    && (isOnHost(spec.workerTemplate())
                        || (spec.workerGroups() != null
                            && spec.workerGroups().stream()
                                .anyMatch(group -> isOnHost(group.template()))))));
  }

  private static boolean isAnnotated(@Nullable PodTemplateSpec template) {
    return template != null && Networking.writtenAttachments(template).isPresent();
  }

  private static boolean isOnHost(@Nullable PodTemplateSpec template) {
    return template != null && Networking.onHostNetwork(template);
  }

  private static SpecRule<MPIJobSpec> forbid(
      String message, String cel, BiPredicate<Network, MPIJobSpec> wrong) {
    return new SpecRule<>(
        ".network",
        message,
        "!(has(self.network) && " + cel + ")",
        spec -> spec.network() == null || !wrong.test(spec.network(), spec));
  }
}
