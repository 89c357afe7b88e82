package dev.muster.launcher.job;

import dev.muster.diagnosis.Diagnosis;
import dev.muster.launcher.os.Signal;
import dev.muster.launcher.output.JobTerminal;
import dev.muster.launcher.protocol.ControlMessage;
import dev.muster.launcher.protocol.JobFailure;
import dev.muster.launcher.report.JobReporter;
import dev.muster.launcher.watch.AgentLinks;
import dev.muster.launcher.watch.SilenceMonitor;
import dev.muster.settings.Settings;
import java.util.BitSet;
import java.util.Optional;
import java.util.function.LongSupplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Decides why and when a job ends. It keeps the first cause, tells the agents to stop, and waits
 * for them to confirm.
 */
final class JobTermination {
  /** How long a failure that may be an effect waits for its cause. */
  private static final int CAUSE_WAIT_MILLIS = 1_000;

  /**
   * The time between SIGTERM and SIGKILL in a failed job. With the wait for a cause, it stays well
   * within 5 s.
   */
  private static final int FAILURE_GRACE_MILLIS = 1_500;

  /** How long a process that a rank left behind, such as a filter, may go on writing. */
  private static final int LINGER_MILLIS = 1_000;

  /** How long after the grace an agent may take to finish. On a busy host it needs seconds. */
  private static final int FINISH_MILLIS = 10_000;

  /** How long a signalled mpiexec waits for a reader that takes nothing. */
  private static final int READER_MILLIS = 5_000;

  private static final long NEVER = Long.MAX_VALUE;

  private final Settings settings;
  private final AgentLinks agents;
  private final JobTerminal terminal;
  private final JobReporter reporter;
  private final SilenceMonitor silenceMonitor;
  private final LongSupplier clock;
  private @Nullable JobFailure failure;
  private int signals;
  private long readerSeenAt;
  private boolean agentSignalled;
  private long stopAt = NEVER;
  private long finishBy = NEVER;

  JobTermination(
      Settings settings,
      AgentLinks agents,
      JobTerminal terminal,
      JobReporter reporter,
      SilenceMonitor silenceMonitor,
      LongSupplier clock) {
    this.silenceMonitor = silenceMonitor;
    this.settings = settings;
    this.agents = agents;
    this.terminal = terminal;
    this.reporter = reporter;
    this.clock = clock;
  }

  void allRanksExited() {
    stopAt = clock.getAsLong();
  }

  /** After MPI_Finalize no rank needs another, so the rest get a moment to finish by themselves. */
  void fail(JobFailure cause, boolean finalized) {
    if (isBetterCause(cause)) {
      failure = cause;
      stopAt = Math.min(stopAt, after(cause.isEffect() || finalized ? CAUSE_WAIT_MILLIS : 0));
    }
  }

  void amendFailure(UnaryOperator<JobFailure> change) {
    failure = failure().map(change).orElse(null);
  }

  /**
   * Handles a signal that asks mpiexec to end. After a second one, or in a job that is already
   * failing, the ranks are killed at once.
   */
  void signal(Signal signal) {
    if (failure == null) {
      String evidence = "The job was stopped by SIG" + signal.name() + ".";
      failure =
          JobFailure.ofJob(
              new Diagnosis(JobFailure.INTERRUPTED, evidence, ""), 128 + signal.number());
    }
    if (!isStopping()) {
      stop(signal.number(), graceMillis());
    } else if (signals > 0 || !agentSignalled) {
      stop(Signal.KILL.number(), 0);
    }
    signals++;
    readerSeenAt = clock.getAsLong();
  }

  /** Kubernetes signals a job's agents and mpiexec in any order, and all ranks get their grace. */
  void agentSignalled(String host, int signal) {
    String evidence = "The agent on " + host + " was stopped by " + Signal.describe(signal) + ".";
    fail(JobFailure.ofHost(host, new Diagnosis(JobFailure.AGENT_LOST, evidence, "")), false);
    if (!isStopping()) {
      agentSignalled = true;
      stop(signal, graceMillis());
    }
  }

  /** Fails the job if the agent had not finished, because output may be missing. */
  void lost(int hostIndex, JobFailure why) {
    if (agents.remove(hostIndex)) {
      fail(why, false);
    }
  }

  /** The reader has taken some output. */
  void outputWritten() {
    readerSeenAt = clock.getAsLong();
  }

  /**
   * Whether mpiexec should wait for its pending output to be read. After a signal, it waits only
   * while the reader makes progress.
   */
  boolean awaitsReader() {
    return terminal.hasPendingOutput()
        && (signals == 0 || clock.getAsLong() - readerSeenAt < (signals == 1 ? READER_MILLIS : 0));
  }

  void tick() {
    if (!isStopping() && clock.getAsLong() >= stopAt) {
      if (failure == null) {
        stop(0, LINGER_MILLIS);
      } else {
        stop(Signal.TERM.number(), FAILURE_GRACE_MILLIS);
      }
    }
    // A job that has succeeded waits out a network outage, because its last output may be on the
    // way.
    if (isStopping() && failure == null && silenceMonitor.isAnyHostSilent()) {
      finishBy = Math.max(finishBy, after(finishMillis()));
    }
    if (isStopping() && awaitsReader()) {
      finishBy =
          Math.max(finishBy, signals == 0 ? after(finishMillis()) : readerSeenAt + FINISH_MILLIS);
    }
    if (clock.getAsLong() >= finishBy && agents.count() > 0) {
      dropUnfinishedAgents();
    }
  }

  Optional<JobFailure> failure() {
    return Optional.ofNullable(failure);
  }

  /** Whether the job has neither failed nor ended. */
  boolean isRunning() {
    return failure == null && !isStopping();
  }

  boolean isStopping() {
    return finishBy != NEVER;
  }

  private boolean isBetterCause(JobFailure cause) {
    return failure == null || (failure.isEffect() && !cause.isEffect() && !isStopping());
  }

  private void dropUnfinishedAgents() {
    BitSet late = agents.connectedHosts();
    if (failure != null && !terminal.hasPendingOutput()) {
      String evidence = "The agent on " + agents.names(late) + " did not confirm the job's end.";
      reporter.warn(new Diagnosis("StopTimeout", evidence, ""));
    }
    late.stream()
        .forEach(
            hostIndex ->
                lost(
                    hostIndex,
                    silenceMonitor.diagnoseLoss(hostIndex, "it did not confirm the job's end")));
  }

  private void stop(int signal, int graceMillis) {
    agents.sendAll(new ControlMessage.Stop(signal, graceMillis));
    finishBy = after(graceMillis + finishMillis());
  }

  private int graceMillis() {
    return (int) settings.gracePeriod().toMillis();
  }

  /**
   * A job that has succeeded waits longer, so that it does not fail for an agent that is merely
   * slow.
   */
  private long finishMillis() {
    return failure == null ? settings.connectTimeout().toMillis() : FINISH_MILLIS;
  }

  private long after(long millis) {
    return clock.getAsLong() + millis;
  }
}
