package dev.muster.operator;

import static java.net.HttpURLConnection.HTTP_NOT_FOUND;

import dev.muster.operator.lifecycle.Action;
import dev.muster.operator.lifecycle.Refusal;
import dev.muster.plan.Attempt;
import dev.muster.plan.JobIdentity;
import dev.muster.plan.Labels;
import dev.muster.pods.LauncherPod;
import dev.muster.pods.ReportSidecar;
import dev.muster.pods.WorkerAllocation;
import dev.muster.pods.WorkerPod;
import dev.muster.pods.template.AttemptSecret;
import dev.muster.pods.template.HostfileVolume;
import io.fabric8.kubernetes.api.model.DeleteOptionsBuilder;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import jakarta.inject.Singleton;
import java.security.SecureRandom;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Carries out actions. Each write to an object names its uid or its version, so that it cannot hit
 * a later one of the same name.
 */
@Singleton
final class Writes {
  private static final int HTTP_UNPROCESSABLE = 422;

  /** The most requests of one job that are under way at a time. */
  private static final int AT_ONCE = 16;

  private final KubernetesClient client;
  private final SecureRandom random = new SecureRandom();

  Writes(KubernetesClient client) {
    this.client = client;
  }

  /**
   * Takes the actions in order, up to the first that the cluster refuses. Of several in a row that
   * are alike, one goes first, as the answer to it is likely to be the answer to all. The rest go
   * side by side.
   */
  Optional<Refusal> perform(List<Action> actions, HasMetadata job, Attempt attempt) {
    Optional<Refusal> refusal = Optional.empty();
    for (int from = 0, to = 0; from < actions.size() && refusal.isEmpty(); from = to) {
      while (to < actions.size() && alike(actions.get(from), actions.get(to))) {
        to++;
      }
      List<Action> rest = actions.subList(from + 1, to);
      refusal = take(actions.get(from), job, attempt).or(() -> sideBySide(rest, job, attempt));
    }
    return refusal;
  }

  private static boolean alike(Action one, Action other) {
    if (one instanceof Action.Create first && other instanceof Action.Create second) {
      return first.object().getKind().equals(second.object().getKind());
    }
    return one.getClass() == other.getClass();
  }

  /** No request is left under way, where it could land after a later decision. */
  private Optional<Refusal> sideBySide(List<Action> actions, HasMetadata job, Attempt attempt) {
    AtomicReference<@Nullable Refusal> refusal = new AtomicReference<>();
    AtomicReference<@Nullable RuntimeException> error = new AtomicReference<>();
    try (ExecutorService threads =
        Executors.newFixedThreadPool(AT_ONCE, Thread.ofVirtual().factory())) {
      for (Action action : actions) {
        threads.execute(
            () -> {
              try {
                if (refusal.get() == null && error.get() == null) {
                  take(action, job, attempt).ifPresent(refusal::set);
                }
              } catch (RuntimeException e) {
                error.set(e);
              }
            });
      }
    }
    RuntimeException thrown = error.get();
    if (thrown != null) {
      throw thrown;
    }
    return Optional.ofNullable(refusal.get());
  }

  private Optional<Refusal> take(Action action, HasMetadata job, Attempt attempt) {
    try {
      switch (action) {
        case Action.Creation creation -> {
          return create(build(creation, attempt), job);
        }
        case Action.PublishHostfile(Pod pod, String text) -> {
          return publish(pod, text);
        }
        case Action.Update(HasMetadata object) -> Cluster.resource(client, object).update();
        case Action.Delete(HasMetadata object) -> deleteUnchanged(object);
        case Action.StopPod(Pod pod) -> patch(pod, Map.of(), Map.of("activeDeadlineSeconds", 1));
        // A deletion with no grace period would not wait for the kubelet's word.
        case Action.DeletePod(Pod pod) ->
            delete(
                pod,
                Objects.equals(pod.getSpec().getTerminationGracePeriodSeconds(), 0L)
                    ? Long.valueOf(1)
                    : null);
        case Action.ForceDeletePod(Pod pod) -> delete(pod, 0L);
        case Action.AnnotatePod(Pod pod, String key, String value) ->
            patch(pod, Map.of("annotations", Map.of(key, value)), Map.of());
        case Action.TrackPod(Pod pod) -> track(pod);
        case Action.ReleasePod(Pod pod, String finalizer) -> release(pod, finalizer);
        case Action.DeleteJob _ -> deleteUnchanged(job);
      }
    } catch (KubernetesClientException e) {
      Cluster.rethrowUnlessOvertaken(e);
    }
    return Optional.empty();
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

  private Optional<Refusal> create(HasMetadata object, HasMetadata job) {
    try {
      post(object);
      return Optional.empty();
    } catch (KubernetesClientException e) {
      if (!Cluster.isAnswer(e)) {
        throw e;
      }
      if ("AlreadyExists".equals(e.getStatus().getReason())) {
        return unlessOwn(object, job);
      }
      String answer = e.getStatus().getMessage();
      if (e.getCode() == HTTP_NOT_FOUND && object.getKind().equals("PodGroup")) {
        return Optional.of(Refusal.noPodGroups(object.getApiVersion()));
      }
      return Optional.of(
          e.getCode() == HTTP_UNPROCESSABLE ? Refusal.invalid(answer) : Refusal.forbidden(answer));
    }
  }

  /**
   * Where owner references are policed, blockOwnerDeletion is refused for up to 30 s after the CRD
   * is installed. The first jobs do without it, which costs only a foreground deletion's wait.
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

  /** Pods come in thousands, and the client's own create copies each and parses the answer. */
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
      Cluster.resource(client, object).create();
    }
  }

  /** An earlier try may have made the object. A name that holds the job's uid proves as much. */
  private Optional<Refusal> unlessOwn(HasMetadata object, HasMetadata job) {
    String name = object.getMetadata().getName();
    if (name.contains(job.getMetadata().getUid())) {
      return Optional.empty();
    }
    HasMetadata found = Cluster.resource(client, object).get();
    String subject = object.getKind() + " " + name;
    if (found == null || JobIdentity.of(job).belongsToDeletedNamesake(found)) {
      return Optional.of(Refusal.leftOver(subject));
    }
    return found.hasOwnerReferenceFor(job)
        ? Optional.empty()
        : Optional.of(Refusal.nameTaken(subject));
  }

  private Optional<Refusal> publish(Pod launcher, String hostfile) {
    try {
      patch(launcher, Map.of("annotations", Map.of(HostfileVolume.ANNOTATION, hostfile)), Map.of());
      return Optional.empty();
    } catch (KubernetesClientException e) {
      if (!Cluster.isAnswer(e) || Cluster.isOvertaken(e)) {
        throw e;
      }
      return Optional.of(
          Refusal.forbidden("The launcher cannot get its hostfile: " + e.getStatus().getMessage()));
    }
  }

  /** Takes Muster's finalizer off pods or Jobs. */
  void release(List<? extends HasMetadata> objects) {
    for (HasMetadata object : objects) {
      try {
        release(object, Labels.FINALIZER);
      } catch (KubernetesClientException e) {
        Cluster.rethrowUnlessOvertaken(e);
      }
    }
  }

  private void release(HasMetadata object, String finalizer) {
    patch(object, Map.of("$deleteFromPrimitiveList/finalizers", List.of(finalizer)), Map.of());
  }

  /** A deleted pod takes no new finalizer, so this one names its version. */
  private void track(Pod pod) {
    String version = pod.getMetadata().getResourceVersion();
    patch(
        pod, Map.of("resourceVersion", version, "finalizers", List.of(Labels.FINALIZER)), Map.of());
  }

  private void patch(HasMetadata object, Map<String, Object> metadata, Map<String, Object> spec) {
    Map<String, Object> ofThisOne = new HashMap<>(metadata);
    ofThisOne.put("uid", object.getMetadata().getUid());
    client
        .resource(object)
        .patch(
            PatchContext.of(PatchType.STRATEGIC_MERGE),
            client
                .getKubernetesSerialization()
                .asJson(Map.of("metadata", ofThisOne, "spec", spec)));
  }

  private void deleteUnchanged(HasMetadata object) {
    Cluster.resource(client, object)
        .lockResourceVersion(object.getMetadata().getResourceVersion())
        .delete();
  }

  /** The client's own delete cannot name a uid. */
  private void delete(Pod pod, @Nullable Long graceSeconds) {
    client.raw(
        "/api/v1/namespaces/%s/pods/%s"
            .formatted(pod.getMetadata().getNamespace(), pod.getMetadata().getName()),
        "DELETE",
        new DeleteOptionsBuilder()
            .withNewPreconditions(null, pod.getMetadata().getUid())
            .withGracePeriodSeconds(graceSeconds)
            .build());
  }
}
