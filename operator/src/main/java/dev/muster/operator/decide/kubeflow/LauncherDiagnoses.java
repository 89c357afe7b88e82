package dev.muster.operator.decide.kubeflow;

import dev.muster.api.v1.Failure;
import dev.muster.operator.decide.decision.Action;
import dev.muster.operator.decide.decision.DecisionBuilder;
import dev.muster.operator.decide.fencing.PodFencing;
import dev.muster.operator.decide.fencing.TrackingFinalizer;
import dev.muster.operator.state.PodStatuses;
import dev.muster.operator.state.TerminationMessage;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import java.util.List;
import java.util.Optional;

/**
 * Keeps the diagnosis of a Kubeflow launcher that runs Muster's mpiexec. A Job that gives up
 * deletes a pod that restarts in place, so the latest diagnosis is copied to an annotation of the
 * Job, and a finalizer holds each pod until then. The finalizer is not in the Job's template, where
 * it would outlast this operator.
 */
final class LauncherDiagnoses {
  private static final String ANNOTATION = "muster.dev/diagnosis";

  private LauncherDiagnoses() {}

  static Optional<Failure> latest(KubeflowDependents dependents) {
    return inPods(dependents)
        .or(() -> dependents.launcher().flatMap(LauncherDiagnoses::storedOn))
        .flatMap(TerminationMessage::parse)
        .map(diagnosis -> Failure.of(diagnosis.reason(), diagnosis.message()));
  }

  static void store(KubeflowDependents dependents, DecisionBuilder decision) {
    Optional<String> latest = inPods(dependents);
    dependents
        .launcher()
        .filter(launcher -> latest.isPresent() && !latest.equals(storedOn(launcher)))
        .map(launcher -> launcher.edit().editMetadata())
        .map(metadata -> metadata.addToAnnotations(ANNOTATION, latest.orElseThrow()).endMetadata())
        .ifPresent(launcher -> decision.addAction(new Action.Update(launcher.build())));
    boolean isStored =
        latest.isEmpty()
            || latest.equals(dependents.launcher().flatMap(LauncherDiagnoses::storedOn));
    List<Pod> pods = dependents.launcherPods();
    TrackingFinalizer.add(pods.stream().filter(pod -> !PodStatuses.isTerminal(pod)), decision);
    TrackingFinalizer.remove(
        pods.stream().filter(pod -> isStored && PodFencing.hasEnded(pod, decision)), decision);
  }

  private static Optional<String> storedOn(Job launcher) {
    return Optional.ofNullable(launcher.getMetadata().getAnnotations().get(ANNOTATION));
  }

  private static Optional<String> inPods(KubeflowDependents dependents) {
    return dependents.launcherPods().reversed().stream()
        .flatMap(pod -> TerminationMessage.lastDiagnosisIn(pod).stream())
        .findFirst()
        .or(dependents::cachedDiagnosis);
  }
}
