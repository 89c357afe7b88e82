package dev.muster.cli.submit;

import dev.muster.api.v1.Failure;
import dev.muster.api.v1.Phase;
import dev.muster.cli.cluster.JobState;
import dev.muster.cli.cluster.Kubectl;
import dev.muster.cli.cluster.KubectlProcess;
import dev.muster.cli.submit.LauncherLog.Completeness;
import dev.muster.launcher.pod.FileErrors;
import dev.muster.launcher.pod.LogStartLine;
import dev.muster.plan.JobPlan;
import dev.muster.plan.Labels;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Follows a job through its attempts, prints its output, and puts its results in place. */
final class JobFollower {
  private static final Duration OPERATOR_IS_LATE = Duration.ofSeconds(15);

  private final Kubectl kubectl;
  private final SubmittedJob job;
  private final JobPlan plan;
  private final String name;
  private final Optional<Path> archive;
  private final Optional<ResultsStore> download;
  private final JobWatch watch;
  private final Consumer<String> say;
  private final Instant began = Instant.now();
  private String lastReason = "";

  /** In a job that restarts in place, the log that is being printed, and the uid of its pod. */
  private Optional<LauncherLog> lastingLog = Optional.empty();

  private String lastingUid = "";

  /** How much of the latest attempt's output was printed. */
  private Completeness output = Completeness.NO_LOG;

  /**
   * @param areJobsFiles whether the files are those that the job was submitted with
   */
  JobFollower(
      Kubectl kubectl,
      SubmittedJob job,
      JobFiles files,
      boolean areJobsFiles,
      Consumer<String> say) {
    this.kubectl = kubectl;
    this.job = job;
    this.say = say;
    plan = JobPlan.of(job.job());
    name = job.name();
    archive = files.archive().filter(_ -> areJobsFiles);
    String unique = name + "-" + plan.identity().uid().substring(0, 8);
    download = files.download().map(directory -> new ResultsStore(directory, unique, job.time()));
    watch = new JobWatch(kubectl, job.job(), say);
  }

  /** Returns the exit code. */
  int run() throws IOException, InterruptedException {
    watch.start();
    int followed = 0;
    while (watch.lost().isEmpty()) {
      JobState state = watch.state();
      // An attempt may be over before it was ever seen to run.
      boolean isNew = state.attempt() > followed && state.phase() != Phase.PENDING;
      if (isNew && plan.restartsInPlace()) {
        followed = state.attempt();
        followInPlace(followed);
      } else if (isNew) {
        if (state.attempt() > followed + 1) {
          say.accept("this is attempt " + state.attempt() + ". Earlier ones have no log any more.");
          if (state.phase() == Phase.RUNNING) {
            printLastOutput(state);
          }
        }
        followed = state.attempt();
        if (!follow(followed)) {
          return 1;
        }
      } else if (state.phase().finished()) {
        finishLastingLog();
        return conclude(state);
      } else {
        reportWaiting(state);
        Thread.sleep(AttemptTransfers.POLL_INTERVAL);
      }
    }
    finishLastingLog();
    if (!watch.isClusterUnreachable() && download.isPresent()) {
      download.get().merge(followed, false, AttemptTransfers.podsWithFiles(plan), say);
      download.get().cleanUp();
    }
    watch.lost().ifPresent(say);
    return 1;
  }

  /** Follows one attempt. Returns false if it is left waiting for a later command. */
  private boolean follow(int attempt) throws IOException, InterruptedException {
    LauncherLog log =
        new LauncherLog(
            kubectl,
            name,
            pod ->
                String.valueOf(attempt).equals(pod.getMetadata().getLabels().get(Labels.ATTEMPT)),
            say);
    log.start();
    lastReason = "";
    if (job.hasGate()
        && watch.isRunning(attempt)
        && !new AttemptTransfers(kubectl, plan, watch, attempt, say).run(archive, download, log)) {
      return false;
    }
    while (watch.isRunning(attempt)) {
      Thread.sleep(AttemptTransfers.POLL_INTERVAL);
    }
    finish(log);
    Phase phase = watch.state().phase();
    if (phase == Phase.SUSPENDED || phase == Phase.RESTARTING) {
      download
          .map(results -> results.directoryOf(attempt))
          .filter(Files::exists)
          .ifPresent(
              place ->
                  say.accept("until the job ends, this attempt's files are in " + place + "."));
    }
    return true;
  }

  /** Follows one attempt of a job whose launcher, and so its log, may outlast the attempt. */
  private void followInPlace(int attempt) throws IOException, InterruptedException {
    String uid =
        PodFileCopier.retried(() -> kubectl.launcher(name))
            .map(pod -> pod.getMetadata().getUid())
            .orElse("");
    if (lastingLog.isEmpty() || !uid.equals(lastingUid)) {
      finishLastingLog();
      lastingUid = uid;
      lastingLog =
          Optional.of(
              new LauncherLog(kubectl, name, pod -> uid.equals(pod.getMetadata().getUid()), say));
      lastingLog.get().start();
    }
    lastReason = "";
    while (watch.isRunning(attempt)) {
      Thread.sleep(AttemptTransfers.POLL_INTERVAL);
    }
  }

  private void finishLastingLog() throws InterruptedException {
    if (lastingLog.isPresent()) {
      finish(lastingLog.get());
      lastingLog = Optional.empty();
    }
  }

  private void finish(LauncherLog log) throws InterruptedException {
    Optional<String> cause = watch.state().failure().map(Failure::reason);
    output = log.finish(!cause.equals(Optional.of("UnsupportedImage")));
    if (output == Completeness.NO_LOG) {
      printLastOutput(watch.state());
    }
  }

  private void printLastOutput(JobState state) {
    if (state.lastOutput().isPresent()) {
      say.accept("the last failed attempt's log has gone with its pod. This is how it ended:");
      System.out.print((state.lastOutput().get() + "\n").replace(LogStartLine.LINE, ""));
    }
  }

  private void reportWaiting(JobState state) {
    String reason = "";
    if (state.equals(JobState.UNSEEN) && Instant.now().isAfter(began.plus(OPERATOR_IS_LATE))) {
      reason = "no operator has taken it. Check that one runs, and watches this namespace.";
    } else if (state.notRunning().filter(why -> !why.reason().equals("Starting")).isPresent()) {
      reason = state.whyNotRunning().orElseThrow();
    }
    if (!reason.isEmpty() && !reason.equals(lastReason)) {
      lastReason = reason;
      say.accept(name + (state.phase() == Phase.RESTARTING ? " restarts: " : " waits: ") + reason);
    }
  }

  private int conclude(JobState state) throws IOException {
    boolean succeeded = state.phase() == Phase.SUCCEEDED;
    // Nothing brings back a log that has gone, so that alone is no reason to keep the job.
    boolean keep =
        output == Completeness.CUT || output == Completeness.ROTATED || System.out.checkError();
    String shortfall = keep ? ", but not all of its output was printed" : "";
    if (output == Completeness.NO_LOG) {
      shortfall = ", but its output has gone with its launcher's pod";
    }
    if (download.isPresent()) {
      ResultsStore results = download.get();
      List<String> pods = AttemptTransfers.podsWithFiles(plan);
      if (!job.isDisposable()
          && !pods.stream().allMatch(pod -> results.has(state.attempt(), pod))) {
        shortfall = ", but results are missing";
      }
      try {
        if (!results.merge(state.attempt(), succeeded, pods, say)) {
          shortfall = ", but not all of its results are in their places";
        }
      } catch (IOException e) {
        say.accept(
            "cannot put the results of %s in place: %s. Mend that, and run the command with --attach %s."
                .formatted(name, FileErrors.describe(e), name));
        return 1;
      }
    }
    say.accept(
        succeeded
            ? name + " succeeded" + shortfall + "."
            : name + " failed: " + state.whyNotRunning().orElse("its status gives no cause."));
    if (keep) {
      say.accept("the same command will print its log again, and --replace will discard it.");
    } else if (markSeen() && download.isPresent()) {
      download.get().cleanUp();
    }
    if (succeeded) {
      return shortfall.isEmpty() ? 0 : 1;
    }
    return state.failure().map(Failure::exitCode).filter(code -> code != 0).orElse(1);
  }

  /** Lets the next command, or the job's time to live, delete the job. False if that failed. */
  private boolean markSeen() throws IOException {
    try {
      kubectl.patch(name, job.seenPatch());
    } catch (KubectlProcess.Failed refused) {
      String cause = String.valueOf(refused.getMessage());
      if (cause.contains("cannot patch")) {
        kubectl.delete(name);
        say.accept("deleted " + name + ", as you may not patch it to note that it was seen.");
      } else if (!cause.contains("(NotFound)")) {
        say.accept("cannot note that " + name + " was seen, so it stays: " + cause);
        return false;
      }
    }
    return true;
  }
}
