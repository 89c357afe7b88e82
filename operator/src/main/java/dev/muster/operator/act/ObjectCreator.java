package dev.muster.operator.act;

import static java.net.HttpURLConnection.HTTP_NOT_FOUND;

import dev.muster.operator.client.ApiErrors;
import dev.muster.operator.client.ClientResources;
import dev.muster.operator.decide.decision.Action;
import dev.muster.operator.decide.decision.Blocker;
import dev.muster.plan.Attempt;
import dev.muster.plan.JobIdentity;
import dev.muster.pods.LauncherPod;
import dev.muster.pods.ReportSidecar;
import dev.muster.pods.WorkerAllocation;
import dev.muster.pods.WorkerPod;
import dev.muster.pods.template.AttemptSecret;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.security.SecureRandom;
import java.util.Optional;

/** Creates a job's objects, and turns the API server's rejections into {@link Blocker}s. */
final class ObjectCreator {
  private static final int HTTP_UNPROCESSABLE = 422;

  private final KubernetesClient client;
  private final SecureRandom random = new SecureRandom();

  ObjectCreator(KubernetesClient client) {
    this.client = client;
  }

  /** Returns empty if the job now has the object. */
  Optional<Blocker> create(Action.Creation creation, HasMetadata job, Attempt attempt) {
    Optional<Blocker> blocker = create(build(creation, attempt), job);
    boolean needsLimits =
        creation instanceof Action.CreateLauncher
            && blocker
                .filter(refusal -> refusal.message().contains("must specify limits."))
                .isPresent();
    return needsLimits ? create(LauncherPod.buildWithLimits(attempt), job) : blocker;
  }

  private Optional<Blocker> create(HasMetadata object, HasMetadata job) {
    try {
      post(object);
      return Optional.empty();
    } catch (KubernetesClientException e) {
      if (!ApiErrors.isRejection(e)) {
        throw e;
      }
      if ("AlreadyExists".equals(e.getStatus().getReason())) {
        return checkOwner(object, job);
      }
      String answer = e.getStatus().getMessage();
      if (e.getCode() == HTTP_NOT_FOUND && object.getKind().equals("PodGroup")) {
        return Optional.of(Blocker.noPodGroups(object.getApiVersion()));
      }
      return Optional.of(
          e.getCode() == HTTP_UNPROCESSABLE ? Blocker.invalid(answer) : Blocker.forbidden(answer));
    }
  }

  private HasMetadata build(Action.Creation creation, Attempt attempt) {
    return switch (creation) {
      case Action.CreateSecret _ -> AttemptSecret.build(attempt, random);
      case Action.CreateWorker(int index, WorkerAllocation allocation) ->
          WorkerPod.build(attempt, index, allocation);
      case Action.CreateLauncher _ -> LauncherPod.build(attempt);
      case Action.Create(HasMetadata object) -> object;
    };
  }

  /**
   * Creates an object. With the admission plugin OwnerReferencesPermissionEnforcement,
   * blockOwnerDeletion is refused for up to 30 s after the CRD is installed. The first jobs do
   * without it, so a foreground deletion does not wait for their objects.
   */
  private void post(HasMetadata object) {
    try {
      send(object);
    } catch (KubernetesClientException e) {
      if (!String.valueOf(e.getMessage()).contains("cannot find RESTMapping")) {
        throw e;
      }
      object.getMetadata().getOwnerReferences().getFirst().setBlockOwnerDeletion(false);
      send(object);
    }
  }

  /**
   * Posts pods as raw requests: they come in thousands, and the client's own create copies each and
   * parses the answer.
   */
  private void send(HasMetadata object) {
    if (object instanceof Pod pod) {
      String pods = "/api/v1/namespaces/" + pod.getMetadata().getNamespace() + "/pods";
      try {
        client.raw(pods, "POST", pod);
      } catch (KubernetesClientException e) {
        boolean ofLimitRange = String.valueOf(e.getMessage()).contains(" per Container ");
        if (!ofLimitRange || !ReportSidecar.enlarge(pod)) {
          throw e;
        }
        client.raw(pods, "POST", pod);
      }
    } else {
      ClientResources.of(client, object).create();
    }
  }

  /**
   * Checks that an object that exists already is this job's, from an earlier try. A name that
   * contains the job's uid proves that without a read.
   */
  private Optional<Blocker> checkOwner(HasMetadata object, HasMetadata job) {
    String name = object.getMetadata().getName();
    if (name.contains(job.getMetadata().getUid())) {
      return Optional.empty();
    }
    HasMetadata found = ClientResources.of(client, object).get();
    String subject = object.getKind() + " " + name;
    if (found == null || JobIdentity.of(job).belongsToDeletedNamesake(found)) {
      return Optional.of(Blocker.leftOver(subject));
    }
    return found.hasOwnerReferenceFor(job)
        ? Optional.empty()
        : Optional.of(Blocker.nameTaken(subject));
  }
}
