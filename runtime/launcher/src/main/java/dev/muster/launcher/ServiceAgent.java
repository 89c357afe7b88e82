package dev.muster.launcher;

import dev.muster.launcher.agent.AgentProcess;
import dev.muster.launcher.agent.AgentSession;
import dev.muster.launcher.agent.RemoteShell;
import dev.muster.launcher.bootstrap.starter.AgentScript;
import dev.muster.launcher.distribution.Distribution;
import dev.muster.launcher.protocol.ControlLink;
import dev.muster.launcher.protocol.ControlMessage;
import dev.muster.launcher.protocol.ControlMessage.RunCommand;
import dev.muster.launcher.protocol.ControlMessage.ServeCall;
import dev.muster.launcher.protocol.JobFailure;
import dev.muster.launcher.protocol.MessageCodec;
import dev.muster.launcher.service.PipeLink;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * The process that an agent starts for one call. It speaks through that agent, on stdin and stdout,
 * and gets its environment from it. Its argument is the agent's protocol version.
 */
public final class ServiceAgent {
  /** How long the caller of a command that has ended gets to take the last messages. */
  private static final Duration DISCONNECT_TIMEOUT = Duration.ofSeconds(18);

  private ServiceAgent() {}

  static List<String> command() {
    Distribution distribution = Distribution.running();
    List<String> command = new ArrayList<>(List.of(distribution.java()));
    command.addAll(AgentScript.javaOptions(distribution));
    command.addAll(List.of(ServiceAgent.class.getName(), String.valueOf(MessageCodec.VERSION)));
    return command;
  }

  public static void main(String[] arguments) throws InterruptedException {
    var _ = MainArguments.read(AgentProcess.NAME, arguments);
    if (!arguments[0].equals(String.valueOf(MessageCodec.VERSION))) {
      AgentProcess.log("Another version of Muster has been installed. Restart this service.");
      System.exit(JobFailure.BAD_INPUT_CODE);
    }
    try {
      ServeCall call = (ServeCall) PipeLink.read(System.in);
      ControlMessage first = PipeLink.read(System.in);
      ControlLink caller = new PipeLink(new FileOutputStream(FileDescriptor.out));
      if (first instanceof RunCommand command) {
        serveRsh(call, command, caller);
      } else {
        serveMpiexec(call, first, caller);
      }
    } catch (IOException ended) {
      // The call was over before it began.
    }
    System.exit(0);
  }

  private static void serveMpiexec(ServeCall call, ControlMessage first, ControlLink caller) {
    AgentSession session = new AgentSession(Distribution.running(), Map.of());
    AgentProcess.onTerminationSignal(session::terminate);
    session.connected(caller);
    session.received(call);
    session.received(first);
    Thread.ofPlatform()
        .daemon()
        .start(() -> session.lost(PipeLink.deliver(System.in, session::received)));
    var _ = session.run(); // The service logs how each job ended.
  }

  private static void serveRsh(ServeCall call, RunCommand command, ControlLink caller)
      throws InterruptedException {
    AgentProcess.enter(call.directory());
    RemoteShell shell = new RemoteShell(command, caller, call.environment());
    AgentProcess.onTerminationSignal(shell::terminate);
    Thread reader =
        Thread.ofPlatform()
            .daemon()
            .start(
                () -> {
                  PipeLink.deliver(System.in, shell::received);
                  shell.lost();
                });
    shell.run();
    reader.join(DISCONNECT_TIMEOUT);
  }
}
