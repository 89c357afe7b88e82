package dev.muster.launcher;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.diagnosis.Diagnosis;
import dev.muster.launcher.attempt.Attempt;
import dev.muster.launcher.attempt.AttemptResult;
import dev.muster.launcher.attempt.AttemptRunner;
import dev.muster.launcher.attempt.InPlaceAttempts;
import dev.muster.launcher.distribution.Distribution;
import dev.muster.launcher.os.Invocation;
import dev.muster.launcher.output.Messages;
import dev.muster.launcher.pod.LogStartLine;
import dev.muster.launcher.pod.StacksSocket;
import dev.muster.launcher.pod.SubmitGate;
import dev.muster.launcher.pod.SubmitGate.Marker;
import dev.muster.launcher.protocol.JobFailure;
import dev.muster.launcher.report.TerminationLog;
import dev.muster.settings.Setting;
import dev.muster.settings.Settings;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * A launcher pod's first process. It waits for the hostfile, which the operator fills once the
 * workers have addresses, and then supervises the launcher's command. Only the job's deadline
 * bounds that wait. A job of {@code muster submit} also waits at its {@link SubmitGate}. A job that
 * restarts in place has {@link InPlaceAttempts} instead.
 */
public final class PodLauncher {
  private static final int POLL_MILLIS = 20;

  private PodLauncher() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    LogStartLine.print(System.getenv());
    Invocation invocation = MainArguments.read("mpiexec", arguments);
    List<String> command = invocation.arguments();
    if (!command.isEmpty() && command.getFirst().equals("--")) {
      command = command.subList(1, command.size());
    }
    Map<String, String> environment = Distribution.running().onPath(invocation.environment());
    environment.put(StacksSocket.VARIABLE, StacksSocket.ofThisContainer().toString());
    System.exit(run(command, environment));
  }

  private static int run(List<String> command, Map<String, String> environment)
      throws IOException, InterruptedException {
    String hostfile = Settings.value(environment, Setting.HOSTFILE);
    if (command.isEmpty() || hostfile.isEmpty()) {
      String missing = command.isEmpty() ? "a command" : Setting.HOSTFILE.variable();
      return fail(
          environment,
          JobFailure.BAD_INPUT_CODE,
          "BadUsage",
          "The launcher needs " + missing + ".");
    }
    SubmitGate gate = SubmitGate.of(environment).orElse(null);
    String instructionFile = System.getProperty(InPlaceAttempts.INSTRUCTION_PROPERTY);
    if (instructionFile != null) {
      return runInPlace(command, environment, Path.of(instructionFile), Path.of(hostfile));
    }
    int code;
    // Making the runner loads Netty and TLS. That takes a third of a second, which the wait hides.
    try (AttemptRunner runner = AttemptRunner.inPod(environment)) {
      while (new File(hostfile).length() == 0) {
        Thread.sleep(POLL_MILLIS);
      }
      if (gate != null && !gate.await(Marker.STARTED, SubmitGate.CLIENT_TIMEOUT)) {
        String cause =
            gate.has(Marker.RELEASED)
                ? "A pod was lost before its upload"
                : "muster submit has not been here for "
                    + SubmitGate.CLIENT_TIMEOUT.toMinutes()
                    + " minutes";
        return fail(environment, 1, "NoUpload", cause + ", so the job lacks its files.");
      }
      AttemptResult result = runner.run(attempt(command, environment, hostfile), () -> false);
      result.record(new TerminationLog(environment));
      code = result.exitCode();
    } catch (DiagnosedException refused) {
      Diagnosis wrong = refused.diagnosis();
      return fail(environment, JobFailure.BAD_INPUT_CODE, wrong.reason(), wrong.text());
    }
    if (gate != null) {
      gate.set(Marker.ENDED);
      if (code != 0 || !gate.has(Marker.RELEASED_ON_SUCCESS)) {
        gate.awaitRelease();
      }
    }
    return code;
  }

  private static int runInPlace(
      List<String> command, Map<String, String> environment, Path instructionFile, Path hostfile)
      throws IOException, InterruptedException {
    try {
      return new InPlaceAttempts(command, environment, instructionFile, hostfile).run();
    } catch (DiagnosedException refused) {
      Diagnosis wrong = refused.diagnosis();
      return fail(environment, JobFailure.BAD_INPUT_CODE, wrong.reason(), wrong.text());
    }
  }

  private static Attempt attempt(
      List<String> command, Map<String, String> environment, String hostfile) throws IOException {
    String number = environment.get(Attempt.NUMBER_VARIABLE);
    return new Attempt(
        command,
        environment,
        Files.readString(Path.of(hostfile)),
        number == null ? Map.of() : Map.of(Attempt.NUMBER_VARIABLE, number),
        Settings.from(environment).gracePeriod());
  }

  private static int fail(Map<String, String> environment, int code, String reason, String text) {
    new TerminationLog(environment).write(JobFailure.ofJob(new Diagnosis(reason, text, ""), code));
    Messages.print("mpiexec", text);
    return code;
  }
}
