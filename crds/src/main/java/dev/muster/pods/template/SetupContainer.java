package dev.muster.pods.template;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.muster.plan.RuntimeImage;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.PodSecurityContext;
import io.fabric8.kubernetes.api.model.ResourceRequirementsBuilder;
import io.fabric8.kubernetes.api.model.SecurityContext;
import io.fabric8.kubernetes.api.model.SecurityContextBuilder;
import io.fabric8.kubernetes.api.model.VolumeMount;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/**
 * The init container that gives the main container's user a name and a home, and makes its {@code
 * /etc/hosts} writable, so that Muster can add the workers there.
 *
 * <p>A file that is mounted over {@code /etc/passwd} hides the image's. So this container runs in
 * the main container's image, as its user, and starts from the image's file. The image may have no
 * shell, so it runs the one that the {@link RuntimeInitContainer} has copied.
 */
public final class SetupContainer {
  private static final String NAME = "muster-setup";
  private static final String DIRECTORY = "/etc/muster/setup";
  private static final String HOME = "/var/muster/home";
  private static final String HOSTS = "/etc/hosts";
  private static final String PASSWD = "/etc/passwd";
  private static final String GROUP = "/etc/group";
  private static final String HOSTFILE_DIRECTORY = "/etc/mpi";
  private static final String SCRIPT = script();

  private final PodTemplateEditor pod;

  /** The main container, before anything is added to it here. */
  private final Container main;

  private SetupContainer(PodTemplateEditor pod) {
    this.pod = pod;
    main = pod.main.build();
  }

  /**
   * Adds it to a pod that has its runtime, its volumes and its security context. A file that the
   * template mounts itself is left alone.
   */
  public static void addTo(PodTemplateEditor pod) {
    new SetupContainer(pod).add();
  }

  private void add() {
    boolean injected =
        pod.spec.hasMatchingInitContainer(init -> RuntimeInitContainer.NAME.equals(init.getName()));
    pod.spec.addToVolumes(PodTemplateEditor.emptyDirectory(NAME));
    pod.spec.addToInitContainers(injected ? 1 : 0, container(injected));
    if (mount("hosts", HOSTS, false)) {
      setProperty("muster.hostsFile", HOSTS);
    }
    if (mount("mpi", HOSTFILE_DIRECTORY, false)) {
      setProperty("muster.hostfileCopy", HOSTFILE_DIRECTORY + "/" + HostfileVolume.FILE_NAME);
    }
    // Root has a name and a home, and tools such as useradd cannot replace a mounted file. The
    // container runtime sets HOME from this file, unless the image or the spec has set it.
    if (isNotRoot() && mount("passwd", PASSWD, true)) {
      mount("group", GROUP, true);
      mount("home", HOME, false);
    }
  }

  private Container container(boolean injected) {
    ContainerBuilder setup =
        new ContainerBuilder()
            .withName(NAME)
            .withImage(main.getImage())
            .withImagePullPolicy(main.getImagePullPolicy())
            .withCommand(injected ? RuntimeInitContainer.SHELL : List.of("sh"))
            .withArgs(arguments())
            .withWorkingDir(DIRECTORY)
            .withResources(
                RuntimeInitContainer.cpuAndMemoryOf(
                    new ResourceRequirementsBuilder(main.getResources()).build()))
            .withSecurityContext(securityContext())
            .withTerminationMessagePolicy(RuntimeInitContainer.LOG_ON_ERROR);
    setup.addNewVolumeMount().withName(NAME).withMountPath(DIRECTORY).endVolumeMount();
    if (injected) {
      // The image's libraries may not suit the shell's glibc. A variable with no value is empty.
      setup.addNewEnv().withName("LD_PRELOAD").endEnv();
      setup
          .addNewVolumeMount()
          .withName(RuntimeInitContainer.NAME)
          .withMountPath(RuntimeImage.HOME)
          .withReadOnly(true)
          .endVolumeMount();
    }
    return setup.build();
  }

  private List<String> arguments() {
    List<String> arguments = new ArrayList<>(List.of("-c", SCRIPT, NAME, HOME));
    main.getVolumeMounts().forEach(mount -> arguments.add(mount.getMountPath()));
    return arguments;
  }

  /** It sees which directories the main container can write, but has none of its privileges. */
  private SecurityContext securityContext() {
    SecurityContext ofMain = requireNonNullElse(main.getSecurityContext(), new SecurityContext());
    SecurityContextBuilder own =
        new SecurityContextBuilder().withReadOnlyRootFilesystem(ofMain.getReadOnlyRootFilesystem());
    if (isNotRoot()) {
      own.withRunAsUser(ofMain.getRunAsUser()).withRunAsGroup(ofMain.getRunAsGroup());
    }
    return RestrictedSecurityContext.of(own.build(), pod.spec.buildSecurityContext());
  }

  private boolean isNotRoot() {
    Long user = main.getSecurityContext() == null ? null : main.getSecurityContext().getRunAsUser();
    PodSecurityContext ofPod = pod.spec.buildSecurityContext();
    user = user == null && ofPod != null ? ofPod.getRunAsUser() : user;
    return user != null && user != 0;
  }

  /** Mounts a part of the volume. Returns false if another mount is in the way. */
  private boolean mount(String part, String path, boolean readOnly) {
    for (VolumeMount other : main.getVolumeMounts()) {
      String taken = other.getMountPath().replaceFirst("/*$", "/");
      if (taken.startsWith(path + "/") || (path + "/").startsWith(taken)) {
        return false;
      }
    }
    pod.main
        .addNewVolumeMount()
        .withName(NAME)
        .withSubPath(part)
        .withMountPath(path)
        .withReadOnly(readOnly ? true : null)
        .endVolumeMount();
    return true;
  }

  /** An older runtime ignores a property. The JVM's command follows an entry point that stays. */
  private void setProperty(String name, String value) {
    String property = "-D" + name + "=" + value;
    if (main.getCommand().isEmpty()) {
      pod.main.addToArgs(1, property);
    } else {
      pod.main.addToCommand(1, property);
    }
  }

  /** Returns the script without its comments, since each pod stores it. */
  private static String script() {
    try (InputStream in = requireNonNull(SetupContainer.class.getResourceAsStream("setup.sh"))) {
      return new String(in.readAllBytes(), UTF_8)
          .lines()
          .filter(line -> !line.startsWith("#"))
          .collect(joining("\n"));
    } catch (IOException unreadable) {
      throw new UncheckedIOException(unreadable);
    }
  }
}
