package dev.muster.launcher;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.diagnosis.Diagnosis;
import dev.muster.launcher.agent.AgentProcess;
import dev.muster.launcher.channel.ControlServer;
import dev.muster.launcher.distribution.Distribution;
import dev.muster.launcher.options.AgentOptions;
import dev.muster.launcher.os.Invocation;
import dev.muster.launcher.pod.SubmitGate;
import dev.muster.launcher.protocol.JobFailure;
import dev.muster.launcher.report.TerminationLog;
import dev.muster.launcher.service.AgentService;
import dev.muster.launcher.tls.JobSecret;
import dev.muster.launcher.tls.ServiceKey;
import dev.muster.settings.RankVariables;
import dev.muster.settings.Settings.PortRange;
import java.net.InetAddress;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;

/**
 * The main class of {@code muster agent}. It runs either the agent service or an agent for one job,
 * such as the first process of a worker pod. Both exit with 0, whether or not their jobs succeed.
 */
public final class Agent {
  /**
   * This is long because only mpiexec knows how long its user will wait for a host that is short of
   * CPU. The server limits the number of unfinished handshakes.
   */
  private static final Duration HANDSHAKE_TIMEOUT = Duration.ofHours(1);

  /**
   * A system property that names a file of more variables, which take the place of a worker
   * container's environment. A file is needed because a JVM cannot pass another process text that
   * its locale cannot encode.
   */
  public static final String VARIABLES_FILE = "muster.variablesFile";

  /**
   * A system property that names the file in which an agent says that it has lost mpiexec. The
   * variable MUSTER_TERMINATION_LOG cannot serve, because it names mpiexec's file and an agent on
   * the same host may inherit it.
   */
  public static final String TERMINATION_LOG = "muster.terminationLog";

  private Agent() {}

  public static void main(String[] arguments) throws InterruptedException {
    Invocation invocation = MainArguments.read(AgentProcess.NAME, arguments);
    try {
      if (AgentOptions.asksForHelp(invocation.arguments())) {
        System.out.print(AgentOptions.HELP);
      } else {
        AgentOptions options = AgentOptions.parse(invocation.arguments());
        if (options.service()) {
          runService(options);
        } else {
          Map<String, String> environment = new LinkedHashMap<>(invocation.environment());
          String more = System.getProperty(VARIABLES_FILE);
          if (more != null) {
            environment.putAll(Invocation.variablesIn(more));
          }
          runForOneJob(options, Distribution.running().onPath(environment));
        }
      }
    } catch (DiagnosedException refused) {
      AgentProcess.log(refused.diagnosis().text());
      System.exit(JobFailure.BAD_INPUT_CODE);
    }
    System.exit(0);
  }

  private static void runForOneJob(AgentOptions options, Map<String, String> environment)
      throws InterruptedException {
    options.shmScope().ifPresent(scope -> environment.put(RankVariables.SHM_SCOPE, scope));
    AgentProcess agent =
        new AgentProcess(environment, JobSecret.read(options.secretFile()), HANDSHAKE_TIMEOUT);
    announce(agent.listen(options.address().orElse(null), options.ports()));
    Optional<String> loss = agent.serve();
    Optional<SubmitGate> gate = SubmitGate.of(environment);
    if (gate.isPresent()) {
      gate.get().awaitRelease();
    }
    loss.map(text -> JobFailure.ofJob(new Diagnosis("MpiexecLost", text, ""), 0))
        .ifPresent(new TerminationLog(System.getProperty(TERMINATION_LOG, ""), "")::write);
  }

  private static void runService(AgentOptions options) throws InterruptedException {
    JobSecret key = ServiceKey.read(options.secretFile());
    ServiceKey.checkPermissions(options.secretFile())
        .ifPresent(
            exposed -> {
              throw new DiagnosedException(exposed);
            });
    runService(key, options.address().orElse(null), options.ports());
  }

  /** Runs the agent service until a signal ends it. */
  static void runService(JobSecret key, @Nullable InetAddress address, PortRange ports)
      throws InterruptedException {
    AgentService service = new AgentService(ServiceAgent.command(), AgentProcess::log);
    CountDownLatch stop = new CountDownLatch(1);
    AgentProcess.onTerminationSignal(_ -> stop.countDown());
    try (ControlServer server =
        new ControlServer(key, HANDSHAKE_TIMEOUT, service, AgentProcess::log)) {
      String endpoint = server.listen(address, ports);
      AgentProcess.log(
          "Whoever has the key can run programs here as " + System.getProperty("user.name") + ".");
      announce(endpoint);
      stop.await();
      service.stop();
    }
  }

  private static void announce(String endpoint) {
    System.out.println("listening on " + endpoint);
  }
}
