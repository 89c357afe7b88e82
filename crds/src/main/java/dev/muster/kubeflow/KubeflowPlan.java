package dev.muster.kubeflow;

import static dev.muster.kubeflow.api.KubeflowSpec.LAUNCHER;
import static dev.muster.kubeflow.api.KubeflowSpec.WORKER;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.muster.api.v1.CleanPodPolicy;
import dev.muster.api.v1.RestartStrategy;
import dev.muster.kubeflow.api.KubeflowJob;
import dev.muster.kubeflow.api.KubeflowSpec;
import dev.muster.kubeflow.api.KubeflowSpec.Implementation;
import dev.muster.kubeflow.api.KubeflowSpec.KubeflowRunPolicy;
import dev.muster.kubeflow.api.KubeflowSpec.ReplicaSpec;
import dev.muster.plan.Attachments;
import dev.muster.plan.ClusterSettings;
import dev.muster.plan.EffectiveRunPolicy;
import dev.muster.plan.GitOps;
import dev.muster.plan.GroupPlan;
import dev.muster.plan.JobIdentity;
import dev.muster.plan.JobPlan;
import dev.muster.plan.Networking;
import dev.muster.plan.Queueing;
import dev.muster.pods.template.PodTemplateEditor;
import dev.muster.validation.InvalidJobException;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.fabric8.kubernetes.api.model.PodTemplateSpecBuilder;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A valid Kubeflow job with its defaults filled in.
 *
 * @param jobPlan the part that the operator treats like a muster.dev job. It has no retries,
 *     deadline or time to live, which belong to the launcher's Job, and no queue, since Kueue
 *     itself suspends and resumes a Kubeflow job.
 * @param runPolicy the policy as it was written
 * @param overridesRestartPolicy whether a template has a restart policy, which is ignored
 * @param agents whether Muster's agents replace sshd
 */
public record KubeflowPlan(
    JobPlan jobPlan,
    Implementation implementation,
    boolean launcherIsWorker,
    boolean launcherWaits,
    String sshDirectory,
    KubeflowRunPolicy runPolicy,
    boolean overridesRestartPolicy,
    boolean agents) {

  private static final String OPERATOR = "kubeflow.org/mpi-operator";

  /** Whether another controller, such as MultiKueue, runs the job. */
  public static boolean isManagedElsewhere(KubeflowJob job) {
    String manager = job.getSpec() == null ? "" : job.getSpec().at("/runPolicy/managedBy").asText();
    return !manager.isEmpty() && !manager.equals(OPERATOR);
  }

  /**
   * Checks a stored job, as mpi-operator does, and fills in its defaults.
   *
   * @param running the spec of one of the job's present pods, if it has any. New pods get the same
   *     bootstrap, even if the annotation has changed since.
   */
  public static KubeflowPlan of(
      KubeflowJob job, ClusterSettings settings, Optional<PodSpec> running)
      throws InvalidJobException {
    KubeflowSpec spec = KubeflowRules.accept(job);
    Map<String, ReplicaSpec> roles = requireNonNull(spec.mpiReplicaSpecs());
    KubeflowRunPolicy runPolicy = requireNonNullElse(spec.runPolicy(), KubeflowRunPolicy.DEFAULTS);
    ReplicaSpec worker = roles.get(WORKER);
    PodTemplateSpec workers = template(worker, "Never", settings);
    String clean = requireNonNullElse(runPolicy.cleanPodPolicy(), "None");
    Queueing queueing = Queueing.of(job.getMetadata(), runPolicy.schedulingPolicy());
    boolean agents =
        running.isPresent()
            ? AgentBootstrap.isIn(running.get())
            : AgentBootstrap.isRequested(job.getMetadata());
    int slots = requireNonNullElse(spec.slotsPerWorker(), 1);
    JobPlan jobPlan =
        new JobPlan(
            JobIdentity.of(job),
            List.of(
                new GroupPlan(
                    Optional.empty(),
                    worker == null ? 0 : requireNonNull(worker.replicas()),
                    agents ? Math.max(1, slots) : slots,
                    List.of(),
                    workers,
                    new Networking(
                        Networking.onHostNetwork(workers), Attachments.NONE, Optional.empty()),
                    Set.of())),
            OptionalInt.empty(),
            List.of(),
            List.of(),
            new EffectiveRunPolicy(
                0,
                RestartStrategy.RECREATE,
                List.of(),
                Optional.empty(),
                Optional.empty(),
                CleanPodPolicy.valueOf(clean.toUpperCase(Locale.ROOT)),
                requireNonNullElse(runPolicy.suspend(), false),
                isManagedElsewhere(job),
                GitOps.tracks(job.getMetadata())),
            new Queueing(queueing.policy(), queueing.volcanoQueue(), Map.of()),
            template(roles.get(LAUNCHER), "OnFailure", settings));
    KubeflowPlan plan =
        new KubeflowPlan(
            jobPlan,
            requireNonNullElse(spec.mpiImplementation(), Implementation.OPEN_MPI),
            requireNonNullElse(spec.runLauncherAsWorker(), false),
            "WaitForWorkersReady".equals(spec.launcherCreationPolicy()),
            requireNonNullElse(spec.sshAuthMountPath(), KubeflowSpec.ROOT_SSH),
            runPolicy,
            roles.values().stream().anyMatch(KubeflowPlan::hasRestartPolicy),
            agents);
    if (agents) {
      AgentBootstrap.check(jobPlan);
    }
    return plan;
  }

  /** The workers, which are all alike. */
  public GroupPlan workerGroup() {
    return jobPlan.groups().getFirst();
  }

  /** Whether Muster runs the launcher's command, and ends all that it started when a try ends. */
  public boolean supervised() {
    return agents
        && AgentBootstrap.canWrap(PodTemplateEditor.firstContainer(jobPlan.launcherTemplate()));
  }

  /** Whether the launcher's pod runs an agent too. A job without workers runs its ranks there. */
  boolean launcherHasAgent() {
    return supervised() && (launcherIsWorker || jobPlan.workers() == 0);
  }

  public JobIdentity identity() {
    return jobPlan.identity();
  }

  private static boolean hasRestartPolicy(ReplicaSpec role) {
    return role.template() != null
        && role.template().getSpec() != null
        && role.template().getSpec().getRestartPolicy() != null;
  }

  /** A gang scheduler takes every Kubeflow job, whichever scheduler its templates name. */
  private static PodTemplateSpec template(
      @Nullable ReplicaSpec role, String restart, ClusterSettings settings) {
    if (role == null) {
      return new PodTemplateSpecBuilder().withNewSpec().endSpec().build();
    }
    PodTemplateSpec template = new PodTemplateSpecBuilder(role.template()).build();
    template.getSpec().setRestartPolicy(requireNonNullElse(role.restartPolicy(), restart));
    settings.gangScheduler().ifPresent(template.getSpec()::setSchedulerName);
    return template;
  }
}
