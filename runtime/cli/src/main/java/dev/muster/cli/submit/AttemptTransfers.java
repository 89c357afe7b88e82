package dev.muster.cli.submit;

import dev.muster.api.v1.PodFailurePolicy;
import dev.muster.cli.cluster.Kubectl;
import dev.muster.cli.submit.PodFileCopier.CopyFailure;
import dev.muster.diagnosis.DiagnosedException;
import dev.muster.launcher.pod.SubmitGate;
import dev.muster.launcher.pod.SubmitGate.Marker;
import dev.muster.plan.JobPlan;
import dev.muster.plan.Role;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * The steps of one attempt of a job with files: upload them, let the attempt start, download its
 * results, and only then let it end.
 */
final class AttemptTransfers {
  static final Duration POLL_INTERVAL = Duration.ofMillis(50);

  /** How long the status may take to report a lost pod, after that loss has made an upload fail. */
  private static final Duration STATUS_LAG = Duration.ofSeconds(3);

  /** How long the log may take to arrive. A connection that is already open outlasts its pod. */
  private static final Duration LOG_LAG = Duration.ofSeconds(30);

  private final Kubectl kubectl;
  private final JobPlan plan;
  private final String name;
  private final JobWatch watch;
  private final int attempt;
  private final GatedContainer launcher;
  private final PodFileCopier copier;
  private final Consumer<String> say;

  AttemptTransfers(
      Kubectl kubectl, JobPlan plan, JobWatch watch, int attempt, Consumer<String> say) {
    this.kubectl = kubectl;
    this.plan = plan;
    this.watch = watch;
    this.attempt = attempt;
    this.say = say;
    name = plan.identity().name();
    launcher = new GatedContainer(kubectl, plan.identity().launcherName(), Role.LAUNCHER, attempt);
    List<GatedContainer> containers =
        podsWithFiles(plan).stream()
            .map(
                pod ->
                    pod.equals(launcher.pod())
                        ? launcher
                        : new GatedContainer(kubectl, pod, Role.WORKER, attempt))
            .toList();
    copier = new PodFileCopier(containers, say);
  }

  static List<String> podsWithFiles(JobPlan plan) {
    List<String> pods = new ArrayList<>();
    if (plan.launcherHasCommand()) {
      pods.add(plan.identity().launcherName());
    }
    for (int index = 0; index < plan.workers(); index++) {
      pods.add(plan.identity().workerName(index));
    }
    return pods;
  }

  /**
   * Returns false if the attempt is left at its gate, with results that a later command must fetch.
   *
   * @param archive empty if this command lacks the files that the job was submitted with
   */
  boolean run(Optional<Path> archive, Optional<ResultsStore> download, LauncherLog log)
      throws IOException, InterruptedException {
    try (GateConnection gate = PodFileCopier.retried(() -> GateConnection.open(launcher))) {
      if (!gate.has(Marker.STARTED) && !upload(archive, download)) {
        release(gate);
        return true;
      }
      // A restart deletes the log, so an attempt that fails must wait until that has been read.
      boolean mayRestart =
          watch.state().restarts() < plan.policy().backoffLimit()
              || plan.policy().failureRules().stream()
                  .anyMatch(rule -> rule.action() == PodFailurePolicy.Action.IGNORE);
      if (download.isPresent()) {
        gate.set(Marker.STARTED);
      } else {
        gate.set(Marker.STARTED, mayRestart ? Marker.RELEASED_ON_SUCCESS : Marker.RELEASED);
      }
      if (download.isPresent() || mayRestart) {
        whileRunning(() -> !gate.has(Marker.ENDED));
      }
      if (download.isPresent() && !fetchResults(gate, download.get())) {
        return false;
      }
      if (mayRestart && watch.isRunning(attempt)) {
        awaitOutput(log);
      }
      if (watch.isClusterUnreachable()) {
        return true;
      }
      release(gate);
    } catch (IOException e) {
      if (stillRuns()) {
        throw new DiagnosedException(
            "NoAccess",
            "cannot enter the launcher of " + name + ": " + e.getMessage() + ".",
            "The job is left as it is.");
      }
    }
    return true;
  }

  private void release(GateConnection gate) throws InterruptedException {
    gate.set(Marker.RELEASED);
    whileRunning(() -> !gate.has(Marker.RELEASED));
    atMost(STATUS_LAG, () -> gate.isConnected() && !gate.has(Marker.RELEASED));
  }

  /** Returns false if the attempt, or one of its pods, has ended meanwhile. */
  private boolean upload(Optional<Path> archive, Optional<ResultsStore> download)
      throws IOException, InterruptedException {
    if (archive.isEmpty()) {
      throw new DiagnosedException(
          "OtherFiles",
          "attempt %d of %s needs the manifest and the files that the job was submitted with."
              .formatted(attempt, name),
          "Give those, or start anew with --replace.");
    }
    CopyFailure failure = copier.uploadToAll(archive.get(), download).orElse(null);
    if (failure == null) {
      return true;
    }
    if (!stillRuns() || !failure.container().mayStillRun()) {
      return false;
    }
    // No rank of this attempt has started, and what earlier ones gave is on this machine.
    kubectl.delete(name);
    if (download.isPresent()) {
      download.get().cleanUp();
    }
    throw new DiagnosedException(
        "UploadFailed",
        "deleted " + name + ", as its files cannot be put in " + failure.text() + ".",
        failure.text().matches(".*(Permission denied|Read-only).*")
            ? "Leave workingDir out, or mount a writable volume there."
            : "");
  }

  /** Returns false if a pod still has results that could not be downloaded. */
  private boolean fetchResults(GateConnection gate, ResultsStore download)
      throws InterruptedException {
    // Ranks that are being stopped may write last results, but their pods are about to go.
    atMost(
        STATUS_LAG.plusSeconds(plan.gracePeriodSeconds() / 2),
        () -> gate.isConnected() && !gate.has(Marker.ENDED));
    Instant giveUp = Instant.now().plus(SubmitGate.CLIENT_TIMEOUT);
    for (boolean first = true; !watch.isClusterUnreachable(); first = false) {
      List<CopyFailure> failures = copier.downloadFromAll(download);
      Optional<CopyFailure> waiting =
          failures.stream()
              .filter(failure -> watch.isRunning(attempt) && failure.container().mayStillRun())
              .findFirst();
      if (waiting.isEmpty()) {
        if (!failures.isEmpty()) {
          say.accept(
              "the files of %d pod(s) are missing. %s"
                  .formatted(failures.size(), failures.getFirst().text()));
        }
        break;
      }
      if (!waiting.get().isTransient() || Instant.now().isAfter(giveUp)) {
        say.accept(
            "cannot fetch the results of %s. %s keeps them: mend that, and run the command again."
                .formatted(waiting.get().text(), name));
        return false;
      }
      if (first) {
        say.accept("will try again to fetch the results of " + waiting.get().text());
      }
    }
    return true;
  }

  private void awaitOutput(LauncherLog log) throws IOException, InterruptedException {
    BooleanSupplier caughtUp = PodFileCopier.retried(() -> log.caughtUp(launcher.pod()));
    atMost(LOG_LAG, () -> !caughtUp.getAsBoolean());
  }

  private boolean stillRuns() throws InterruptedException {
    atMost(STATUS_LAG, () -> watch.isRunning(attempt));
    return watch.isRunning(attempt);
  }

  private static void atMost(Duration limit, BooleanSupplier waiting) throws InterruptedException {
    Instant until = Instant.now().plus(limit);
    while (waiting.getAsBoolean() && Instant.now().isBefore(until)) {
      Thread.sleep(POLL_INTERVAL);
    }
  }

  private void whileRunning(BooleanSupplier condition) throws InterruptedException {
    while (watch.isRunning(attempt) && condition.getAsBoolean()) {
      Thread.sleep(POLL_INTERVAL);
    }
  }
}
