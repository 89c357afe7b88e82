package dev.muster.pods.template;

import dev.muster.plan.RuntimeImage;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.PodSecurityContext;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.ResourceRequirements;
import io.fabric8.kubernetes.api.model.ResourceRequirementsBuilder;
import io.fabric8.kubernetes.api.model.SecurityContextBuilder;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The init container that copies the runtime into a volume, for an image that lacks it. */
public final class RuntimeInitContainer {
  /** Makes the end of a failed container's log its termination message, if it wrote none. */
  public static final String LOG_ON_ERROR = "FallbackToLogsOnError";

  public static final String NAME = "muster-runtime";
  private static final String TARGET = "/mnt/muster";

  /** The command that runs the copy of the runtime image's shell, in an image of any libc. */
  static final List<String> SHELL =
      List.of(
          RuntimeImage.HOME + "/shell/ld.so",
          "--library-path",
          RuntimeImage.HOME + "/shell",
          RuntimeImage.HOME + "/shell/sh");

  private static final String COPY_SHELL =
      "mkdir -p %1$s && cp /bin/sh /usr/bin/ld.so /lib/*/libc.so.6 %1$s"
          .formatted(TARGET + "/shell");

  private static final Set<String> COMPUTE = Set.of("cpu", "memory");

  private RuntimeInitContainer() {}

  static Container container(
      RuntimeImage runtime, Container main, @Nullable PodSecurityContext podSecurity) {
    return new ContainerBuilder()
        .withName(NAME)
        .withImage(runtime.name())
        .withImagePullPolicy(runtime.pullPolicy())
        // The JVM's caches are good only while the jars keep their times.
        .withCommand(
            "sh",
            "-c",
            "cp -R --preserve=timestamps "
                + RuntimeImage.HOME
                + "/* "
                + TARGET
                + " && "
                + COPY_SHELL)
        .addNewVolumeMount()
        .withName(NAME)
        .withMountPath(TARGET)
        .endVolumeMount()
        .withResources(cpuAndMemoryOf(new ResourceRequirementsBuilder(main.getResources()).build()))
        .withSecurityContext(
            RestrictedSecurityContext.of(
                new SecurityContextBuilder().withReadOnlyRootFilesystem(true).build(), podSecurity))
        .withTerminationMessagePolicy(LOG_ON_ERROR)
        .build();
  }

  /**
   * Returns only the CPU and memory of the main container's resources. With these, another
   * container leaves the pod within the same quotas and in the Guaranteed QoS class, on which
   * exclusive CPUs depend.
   */
  public static ResourceRequirements cpuAndMemoryOf(ResourceRequirements main) {
    return new ResourceRequirementsBuilder()
        .withRequests(cpuAndMemoryOf(main.getRequests()))
        .withLimits(cpuAndMemoryOf(main.getLimits()))
        .build();
  }

  private static Map<String, Quantity> cpuAndMemoryOf(@Nullable Map<String, Quantity> all) {
    Map<String, Quantity> compute = new TreeMap<>(all == null ? Map.of() : all);
    compute.keySet().retainAll(COMPUTE);
    return compute;
  }
}
