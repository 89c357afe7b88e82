package dev.muster.plan;

import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Workers that are alike, with all that they inherit from the spec filled in.
 *
 * @param name empty for the one group of a job that has {@code spec.workers}
 * @param command what each rank runs, with its arguments, as the user wrote it; empty if the
 *     launcher has a command
 * @param template the pod's template, with the short fields of the spec and the group merged in
 * @param ownVariables the names of the variables that the group itself sets
 */
public record GroupPlan(
    Optional<String> name,
    int workers,
    int slotsPerWorker,
    List<String> command,
    PodTemplateSpec template,
    Networking networking,
    Set<String> ownVariables) {
  /** Kubernetes' default for terminationGracePeriodSeconds. */
  private static final long DEFAULT_GRACE_SECONDS = 30;

  public int ranks() {
    return workers * slotsPerWorker;
  }

  /** The container in which the ranks of a muster.dev job run. */
  public Container container() {
    return Role.WORKER.containerIn(template);
  }

  /** What queues and gang schedulers call the group. It never clashes with the launcher's role. */
  public String roleName() {
    return Role.WORKER + name.map(own -> "-" + own).orElse("");
  }

  /** The message for a template whose annotation for Multus cannot be read. */
  public Optional<String> annotationProblem() {
    String owner = name.map(own -> "the worker group " + own).orElse("spec.workerTemplate");
    return networking
        .attachments()
        .annotationProblem()
        .map(
            problem ->
                "The annotation %s of %s %s.".formatted(Attachments.ANNOTATION, owner, problem));
  }

  long gracePeriodSeconds() {
    return Optional.ofNullable(template.getSpec())
        .map(PodSpec::getTerminationGracePeriodSeconds)
        .orElse(DEFAULT_GRACE_SECONDS);
  }

  GroupPlan withWorkers(int count) {
    return new GroupPlan(name, count, slotsPerWorker, command, template, networking, ownVariables);
  }
}
