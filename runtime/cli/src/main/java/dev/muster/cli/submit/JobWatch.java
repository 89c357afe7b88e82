package dev.muster.cli.submit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import dev.muster.api.v1.MPIJob;
import dev.muster.cli.cluster.JobState;
import dev.muster.cli.cluster.Kubectl;
import dev.muster.cli.cluster.KubectlProcess;
import dev.muster.launcher.pod.SubmitGate;
import java.io.IOException;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Watches a job until it has finished, and keeps its latest state. It starts a new watch when one
 * ends or breaks.
 */
final class JobWatch {
  private final Kubectl kubectl;
  private final String name;
  private final String uid;
  private final Consumer<String> say;
  private volatile JobState state;
  private volatile Optional<String> lost = Optional.empty();
  private volatile boolean clusterUnreachable;

  JobWatch(Kubectl kubectl, MPIJob job, Consumer<String> say) {
    this.kubectl = kubectl;
    this.say = say;
    name = job.getMetadata().getName();
    uid = job.getMetadata().getUid();
    state = JobState.of(job);
  }

  void start() {
    Thread.ofPlatform().daemon().start(this::watchUntilFinished);
  }

  JobState state() {
    return state;
  }

  /** Why no further state will come, although the job has not finished. */
  Optional<String> lost() {
    return lost;
  }

  /** Whether this command gave up on reaching the cluster, in which case the job may go on. */
  boolean isClusterUnreachable() {
    return clusterUnreachable;
  }

  boolean isRunning(int attempt) {
    return lost.isEmpty() && state.isRunning(attempt);
  }

  private void watchUntilFinished() {
    try {
      while (isOpen()) {
        watch();
        if (isOpen()) {
          read();
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void watch() {
    try (KubectlProcess process =
            kubectl.start(
                "get", Kubectl.JOBS, name, "--watch", "--output-watch-events", "--output=json");
        MappingIterator<JsonNode> events =
            Kubectl.JSON.readerFor(JsonNode.class).readValues(process.stdout())) {
      while (isOpen() && events.hasNextValue()) {
        JsonNode event = events.nextValue();
        if (!event.path("type").asText().matches("ADDED|MODIFIED")) {
          return;
        }
        update(Optional.of(Kubectl.JSON.treeToValue(event.path("object"), MPIJob.class)));
      }
    } catch (IOException broken) {
      // The read that follows tells a deleted job from a lost cluster.
    }
  }

  /** Tries for as long as a launcher would wait for its files. */
  private void read() throws InterruptedException {
    Instant giveUp = Instant.now().plus(SubmitGate.CLIENT_TIMEOUT);
    for (boolean first = true; isOpen(); first = false) {
      Thread.sleep(first ? 500 : 3_000);
      try {
        update(kubectl.job(name));
        return;
      } catch (IOException e) {
        if (Instant.now().isAfter(giveUp)) {
          clusterUnreachable = true;
          lost = Optional.of("giving up on " + name + ", which may go on: " + e.getMessage());
        } else if (first) {
          say.accept("cannot read " + name + ", and will try again: " + e.getMessage());
        }
      }
    }
  }

  private void update(Optional<MPIJob> job) {
    job.filter(found -> found.getMetadata().getUid().equals(uid) && !found.isMarkedForDeletion())
        .ifPresentOrElse(
            found -> state = JobState.of(found),
            () -> lost = Optional.of(name + " was deleted before it had finished."));
  }

  private boolean isOpen() {
    return lost.isEmpty() && !state.phase().finished();
  }
}
