package dev.muster.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.launcher.agent.AgentProcess;
import dev.muster.launcher.bootstrap.HostAddresses;
import dev.muster.launcher.bootstrap.starter.AgentScript;
import dev.muster.launcher.os.Invocation;
import dev.muster.launcher.os.Processes;
import dev.muster.launcher.protocol.JobFailure;
import dev.muster.launcher.service.AgentService;
import dev.muster.launcher.tls.JobSecret;
import dev.muster.settings.Settings.PortRange;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.Writer;
import java.net.InetAddress;
import java.time.Duration;
import java.util.Objects;

/**
 * The agent that mpiexec starts, over SSH or through a batch scheduler. Its arguments are the
 * lowest and highest port to try, the connect timeout in seconds, and perhaps {@link
 * AgentScript#DETACHED}. The secret is the first line of its stdin.
 *
 * <p>The arguments, this class's name and the line that it prints must not change, so that an
 * mpiexec of another release gets as far as the handshake, which compares versions.
 */
public final class SshAgent {
  private SshAgent() {}

  public static void main(String[] arguments) throws IOException {
    Invocation invocation = MainArguments.read(AgentProcess.NAME, arguments);
    PortRange ports = new PortRange(Integer.parseInt(arguments[0]), Integer.parseInt(arguments[1]));
    Duration timeout = Duration.ofSeconds(Long.parseLong(arguments[2]));
    BufferedReader stdin = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    try {
      JobSecret secret = JobSecret.of(Objects.requireNonNullElse(stdin.readLine(), ""), "stdin");
      AgentService agent =
          new AgentService(
              AgentService.Lifetime.ONE_LAUNCHER,
              invocation.environment(),
              secret,
              timeout,
              ServiceAgent.command());
      InetAddress address = HostAddresses.facingMpiexec(invocation.environment()).orElse(null);
      System.out.println(AgentScript.LISTENING + agent.listen(address, ports));
      if (!invocation.arguments().contains(AgentScript.DETACHED)) {
        Thread.ofPlatform().daemon().start(() -> giveUpAtEnd(stdin, agent));
      }
      Thread.ofPlatform().daemon().start(() -> giveUpAfter(timeout.multipliedBy(2), agent));
      agent.serve();
    } catch (DiagnosedException refused) {
      AgentProcess.log(refused.diagnosis().text());
      System.exit(JobFailure.BAD_INPUT_CODE);
    }
    Processes.exitAtOnce(0);
  }

  private static void giveUpAtEnd(Reader stdin, AgentService agent) {
    try {
      stdin.transferTo(Writer.nullWriter());
    } catch (IOException broken) {
      // A broken pipe counts as the end of the input.
    }
    agent.giveUp("it hung up before it connected");
  }

  private static void giveUpAfter(Duration wait, AgentService agent) {
    try {
      Thread.sleep(wait);
      agent.giveUp("it did not connect in " + wait.toSeconds() + " s");
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
