package dev.muster.operator.act;

import dev.muster.operator.client.ApiErrors;
import dev.muster.operator.client.ClientResources;
import dev.muster.operator.decide.decision.Action;
import dev.muster.operator.decide.decision.Blocker;
import dev.muster.plan.Attempt;
import dev.muster.plan.Labels;
import dev.muster.pods.LauncherInstruction;
import dev.muster.pods.template.HostfileVolume;
import io.fabric8.kubernetes.api.model.DeleteOptionsBuilder;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import jakarta.inject.Singleton;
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
public final class ActionExecutor {

  /** The most requests of one job that are under way at a time. */
  private static final int MAX_CONCURRENT_REQUESTS = 16;

  private final KubernetesClient client;
  private final ObjectCreator creator;

  public ActionExecutor(KubernetesClient client) {
    this.client = client;
    creator = new ObjectCreator(client);
  }

  /**
   * Executes the actions in order, up to the first that the API server refuses. Consecutive actions
   * of one kind run concurrently. The first of them runs alone, since the answer to it is likely to
   * be the answer to all.
   */
  public Optional<Blocker> executeAll(List<Action> actions, HasMetadata job, Attempt attempt) {
    Optional<Blocker> blocker = Optional.empty();
    for (int from = 0, to = 0; from < actions.size() && blocker.isEmpty(); from = to) {
      while (to < actions.size() && areAlike(actions.get(from), actions.get(to))) {
        to++;
      }
      List<Action> rest = actions.subList(from + 1, to);
      blocker =
          execute(actions.get(from), job, attempt)
              .or(() -> executeConcurrently(rest, job, attempt));
    }
    return blocker;
  }

  private static boolean areAlike(Action one, Action other) {
    if (one instanceof Action.Create first && other instanceof Action.Create second) {
      return first.object().getKind().equals(second.object().getKind());
    }
    return one.getClass() == other.getClass();
  }

  /**
   * Returns only when no request is under way, since one could otherwise land after a later
   * decision.
   */
  private Optional<Blocker> executeConcurrently(
      List<Action> actions, HasMetadata job, Attempt attempt) {
    AtomicReference<@Nullable Blocker> blocker = new AtomicReference<>();
    AtomicReference<@Nullable RuntimeException> error = new AtomicReference<>();
    try (ExecutorService threads =
        Executors.newFixedThreadPool(MAX_CONCURRENT_REQUESTS, Thread.ofVirtual().factory())) {
      for (Action action : actions) {
        threads.execute(
            () -> {
              try {
                if (blocker.get() == null && error.get() == null) {
                  execute(action, job, attempt).ifPresent(blocker::set);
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
    return Optional.ofNullable(blocker.get());
  }

  private Optional<Blocker> execute(Action action, HasMetadata job, Attempt attempt) {
    try {
      switch (action) {
        case Action.Creation creation -> {
          return creator.create(creation, job, attempt);
        }
        case Action.PublishHostfile(Pod pod, String text) -> {
          return publishHostfile(pod, Map.of(HostfileVolume.ANNOTATION, text));
        }
        case Action.StartAttempt(Pod pod, String hostfile, int number) -> {
          String run = new LauncherInstruction(LauncherInstruction.Verb.RUN, number).text();
          return publishHostfile(
              pod,
              Map.of(HostfileVolume.ANNOTATION, hostfile, LauncherInstruction.ANNOTATION, run));
        }
        case Action.Update(HasMetadata object) -> ClientResources.of(client, object).update();
        case Action.Delete(HasMetadata object) -> deleteUnchanged(object);
        case Action.StopPod(Pod pod) -> patch(pod, Map.of(), Map.of("activeDeadlineSeconds", 1));
        // A deletion with no grace period would not wait for the kubelet to confirm the pod's end.
        case Action.DeletePod(Pod pod) ->
            delete(
                pod,
                Objects.equals(pod.getSpec().getTerminationGracePeriodSeconds(), 0L)
                    ? Long.valueOf(1)
                    : null);
        case Action.ForceDeletePod(Pod pod) -> delete(pod, 0L);
        case Action.AnnotatePod(Pod pod, String key, String value) ->
            patch(pod, Map.of("annotations", Map.of(key, value)), Map.of());
        case Action.AddFinalizer(Pod pod) -> addFinalizer(pod);
        case Action.RemoveFinalizer(Pod pod, String finalizer) -> removeFinalizer(pod, finalizer);
        case Action.DeleteJob _ -> deleteUnchanged(job);
      }
    } catch (KubernetesClientException e) {
      ApiErrors.rethrowUnlessConflictOrGone(e);
    }
    return Optional.empty();
  }

  private Optional<Blocker> publishHostfile(Pod launcher, Map<String, String> annotations) {
    try {
      patch(launcher, Map.of("annotations", annotations), Map.of());
      return Optional.empty();
    } catch (KubernetesClientException e) {
      if (!ApiErrors.isRejection(e) || ApiErrors.isConflictOrGone(e)) {
        throw e;
      }
      return Optional.of(
          Blocker.forbidden("The launcher cannot get its hostfile: " + e.getStatus().getMessage()));
    }
  }

  /** Takes Muster's finalizer off pods or Jobs. */
  public void removeFinalizers(List<? extends HasMetadata> objects) {
    for (HasMetadata object : objects) {
      try {
        removeFinalizer(object, Labels.FINALIZER);
      } catch (KubernetesClientException e) {
        ApiErrors.rethrowUnlessConflictOrGone(e);
      }
    }
  }

  private void removeFinalizer(HasMetadata object, String finalizer) {
    patch(object, Map.of("$deleteFromPrimitiveList/finalizers", List.of(finalizer)), Map.of());
  }

  /**
   * A deleted pod takes no new finalizer, so the patch applies only to the version that was read.
   */
  private void addFinalizer(Pod pod) {
    String version = pod.getMetadata().getResourceVersion();
    patch(
        pod, Map.of("resourceVersion", version, "finalizers", List.of(Labels.FINALIZER)), Map.of());
  }

  private void patch(HasMetadata object, Map<String, Object> metadata, Map<String, Object> spec) {
    Map<String, Object> withUid = new HashMap<>(metadata);
    withUid.put("uid", object.getMetadata().getUid());
    client
        .resource(object)
        .patch(
            PatchContext.of(PatchType.STRATEGIC_MERGE),
            client.getKubernetesSerialization().asJson(Map.of("metadata", withUid, "spec", spec)));
  }

  private void deleteUnchanged(HasMetadata object) {
    ClientResources.of(client, object)
        .lockResourceVersion(object.getMetadata().getResourceVersion())
        .delete();
  }

  /** Deletes a pod with a raw request, since the client's own delete cannot name a uid. */
  private void delete(Pod pod, @Nullable Long graceSeconds) {
    client.raw(
        ClientResources.path(pod),
        "DELETE",
        new DeleteOptionsBuilder()
            .withNewPreconditions(null, pod.getMetadata().getUid())
            .withGracePeriodSeconds(graceSeconds)
            .build());
  }
}
