package dev.muster.operator.observe;

import dev.muster.operator.state.TerminationMessage;
import io.fabric8.kubernetes.api.model.OwnerReference;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import java.util.LinkedHashMap;
import java.util.Optional;
import java.util.SequencedMap;

/**
 * The diagnoses that the watch has shown in the pods of Kubeflow launchers. A Job that gives up
 * deletes its pod within seconds, which can be before a busy operator reconciles it.
 */
public final class DiagnosisCache {
  /** The oldest is dropped past this many. A reconciliation has used it long before. */
  private static final int MAX_ENTRIES = 1_000;

  private final SequencedMap<String, String> byOwner = new LinkedHashMap<>();

  /** Records the diagnosis in this version of a pod, if it has one. */
  public synchronized void record(Pod pod) {
    Optional<String> diagnosis = TerminationMessage.lastDiagnosisIn(pod);
    if (diagnosis.isPresent()) {
      for (OwnerReference owner : pod.getMetadata().getOwnerReferences()) {
        byOwner.putLast(owner.getUid(), diagnosis.get());
      }
    }
    while (byOwner.size() > MAX_ENTRIES) {
      byOwner.pollFirstEntry();
    }
  }

  /** The last diagnosis that any pod of this Job has shown. */
  public synchronized Optional<String> get(Job launcher) {
    return Optional.ofNullable(byOwner.get(launcher.getMetadata().getUid()));
  }
}
