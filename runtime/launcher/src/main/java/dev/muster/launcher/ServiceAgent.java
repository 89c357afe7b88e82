package dev.muster.launcher;

import dev.muster.launcher.agent.AgentProcess;
import dev.muster.launcher.agent.AgentSession;
import dev.muster.launcher.bootstrap.starter.AgentScript;
import dev.muster.launcher.distribution.Distribution;
import dev.muster.launcher.protocol.JobFailure;
import dev.muster.launcher.protocol.MessageCodec;
import dev.muster.launcher.service.PipeLink;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * The process that an agent starts for one call. It speaks through that agent, on stdin and stdout,
 * and gets its environment from it. Its argument is the agent's protocol version.
 */
public final class ServiceAgent {
  private ServiceAgent() {}

  static List<String> command() {
    Distribution distribution = Distribution.running();
    List<String> command = new ArrayList<>(List.of(distribution.java()));
    command.addAll(AgentScript.javaOptions(distribution));
    command.addAll(List.of(ServiceAgent.class.getName(), String.valueOf(MessageCodec.VERSION)));
    return command;
  }

  public static void main(String[] arguments) {
    var _ = MainArguments.read(AgentProcess.NAME, arguments);
    if (!arguments[0].equals(String.valueOf(MessageCodec.VERSION))) {
      AgentProcess.log("Another version of Muster has been installed. Restart this service.");
      System.exit(JobFailure.BAD_INPUT_CODE);
    }
    AgentSession session = new AgentSession(Distribution.running(), Map.of());
    AgentProcess.onTerminationSignal(session::terminate);
    session.connected(new PipeLink(new FileOutputStream(FileDescriptor.out)));
    Thread.ofPlatform()
        .daemon()
        .start(() -> session.lost(PipeLink.deliver(System.in, session::received)));
    var _ = session.run(); // The service logs how each job ended.
    System.exit(0);
  }
}
