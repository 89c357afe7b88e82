package dev.muster.launcher.attempt;

import dev.muster.launcher.os.Processes;
import dev.muster.launcher.output.Messages;
import dev.muster.launcher.output.ReportFile;
import dev.muster.launcher.report.CallLog;
import dev.muster.launcher.report.JobOutcome;
import dev.muster.launcher.report.MergedReports;
import dev.muster.launcher.report.TerminationLog;
import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Follows a command's calls of mpiexec, and passes their reports on to the launcher's file. */
final class CallMonitor implements CallLog.Listener, AutoCloseable {
  /** A script that ends within this time of a call has done no other work of note. */
  private static final Duration PROMPT = Duration.ofMillis(500);

  private final CallLog log;
  private final Optional<ReportFile> reportFile;
  private final MergedReports reports = new MergedReports(this::report);
  private final CallHistory history = new CallHistory();

  /** The processes of the calls that have no outcome yet. Some may have been killed. */
  private final Set<Integer> running = new HashSet<>();

  /** The processes of the calls that have an outcome, until they have exited. */
  private final Set<Integer> exiting = new HashSet<>();

  private long lastExit = System.nanoTime();

  CallMonitor(Map<String, String> environment) throws IOException {
    log = new CallLog(environment);
    reportFile = new TerminationLog(environment).reportFile();
  }

  /** The value of {@link CallLog#VARIABLE} for the command. */
  String path() {
    return log.path();
  }

  CallHistory history() {
    return history;
  }

  /** Takes in what has happened since the last time. */
  void update() throws IOException {
    log.read(this);
    if (exiting.removeIf(pid -> !Processes.isRunning(pid))) {
      lastExit = System.nanoTime();
    }
    reports.stalledCalls().stream()
        .filter(pid -> !Processes.isRunning(pid))
        .forEach(reports::resumed);
  }

  /** Returns the processes of the calls that have not exited. */
  List<Integer> processes() {
    running.removeIf(pid -> !Processes.isRunning(pid));
    return Stream.concat(running.stream(), exiting.stream()).toList();
  }

  /** Whether a call has exited just now. */
  boolean isRightAfterACall() {
    return !exiting.isEmpty() || System.nanoTime() - lastExit < PROMPT.toNanos();
  }

  @Override
  public void began(int pid) {
    running.add(pid);
  }

  @Override
  public void reported(int pid, String json) {
    reports.add(pid, json);
  }

  @Override
  public void ended(int pid, JobOutcome outcome) {
    running.remove(pid);
    exiting.add(pid);
    reports.resumed(pid);
    history.add(outcome);
  }

  private void report(String json) {
    try {
      if (reportFile.isPresent()) {
        reportFile.get().append(json);
      }
    } catch (IOException unwritable) {
      Messages.print("mpiexec", "warning: Cannot write a report: " + unwritable.getMessage() + ".");
    }
  }

  @Override
  public void close() throws IOException {
    reports.stalledCalls().forEach(reports::resumed);
    log.close();
  }
}
