package dev.muster.plan;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;

/**
 * Which job this is, and the name of every object that belongs to it.
 *
 * @param name the job's name; its {@code generateName} if no cluster has named it yet
 * @param namespace empty if the manifest has none
 * @param uid empty if no cluster has stored the job
 */
public record JobIdentity(
    String apiVersion, String kind, String namespace, String name, String uid) {

  public static JobIdentity of(HasMetadata job) {
    ObjectMeta metadata = job.getMetadata();
    return new JobIdentity(
        job.getApiVersion(),
        job.getKind(),
        requireNonNullElse(metadata.getNamespace(), ""),
        requireNonNullElse(metadata.getName(), metadata.getGenerateName()),
        requireNonNullElse(metadata.getUid(), ""));
  }

  /** The name of a worker's pod, which is also what diagnoses call its host. */
  public String workerName(int index) {
    return name + "-worker-" + index;
  }

  public String launcherName() {
    return name + "-launcher";
  }

  /**
   * The name of an attempt's Secret. It contains the job's uid, which shows whose the Secret is to
   * an operator that may not read Secrets.
   */
  public String secretName(int attempt) {
    return name + "-" + uid + "-" + attempt;
  }

  /** The name of an attempt's pod group and Workload in Kueue. It must fit in a label's value. */
  public String workloadName(int attempt) {
    return name + "-" + uid.substring(0, Math.min(5, uid.length())) + "-" + attempt % 100_000;
  }

  /** The metadata of one of the job's objects, which the cluster deletes with the job. */
  public ObjectMeta owned(String objectName) {
    return new ObjectMetaBuilder()
        .withName(objectName)
        .withNamespace(namespace)
        .addNewOwnerReference()
        .withApiVersion(apiVersion)
        .withKind(kind)
        .withName(name)
        .withUid(uid)
        .withController(true)
        .withBlockOwnerDeletion(true)
        .endOwnerReference()
        .build();
  }

  /** Whether an object is left over from a deleted job of this name. */
  public boolean belongsToDeletedNamesake(HasMetadata object) {
    return object.getMetadata().getOwnerReferences().stream()
        .anyMatch(
            owner ->
                apiVersion.equals(owner.getApiVersion())
                    && kind.equals(owner.getKind())
                    && name.equals(owner.getName())
                    && !uid.equals(owner.getUid()));
  }
}
