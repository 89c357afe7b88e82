package dev.muster.launcher;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.launcher.agent.AgentProcess;
import dev.muster.launcher.protocol.JobFailure;
import dev.muster.launcher.service.AgentService;
import dev.muster.launcher.tls.ServiceKey;
import dev.muster.settings.Settings.PortRange;

/**
 * Runs the agent service as a worker pod's first process, in place of sshd, so that a launcher
 * which is restarted can connect again. The arguments are the port and the key's file. The file's
 * mode is not checked, because only the pod can see it.
 */
public final class PodService {
  private PodService() {}

  public static void main(String[] arguments) {
    int port = Integer.parseInt(arguments[0]);
    try {
      Agent.runService(
          AgentService.Lifetime.POD,
          MainArguments.read(AgentProcess.NAME, arguments).environment(),
          ServiceKey.read(arguments[1]),
          null,
          new PortRange(port, port));
    } catch (DiagnosedException refused) {
      AgentProcess.log(refused.diagnosis().text());
      System.exit(JobFailure.BAD_INPUT_CODE);
    }
    System.exit(0);
  }
}
