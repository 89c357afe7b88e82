package dev.muster.operator.lifecycle;

import dev.muster.plan.Attachment;
import dev.muster.plan.JobIdentity;
import dev.muster.plan.JobPlan;
import dev.muster.plan.Role;
import dev.muster.pods.Hostfile;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Whether a job may have its pods. One that could not run is not left to hold nodes. */
sealed interface Admission {
  /**
   * It may.
   *
   * @param devices how many of each resource a worker's attachments take
   */
  record Granted(Map<String, Integer> devices) implements Admission {}

  record Refused(Refusal refusal) implements Admission {}

  static Admission of(JobPlan plan, Observed observed, Decision job) {
    return plan.networking()
        .attachments()
        .annotationProblem()
        .map(Refusal::invalid)
        .or(() -> tooLarge(plan))
        .or(() -> predecessor(plan.identity(), observed, job))
        .<Admission>map(Refused::new)
        .orElseGet(() -> attach(plan, observed.surroundings()));
  }

  private static Optional<Refusal> tooLarge(JobPlan plan) {
    return Hostfile.overflow(plan).map(message -> new Refusal("TooManyWorkers", message, true));
  }

  /** A job that is deleted and applied again must not run beside what is left of itself. */
  private static Optional<Refusal> predecessor(JobIdentity names, Observed observed, Decision job) {
    List<Pod> left = observed.pods().stream().filter(names::belongsToDeletedNamesake).toList();
    List<Pod> silent = left.stream().filter(pod -> Fence.isSilent(pod, job)).toList();
    if (!silent.isEmpty()) {
      String consequence = "That is part of a deleted job of this name, which has to go first.";
      return Optional.of(new Refusal(Fence.REASON, Fence.advice(silent, consequence), false));
    }
    return left.stream()
        .map(pod -> new JobPod(pod, Role.WORKER).subject())
        .min(String::compareTo)
        .map(Refusal::leftOver);
  }

  private static Admission attach(JobPlan plan, Surroundings surroundings) {
    Map<String, Integer> devices = new TreeMap<>();
    for (Attachment attachment : plan.networking().attachments().all()) {
      String subject = "NetworkAttachmentDefinition " + attachment.definition();
      switch (surroundings.definition(attachment)) {
        case Definition.Found(Optional<String> resource) ->
            resource.ifPresent(name -> devices.merge(name, 1, Integer::sum));
        case Definition.Absent(boolean kindIsKnown) -> {
          return noAttachment(
              kindIsKnown
                  ? subject + " does not exist. Create it, or name another as NAMESPACE/NAME."
                  : subject + " does not exist, nor does that kind. Install Multus.");
        }
        case Definition.Unreadable(String answer) -> {
          return noAttachment(subject + " cannot be read: " + answer);
        }
      }
    }
    return new Granted(devices);
  }

  private static Admission noAttachment(String message) {
    return new Refused(new Refusal("AttachmentNotFound", message, false));
  }
}
