package dev.muster.pods.template;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.Capabilities;
import io.fabric8.kubernetes.api.model.CapabilitiesBuilder;
import io.fabric8.kubernetes.api.model.PodSecurityContext;
import io.fabric8.kubernetes.api.model.SeccompProfile;
import io.fabric8.kubernetes.api.model.SecurityContext;
import io.fabric8.kubernetes.api.model.SecurityContextBuilder;
import org.jspecify.annotations.Nullable;

/**
 * Fills in the fields that the restricted Pod Security level needs and that the template leaves
 * unset. It is for Muster's own containers: a user's sidecars stay as they were written.
 */
public final class RestrictedSecurityContext {
  /**
   * The user and group to run as. The kubelet refuses runAsNonRoot without a numeric user if the
   * image's USER is root or unset.
   */
  private static final long DEFAULT_ID = 65532;

  private RestrictedSecurityContext() {}

  public static SecurityContext of(
      @Nullable SecurityContext container, @Nullable PodSecurityContext podOrNull) {
    PodSecurityContext pod = requireNonNullElse(podOrNull, new PodSecurityContext());
    SecurityContext context = new SecurityContextBuilder(container).build();
    Long user = context.getRunAsUser() != null ? context.getRunAsUser() : pod.getRunAsUser();
    Boolean nonRoot =
        context.getRunAsNonRoot() != null ? context.getRunAsNonRoot() : pod.getRunAsNonRoot();
    boolean mayBeRoot = user == null ? Boolean.FALSE.equals(nonRoot) : user == 0;
    boolean privileged = Boolean.TRUE.equals(context.getPrivileged());

    if (!mayBeRoot) {
      context.setRunAsNonRoot(requireNonNullElse(nonRoot, true));
      if (user == null) {
        context.setRunAsUser(DEFAULT_ID);
      }
      if (user == null && context.getRunAsGroup() == null && pod.getRunAsGroup() == null) {
        context.setRunAsGroup(DEFAULT_ID);
      }
    }
    if (context.getSeccompProfile() == null && pod.getSeccompProfile() == null) {
      context.setSeccompProfile(new SeccompProfile(null, "RuntimeDefault"));
    }
    // A container that asks for root or for privileges keeps the capabilities that come with them.
    if (!mayBeRoot && !privileged) {
      Capabilities capabilities = new CapabilitiesBuilder(context.getCapabilities()).build();
      if (capabilities.getDrop().isEmpty()) {
        context.setCapabilities(capabilities.edit().withDrop("ALL").build());
      }
      // The API server refuses to add CAP_SYS_ADMIN and also forbid escalation.
      if (context.getAllowPrivilegeEscalation() == null
          && !capabilities.getAdd().contains("CAP_SYS_ADMIN")) {
        context.setAllowPrivilegeEscalation(false);
      }
    }
    return context;
  }
}
