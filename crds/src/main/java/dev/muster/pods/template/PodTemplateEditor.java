package dev.muster.pods.template;

import static java.util.Objects.requireNonNullElse;

import dev.muster.plan.Attempt;
import dev.muster.plan.RuntimeImage;
import dev.muster.pods.scheduling.GangScheduling;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.PodSpecBuilder;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.fabric8.kubernetes.api.model.Volume;
import io.fabric8.kubernetes.api.model.VolumeBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * Turns a copy of a user's pod template into a pod's spec. It has the additions that both kinds of
 * job use.
 */
public class PodTemplateEditor {
  private static final int SECONDS_TO_LISTEN = 300;

  public final PodSpecBuilder spec;

  /** The container in which MPI runs. */
  public final ContainerBuilder main;

  public final Map<String, String> labels = new TreeMap<>();
  public final Map<String, String> annotations = new TreeMap<>();

  public final Attempt attempt;

  public PodTemplateEditor(Attempt attempt, PodTemplateSpec template, Container mainContainer) {
    this.attempt = attempt;
    spec = new PodSpecBuilder(template.getSpec());
    main = new ContainerBuilder(mainContainer);
    ObjectMeta metadata = requireNonNullElse(template.getMetadata(), new ObjectMeta());
    labels.putAll(requireNonNullElse(metadata.getLabels(), Map.of()));
    annotations.putAll(requireNonNullElse(metadata.getAnnotations(), Map.of()));
  }

  /** Sets a variable, over any that the user has set. */
  public void set(String name, String value) {
    main.addToEnv(new EnvVar(name, value, null));
  }

  public void setIfAbsent(String name, String value) {
    if (!main.hasMatchingEnv(variable -> name.equals(variable.getName()))) {
      set(name, value);
    }
  }

  /** Has the main container run one of the launcher's programs. It needs no shell. */
  public void run(String program, List<String> arguments) {
    main.withCommand(RuntimeImage.command("dev.muster.launcher." + program));
    main.withArgs(arguments);
  }

  public void mount(Volume volume, String path, boolean readOnly) {
    spec.addToVolumes(volume);
    main.addNewVolumeMount()
        .withName(volume.getName())
        .withMountPath(path)
        .withReadOnly(readOnly ? true : null)
        .endVolumeMount();
  }

  public void mountSecret() {
    mount(
        new VolumeBuilder()
            .withName(AttemptSecret.VOLUME)
            .withNewSecret()
            .withSecretName(attempt.secretName())
            .endSecret()
            .build(),
        AttemptSecret.DIRECTORY,
        true);
  }

  /**
   * Makes Muster's runtime available in the main container, through an init container if the image
   * lacks it.
   */
  public void injectRuntime() {
    RuntimeImage runtime = attempt.runtime();
    for (String secret : attempt.settings().pullSecrets()) {
      if (!spec.hasMatchingImagePullSecret(written -> secret.equals(written.getName()))) {
        spec.addNewImagePullSecret(secret);
      }
    }
    if (main.getImage() == null || main.getImage().equals(runtime.name())) {
      main.withImage(runtime.name())
          .withImagePullPolicy(requireNonNullElse(main.getImagePullPolicy(), runtime.pullPolicy()));
    } else {
      spec.addToInitContainers(
          0, RuntimeInitContainer.container(runtime, main.build(), spec.buildSecurityContext()));
      mount(emptyDirectory(RuntimeInitContainer.NAME), RuntimeImage.HOME, true);
    }
  }

  /**
   * Adds a probe of the agent's port. The hostfile is published only after it has passed, so a
   * worker that is short of CPU does not spend mpiexec's timeout on starting its JVM.
   */
  public void addStartupProbe(int port) {
    main.withNewStartupProbe()
        .withNewTcpSocket()
        .withNewPort(port)
        .endTcpSocket()
        .withInitialDelaySeconds(1)
        .withPeriodSeconds(1)
        .withFailureThreshold(SECONDS_TO_LISTEN)
        .endStartupProbe();
  }

  /** Gives a launcher its hostfile, in this directory, and a place for its diagnosis. */
  public void configureMpiexec(String directory) {
    set("MUSTER_HOSTFILE", directory + "/" + HostfileVolume.FILE_NAME);
    set("MUSTER_SECRET_FILE", AttemptSecret.FILE);
    set("MUSTER_TERMINATION_LOG", terminationLog());
    mount(HostfileVolume.build(), directory, true);
    annotations.remove(HostfileVolume.ANNOTATION);
  }

  public String terminationLog() {
    return requireNonNullElse(main.getTerminationMessagePath(), "/dev/termination-log");
  }

  /**
   * Sets the host timeout explicitly, unless the template has. {@link TimeoutVariables} says why.
   */
  public void pinHostTimeout() {
    if (TimeoutVariables.named(main.buildEnv().stream(), TimeoutVariables.HOST_TIMEOUT)
        .findAny()
        .isEmpty()) {
      main.addToEnv(TimeoutVariables.hostTimeoutVariable(attempt.plan()));
    }
  }

  public void joinGang() {
    GangScheduling.of(attempt.plan(), attempt.settings())
        .ifPresent(gang -> gang.addPod(labels, annotations, spec));
  }

  /** The spec, with the main container first. */
  public PodSpec buildSpec() {
    List<Container> containers = new ArrayList<>(spec.buildContainers());
    containers.removeIf(container -> Objects.equals(main.getName(), container.getName()));
    containers.addFirst(main.build());
    // Without a grace period every deletion is a forced one, which removes the pod before its
    // processes have ended.
    if (Objects.equals(spec.getTerminationGracePeriodSeconds(), 0L)) {
      spec.withTerminationGracePeriodSeconds(1L);
    }
    return spec.withContainers(containers).build();
  }

  public static Volume emptyDirectory(String name) {
    return new VolumeBuilder().withName(name).withNewEmptyDir().endEmptyDir().build();
  }

  /** The container in which a Kubeflow job runs MPI. */
  public static Container firstContainer(PodTemplateSpec template) {
    return template.getSpec().getContainers().getFirst();
  }
}
