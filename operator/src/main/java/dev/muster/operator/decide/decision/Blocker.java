package dev.muster.operator.decide.decision;

/**
 * Why a job's objects cannot be created or changed: a check of the operator's has failed, or the
 * API server has refused a request.
 *
 * @param permanent whether trying again is pointless, so that the job fails
 */
public record Blocker(String reason, String message, boolean permanent) {
  /** The API server finds the object invalid, and the spec that it came from cannot change. */
  public static Blocker invalid(String message) {
    return new Blocker(
        "InvalidPod", message + " Correct the spec, delete the job and apply it again.", true);
  }

  /** Pod Security, a quota, a webhook or a missing service account forbids the object. */
  public static Blocker forbidden(String message) {
    boolean hostNetwork =
        message.contains("violates PodSecurity") && message.contains("hostNetwork=true");
    String remedy =
        ". Host networking needs the Pod Security level privileged. Ask for that in this"
            + " namespace, or use network.mode SRIOV or Pod.";
    return new Blocker(Reasons.POD_REFUSED, hostNetwork ? message + remedy : message, false);
  }

  /** Someone else's object, such as "Pod x", has a name that the job needs. */
  public static Blocker nameTaken(String subject) {
    return new Blocker(
        "NameTaken",
        subject + " exists and is not this job's. Delete it, or give the job another name.",
        false);
  }

  public static Blocker leftOver(String subject) {
    return new Blocker(
        Reasons.STARTING, subject + ", of a deleted job of this name, has yet to go.", false);
  }

  public static Blocker noPodGroups(String apiVersion) {
    return new Blocker(
        "NoGangScheduler",
        "The cluster has no PodGroup of %s. Install that scheduler, or change gangScheduler in the values of Muster's chart."
            .formatted(apiVersion),
        false);
  }
}
