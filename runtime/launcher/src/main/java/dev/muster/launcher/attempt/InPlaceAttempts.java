package dev.muster.launcher.attempt;

import dev.muster.diagnosis.Diagnosis;
import dev.muster.launcher.output.Messages;
import dev.muster.launcher.output.ReportFile;
import dev.muster.launcher.protocol.JobFailure;
import dev.muster.launcher.report.ReportJson;
import dev.muster.launcher.report.TerminationLog;
import dev.muster.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The launcher of a job that restarts in place. The operator counts the attempts, and writes "run
 * 3", "stop 3" or "exit 3" to a file in this pod. The launcher reports the end of each attempt that
 * does not succeed, and then waits for what the operator makes of it.
 */
public final class InPlaceAttempts {
  /** The system property that names the file of instructions. */
  public static final String INSTRUCTION_PROPERTY = "muster.instruction";

  /** The operator takes this exit code as proof that no rank is left. */
  private static final int STOPPED_IN_ORDER = 143;

  private static final int POLL_MILLIS = 50;

  /** How often an attempt's end is reported again, in case the kubelet has rotated the log. */
  private static final Duration REPEAT = Duration.ofMinutes(1);

  /**
   * How long the operator may take to answer an attempt's end. It may be unable to read reports.
   */
  private static final Duration ANSWER_TIMEOUT =
      Duration.ofSeconds(Long.getLong("muster.answerSeconds", 120));

  private record Instruction(String verb, int attempt) {
    private static final Pattern TEXT = Pattern.compile("(run|stop|exit) ([0-9]{1,9})");

    static Instruction parse(String text) {
      Matcher words = TEXT.matcher(text.strip());
      return words.matches()
          ? new Instruction(words.group(1), Integer.parseInt(words.group(2)))
          : new Instruction("", 0);
    }
  }

  private final List<String> command;
  private final Map<String, String> environment;
  private final Path instructionFile;
  private final Path hostfile;
  private final TerminationLog log;
  private final AttemptRunner runner;
  private Instruction instruction = Instruction.parse("");

  /**
   * Prepares the launcher of the pod that has this environment.
   *
   * @throws DiagnosedException if a setting or the secret is wrong
   */
  public InPlaceAttempts(
      List<String> command, Map<String, String> environment, Path instructionFile, Path hostfile) {
    this.command = command;
    this.environment = environment;
    this.instructionFile = instructionFile;
    this.hostfile = hostfile;
    log = new TerminationLog(environment);
    runner = AttemptRunner.inPod(environment);
  }

  /**
   * Runs attempts until one succeeds, the job has ended, or a signal comes. Only the first two
   * release the agents, since another launcher may take over.
   *
   * @return the launcher's exit code
   */
  public int run() throws IOException, InterruptedException {
    int attempt = 0;
    AttemptResult result = stopped();
    while (awaitInstructionAfter(attempt, result)) {
      if (instruction.verb().equals("exit")) {
        return finish(result);
      }
      attempt = instruction.attempt();
      result = instruction.verb().equals("run") ? run(attempt) : stopped();
      if (result.exitCode() == 0) {
        return finish(result);
      }
      boolean ranksAreGone = runner.awaitLostAgents();
      if (runner.signal().isPresent()) {
        result.record(log);
        return ranksAreGone ? STOPPED_IN_ORDER : 1;
      }
    }
    if (runner.signal().isEmpty()) {
      Messages.print(
          "mpiexec",
          "the operator has not answered the end of attempt %d for %d s, so the launcher exits."
              .formatted(attempt, ANSWER_TIMEOUT.toSeconds()));
      result.record(log);
      return result.exitCode();
    }
    stopped().record(log);
    return STOPPED_IN_ORDER;
  }

  private AttemptResult run(int number) throws IOException, InterruptedException {
    // The operator changes the hostfile only together with an instruction to run.
    String hosts = Files.readString(hostfile);
    report(ReportJson.attemptStartedReport(number));
    if (number > 1) {
      Messages.print(
          "mpiexec", "attempt %d starts on %d worker(s).".formatted(number, hosts.lines().count()));
    }
    Attempt attempt =
        new Attempt(
            command,
            environment,
            hosts,
            Map.of(Attempt.NUMBER_VARIABLE, Integer.toString(number)),
            Settings.from(environment).gracePeriod());
    return runner.run(attempt, () -> !readInstruction().equals(new Instruction("run", number)));
  }

  /**
   * Reports how an attempt has ended, and waits for what is next. False if a signal comes first, or
   * the operator does not answer.
   */
  private boolean awaitInstructionAfter(int attempt, AttemptResult result)
      throws IOException, InterruptedException {
    Instant ended = Instant.now();
    long reportAt = System.nanoTime();
    long answerBy = reportAt + ANSWER_TIMEOUT.toNanos();
    while (runner.signal().isEmpty()) {
      if (readInstruction().attempt() > attempt || instruction.verb().equals("exit")) {
        return true;
      }
      if (instruction.verb().equals("run") && System.nanoTime() - answerBy >= 0) {
        return false;
      }
      if (attempt > 0 && System.nanoTime() - reportAt >= 0) {
        report(ReportJson.attemptEndedReport(attempt, result.exitCode(), result.outcome(), ended));
        reportAt = System.nanoTime() + REPEAT.toNanos();
      }
      Thread.sleep(POLL_MILLIS);
    }
    return false;
  }

  private Instruction readInstruction() {
    try {
      Instruction read = Instruction.parse(Files.readString(instructionFile));
      instruction = read.verb().isEmpty() ? instruction : read;
    } catch (IOException replaced) {
      // The kubelet swaps the file's directory, and may remove the old one while this reads it.
    }
    return instruction;
  }

  private int finish(AttemptResult result) {
    result.record(log);
    runner.close();
    return result.exitCode();
  }

  private void report(String line) throws IOException {
    Optional<ReportFile> file = log.reportFile();
    if (file.isPresent()) {
      file.get().append(line);
    }
  }

  /** The result of an attempt that was stopped before it began. */
  private static AttemptResult stopped() {
    Diagnosis cause = new Diagnosis(JobFailure.INTERRUPTED, "The job was stopped.", "");
    return AttemptResult.of(JobFailure.ofJob(cause, STOPPED_IN_ORDER));
  }
}
