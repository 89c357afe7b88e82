package dev.muster.operator.decide.mpijob;

import dev.muster.operator.decide.decision.Blocker;
import dev.muster.operator.decide.decision.DecisionBuilder;
import dev.muster.operator.decide.decision.Reasons;
import dev.muster.operator.decide.fencing.PodFencing;
import dev.muster.operator.state.AttachmentLookup;
import dev.muster.operator.state.ClusterQueries;
import dev.muster.operator.state.JobPod;
import dev.muster.operator.state.ObservedState;
import dev.muster.plan.Attachment;
import dev.muster.plan.GroupPlan;
import dev.muster.plan.JobIdentity;
import dev.muster.plan.JobPlan;
import dev.muster.plan.Role;
import dev.muster.pods.Hostfile;
import dev.muster.pods.WorkerAllocation;
import dev.muster.pods.scheduling.Kueue;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntSupplier;

/**
 * Whether a job's pods may be created. The pods of a job that could not run would only hold nodes.
 */
sealed interface CreationCheck {
  /**
   * The pods may be created.
   *
   * @param devices for each group's role name, how many of each resource a worker's attachments
   *     take
   */
  record Allowed(Map<String, Map<String, Integer>> devices) implements CreationCheck {
    /**
     * What a new worker of a group gets. It takes one of the ports if it is on the host's network.
     */
    WorkerAllocation allocate(GroupPlan group, IntSupplier hostPorts) {
      return new WorkerAllocation(
          group.networking().host() ? hostPorts.getAsInt() : WorkerAllocation.DEFAULT_PORT,
          devices.getOrDefault(group.roleName(), Map.of()));
    }
  }

  record Blocked(Blocker blocker) implements CreationCheck {}

  static CreationCheck of(JobPlan plan, ObservedState observed, DecisionBuilder decision) {
    return plan.groups().stream()
        .flatMap(group -> group.annotationProblem().stream())
        .findFirst()
        .map(Blocker::invalid)
        .or(() -> tooLarge(plan))
        .or(() -> namesakePods(plan.identity(), observed, decision))
        .<CreationCheck>map(Blocked::new)
        .orElseGet(() -> attach(plan, observed.cluster()));
  }

  private static Optional<Blocker> tooLarge(JobPlan plan) {
    return Hostfile.overflow(plan)
        .map(message -> new Blocker("TooManyWorkers", message, true))
        .or(
            () ->
                Kueue.tooManyGroups(plan)
                    .map(message -> new Blocker("TooManyGroups", message, true)));
  }

  /**
   * A job that is deleted and applied again must not run beside the pods that are left of the
   * deleted one.
   */
  private static Optional<Blocker> namesakePods(
      JobIdentity identity, ObservedState observed, DecisionBuilder decision) {
    List<Pod> left = observed.pods().stream().filter(identity::belongsToDeletedNamesake).toList();
    List<Pod> silent = left.stream().filter(pod -> PodFencing.isSilent(pod, decision)).toList();
    if (!silent.isEmpty()) {
      String consequence = "That is part of a deleted job of this name, which has to go first.";
      return Optional.of(
          new Blocker(
              Reasons.NODE_UNREACHABLE, PodFencing.unreachableMessage(silent, consequence), false));
    }
    return left.stream()
        .map(pod -> new JobPod(pod, Role.WORKER).subject())
        .min(String::compareTo)
        .map(Blocker::leftOver);
  }

  private static CreationCheck attach(JobPlan plan, ClusterQueries cluster) {
    Map<String, Map<String, Integer>> byGroup = new TreeMap<>();
    Map<Attachment, AttachmentLookup> lookups = new HashMap<>();
    for (GroupPlan group : plan.groups()) {
      Map<String, Integer> devices = new TreeMap<>();
      byGroup.put(group.roleName(), devices);
      for (Attachment attachment : group.networking().attachments().all()) {
        String subject = "NetworkAttachmentDefinition " + attachment.definition();
        switch (lookups.computeIfAbsent(attachment, cluster::attachmentDefinition)) {
          case AttachmentLookup.Found(Optional<String> resource) ->
              resource.ifPresent(name -> devices.merge(name, 1, Integer::sum));
          case AttachmentLookup.Absent(boolean kindIsKnown) -> {
            return noAttachment(
                kindIsKnown
                    ? subject + " does not exist. Create it, or name another as NAMESPACE/NAME."
                    : subject + " does not exist, nor does that kind. Install Multus.");
          }
          case AttachmentLookup.Unreadable(String answer) -> {
            return noAttachment(subject + " cannot be read: " + answer);
          }
        }
      }
    }
    return new Allowed(byGroup);
  }

  private static CreationCheck noAttachment(String message) {
    return new Blocked(new Blocker("AttachmentNotFound", message, false));
  }
}
