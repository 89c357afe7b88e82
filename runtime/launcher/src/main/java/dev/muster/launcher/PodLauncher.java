package dev.muster.launcher;

import dev.muster.diagnosis.Diagnosis;
import dev.muster.launcher.channel.ControlClient;
import dev.muster.launcher.distribution.Distribution;
import dev.muster.launcher.os.Executable;
import dev.muster.launcher.os.Invocation;
import dev.muster.launcher.output.Messages;
import dev.muster.launcher.pod.LogStartLine;
import dev.muster.launcher.pod.StacksSocket;
import dev.muster.launcher.pod.SubmitGate;
import dev.muster.launcher.pod.SubmitGate.Marker;
import dev.muster.launcher.protocol.JobFailure;
import dev.muster.launcher.report.TerminationLog;
import dev.muster.launcher.tls.JobSecret;
import dev.muster.os.OsException;
import dev.muster.settings.Setting;
import dev.muster.settings.Settings;
import java.io.File;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A launcher pod's first process. It waits for the hostfile, which the operator fills once the
 * workers have addresses, and then runs the launcher's command. Only the job's deadline bounds that
 * wait. A job of {@code muster submit} also waits at its {@link SubmitGate}.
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
    if (isMpiexec(command)) {
      // Loading Netty and TLS takes a third of a second, which the wait hides.
      new ControlClient(JobSecret.random(), Duration.ZERO).close();
    }
    while (new File(hostfile).length() == 0) {
      Thread.sleep(POLL_MILLIS);
    }
    SubmitGate gate = SubmitGate.of(environment).orElse(null);
    if (gate == null) {
      return start(command, environment, false);
    }
    if (!gate.await(Marker.STARTED, SubmitGate.CLIENT_TIMEOUT)) {
      String cause =
          gate.has(Marker.RELEASED)
              ? "A pod was lost before its upload"
              : "muster submit has not been here for "
                  + SubmitGate.CLIENT_TIMEOUT.toMinutes()
                  + " minutes";
      return fail(environment, 1, "NoUpload", cause + ", so the job lacks its files.");
    }
    int code = start(command, environment, true);
    gate.set(Marker.ENDED);
    if (code != 0 || !gate.has(Marker.RELEASED_ON_SUCCESS)) {
      gate.awaitRelease();
    }
    return code;
  }

  private static int start(List<String> command, Map<String, String> environment, boolean asChild)
      throws InterruptedException {
    if (isMpiexec(command)) {
      return Mpiexec.run(command.subList(1, command.size()), environment);
    }
    String name = command.getFirst();
    Optional<String> file = Executable.find(name, environment);
    if (file.isEmpty()) {
      return fail(environment, 127, "ProgramNotFound", "The launcher has no program " + name + ".");
    }
    Executable program = new Executable(file.get(), command, environment);
    try {
      if (asChild) {
        return program.run();
      }
      throw program.exec();
    } catch (OsException cause) {
      String evidence = "The launcher cannot run " + name + ": " + cause.getMessage() + ".";
      return fail(environment, 126, "StartFailed", evidence);
    }
  }

  private static boolean isMpiexec(List<String> command) {
    return command.getFirst().equals("mpiexec") || command.getFirst().equals("mpirun");
  }

  private static int fail(Map<String, String> environment, int code, String reason, String text) {
    new TerminationLog(environment).write(JobFailure.ofJob(new Diagnosis(reason, text, ""), code));
    Messages.print("mpiexec", text);
    return code;
  }
}
