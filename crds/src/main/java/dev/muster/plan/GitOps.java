package dev.muster.plan;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.ObjectMeta;
import java.util.Map;

/**
 * Recognises the labels and annotations that Flux and Argo CD put on the objects that they manage.
 */
public final class GitOps {
  private GitOps() {}

  /** Whether one of them would create a job again, and so run it again, if it were deleted. */
  public static boolean tracks(ObjectMeta job) {
    Map<String, String> labels = requireNonNullElse(job.getLabels(), Map.of());
    Map<String, String> annotations = requireNonNullElse(job.getAnnotations(), Map.of());
    if (labels.containsKey("kustomize.toolkit.fluxcd.io/name")) {
      return true;
    }
    boolean hook =
        annotations.containsKey("argocd.argoproj.io/hook")
            || annotations.containsKey("helm.sh/hook");
    // A hook is never restored, and a name that the cluster made up is not in Git.
    if (hook || job.getGenerateName() != null) {
      return false;
    }
    return labels.containsKey("helm.toolkit.fluxcd.io/name")
        || annotations.containsKey("argocd.argoproj.io/tracking-id")
        || labels.containsKey("argocd.argoproj.io/instance")
        // Argo CD 2 tracks by this label. Charts set it too, but only Helm names the release.
        || (labels.containsKey("app.kubernetes.io/instance")
            && !annotations.containsKey("meta.helm.sh/release-name"))
        // Argo CD can be set to track by any label.
        || job.getManagedFields().stream()
            .anyMatch(fields -> "argocd-controller".equals(fields.getManager()));
  }
}
