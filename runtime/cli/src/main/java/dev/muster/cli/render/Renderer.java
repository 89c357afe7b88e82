package dev.muster.cli.render;

import com.fasterxml.jackson.databind.JsonNode;
import dev.muster.api.v1.MPIJob;
import dev.muster.kubeflow.KubeflowObjects;
import dev.muster.kubeflow.KubeflowPlan;
import dev.muster.kubeflow.api.KubeflowJob;
import dev.muster.plan.Attempt;
import dev.muster.plan.ClusterSettings;
import dev.muster.plan.GroupPlan;
import dev.muster.plan.JobPlan;
import dev.muster.plan.RuntimeImage;
import dev.muster.pods.AuxiliaryObjects;
import dev.muster.pods.Hostfile;
import dev.muster.pods.LauncherPod;
import dev.muster.pods.WorkerAllocation;
import dev.muster.pods.WorkerPod;
import dev.muster.pods.scheduling.Kueue;
import dev.muster.pods.template.AttemptSecret;
import dev.muster.validation.InvalidJobException;
import dev.muster.validation.Validation;
import dev.muster.validation.Violation;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Builds a job's first attempt, for an operator with these settings.
 *
 * @param namespace for a manifest that names none
 * @param clusterDomain what ends the host names of a Kubeflow job
 */
public record Renderer(
    String namespace,
    RuntimeImage runtime,
    ClusterSettings clusterSettings,
    Optional<String> clusterDomain) {
  private static final String NO_UID = "00000000-0000-0000-0000-000000000000";

  /** The first of the chart's default range. */
  private static final int FIRST_HOST_PORT = 20_000;

  public Rendering render(JsonNode manifest) throws InvalidJobException {
    return manifest.path("apiVersion").asText().startsWith(HasMetadata.getGroup(KubeflowJob.class))
        ? renderKubeflowJob(manifest)
        : renderMusterJob(manifest);
  }

  private Rendering renderKubeflowJob(JsonNode manifest) throws InvalidJobException {
    KubeflowJob job = Validation.acceptKubeflow(manifest);
    fillInMetadata(job.getMetadata(), manifest);
    KubeflowPlan plan = KubeflowPlan.of(job, clusterSettings, Optional.empty());
    return new Rendering(
        new KubeflowObjects(plan, runtime, clusterSettings, clusterDomain).all().stream(),
        policyNotes(plan.jobPlan()));
  }

  private Rendering renderMusterJob(JsonNode manifest) throws InvalidJobException {
    MPIJob job = Validation.accept(manifest);
    fillInMetadata(job.getMetadata(), manifest);
    JobPlan plan = JobPlan.of(job);
    for (GroupPlan group : plan.groups()) {
      refuse(
          group.name().isPresent() ? "spec.workerGroups" : "spec.workerTemplate",
          group.annotationProblem());
    }
    refuse("spec.workerGroups", Kueue.tooManyGroups(plan));
    refuse("spec.workers", Hostfile.overflow(plan));

    Attempt attempt = new Attempt(plan, 1, runtime, clusterSettings);
    List<HasMetadata> first = new ArrayList<>(AuxiliaryObjects.of(attempt));
    first.add(AttemptSecret.build(attempt, RandomGenerator.getDefault()));
    Stream<HasMetadata> workers =
        IntStream.range(0, plan.workers())
            .mapToObj(index -> WorkerPod.build(attempt, index, allocation(plan, index)));
    return new Rendering(
        Stream.concat(
            Stream.concat(first.stream(), workers), Stream.of(LauncherPod.build(attempt))),
        notes(plan));
  }

  /** Fills in what the API server would. */
  private void fillInMetadata(ObjectMeta metadata, JsonNode manifest) {
    if (metadata.getName() == null) {
      metadata.setName(metadata.getGenerateName() + "xxxxx");
    }
    if (metadata.getNamespace() == null) {
      metadata.setNamespace(namespace);
    }
    metadata.setUid(manifest.at("/metadata/uid").asText(NO_UID));
  }

  private static WorkerAllocation allocation(JobPlan plan, int index) {
    return plan.groupOf(index).networking().host()
        ? new WorkerAllocation(FIRST_HOST_PORT + index, Map.of())
        : WorkerAllocation.DEFAULT;
  }

  private static void refuse(String field, Optional<String> problem) throws InvalidJobException {
    if (problem.isPresent()) {
      throw new InvalidJobException(List.of(new Violation(field, problem.get())));
    }
  }

  private static List<String> policyNotes(JobPlan plan) {
    List<String> notes = new ArrayList<>();
    if (plan.policy().managedElsewhere()) {
      notes.add("the operator leaves this job to the controller in runPolicy.managedBy.");
    } else if (plan.policy().suspend()) {
      notes.add("the job is suspended. It gets no pods until it is resumed.");
    }
    return notes;
  }

  private static List<String> notes(JobPlan plan) {
    List<String> notes = policyNotes(plan);
    if (plan.hasWorkersOnHostNetwork()) {
      notes.add("the operator gives the agents other ports, which are free on the cluster.");
    }
    if (plan.groups().stream()
        .anyMatch(group -> !group.networking().attachments().all().isEmpty())) {
      notes.add("workers also get the devices that their NetworkAttachmentDefinitions name.");
    }
    return notes;
  }
}
