package dev.muster.pods;

import static dev.muster.pods.template.TimeoutVariables.GRACE_PERIOD;
import static java.util.Objects.requireNonNullElse;

import dev.muster.plan.Attempt;
import dev.muster.plan.JobPlan;
import dev.muster.plan.Labels;
import dev.muster.plan.Role;
import dev.muster.plan.RuntimeImage;
import dev.muster.pods.scheduling.GangScheduling;
import dev.muster.pods.scheduling.Kueue;
import dev.muster.pods.template.GpuVariable;
import dev.muster.pods.template.PodTemplateEditor;
import dev.muster.pods.template.RestrictedSecurityContext;
import dev.muster.pods.template.RuntimeInitContainer;
import dev.muster.pods.template.SetupContainer;
import dev.muster.pods.template.SharedMemoryVolume;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import java.util.ArrayList;
import java.util.List;

/**
 * Builds a pod of a muster.dev job, with all that the launcher and the workers both add to their
 * templates.
 */
final class MPIJobPodBuilder extends PodTemplateEditor {

  /** The largest value that MUSTER_GRACE_PERIOD accepts. */
  private static final int LONGEST_GRACE_SECONDS = 999_999;

  private final Role role;

  /** What queues and gang schedulers call the pods that are like this one. */
  private final String roleName;

  MPIJobPodBuilder(Attempt attempt, Role role, String roleName, PodTemplateSpec template) {
    super(attempt, template, role.containerIn(template));
    this.role = role;
    this.roleName = roleName;
    // A mesh's proxy would sit between ranks, and outlive them.
    labels.putIfAbsent("sidecar.istio.io/inject", "false");
    labels.putIfAbsent("istio.io/dataplane-mode", "none");
    annotations.putIfAbsent("linkerd.io/inject", "disabled");
    annotations.putIfAbsent("kubectl.kubernetes.io/default-container", role.toString());
    // These come first, so that the user's variables can refer to them.
    main.addToEnv(0, new EnvVar("MUSTER_ATTEMPT", Integer.toString(attempt.number()), null));
    main.addToEnv(0, new EnvVar("MUSTER_HOME", RuntimeImage.HOME, null));
  }

  Pod build(String name) {
    boolean runsUsersPrograms = role == Role.WORKER || attempt.plan().launcherHasCommand();
    VolumeClaims.mount(attempt.plan().volumes(), spec, main);
    if (runsUsersPrograms) {
      SharedMemoryVolume.addTo(this);
    }
    injectRuntime();
    addToQueues();
    mountSecret();
    applySecurityDefaults();
    if (runsUsersPrograms) {
      SetupContainer.addTo(this);
      GpuVariable.addTo(this);
    }
    setGracePeriod();
    pinHostTimeout();
    // Kubernetes' default would leave such a pod without the names of Services.
    if (Boolean.TRUE.equals(spec.getHostNetwork()) && spec.getDnsPolicy() == null) {
      spec.withDnsPolicy("ClusterFirstWithHostNet");
    }
    if (main.getTerminationMessagePolicy() == null) {
      main.withTerminationMessagePolicy(RuntimeInitContainer.LOG_ON_ERROR);
    }
    spec.withRestartPolicy("Never");

    ObjectMeta metadata = attempt.metadata(name);
    labels.putAll(metadata.getLabels());
    labels.put(Labels.ROLE, role.toString());
    metadata.setLabels(labels);
    metadata.setAnnotations(annotations);
    metadata.setFinalizers(new ArrayList<>(List.of(Labels.FINALIZER)));
    return new PodBuilder().withMetadata(metadata).withSpec(buildSpec()).build();
  }

  private void addToQueues() {
    JobPlan plan = attempt.plan();
    if (spec.getPriorityClassName() == null) {
      plan.queueing().priorityClass().ifPresent(spec::withPriorityClassName);
    }
    joinGang();
    GangScheduling.of(plan, attempt.settings())
        .ifPresent(gang -> gang.nameTask(roleName, annotations));
    Kueue.addPod(attempt, roleName, labels, annotations);
  }

  /** The launcher must last as long as the workers, whose agents kill the ranks without it. */
  private void setGracePeriod() {
    long seconds = attempt.plan().gracePeriodSeconds();
    if (spec.getTerminationGracePeriodSeconds() == null) {
      spec.withTerminationGracePeriodSeconds(seconds);
    }
    setIfAbsent(GRACE_PERIOD, Integer.toString(Math.clamp(seconds, 0, LONGEST_GRACE_SECONDS)));
  }

  private void applySecurityDefaults() {
    main.withSecurityContext(
        RestrictedSecurityContext.of(main.buildSecurityContext(), spec.buildSecurityContext()));
    if (Boolean.TRUE.equals(main.buildSecurityContext().getReadOnlyRootFilesystem())
        && !main.hasMatchingVolumeMount(mount -> "/tmp".equals(mount.getMountPath()))) {
      mount(emptyDirectory("muster-tmp"), "/tmp", false);
    }
    // Muster needs no token. A template that names a service account keeps its token.
    if (spec.getAutomountServiceAccountToken() == null && spec.getServiceAccountName() == null) {
      spec.withAutomountServiceAccountToken(false);
    }
    // A Service named "muster-x" would otherwise become MUSTER_X_* variables.
    spec.withEnableServiceLinks(requireNonNullElse(spec.getEnableServiceLinks(), false));
  }
}
