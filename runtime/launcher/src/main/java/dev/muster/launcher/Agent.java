package dev.muster.launcher;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.diagnosis.Diagnosis;
import dev.muster.launcher.agent.AgentProcess;
import dev.muster.launcher.attempt.Attempt;
import dev.muster.launcher.distribution.Distribution;
import dev.muster.launcher.options.AgentOptions;
import dev.muster.launcher.os.Invocation;
import dev.muster.launcher.os.Signal;
import dev.muster.launcher.pod.SubmitGate;
import dev.muster.launcher.protocol.JobFailure;
import dev.muster.launcher.report.ReportJson;
import dev.muster.launcher.report.TerminationLog;
import dev.muster.launcher.service.AgentService;
import dev.muster.launcher.service.AgentService.Lifetime;
import dev.muster.launcher.tls.JobSecret;
import dev.muster.launcher.tls.ServiceKey;
import dev.muster.settings.RankVariables;
import dev.muster.settings.Settings.PortRange;
import java.net.InetAddress;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The main class of {@code muster agent}. It runs either the service of a host or the agent of one
 * job, such as the first process of a worker pod. Both exit with 0, whether or not their jobs
 * succeed.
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

  /**
   * A system property that is true in a worker that outlasts a lost launcher. Its agent then tells
   * the operator of that loss in a line on stdout, and exits with 143 on a signal.
   */
  public static final String IN_PLACE = "muster.inPlace";

  private Agent() {}

  public static void main(String[] arguments) throws InterruptedException {
    Invocation invocation = MainArguments.read(AgentProcess.NAME, arguments);
    try {
      if (AgentOptions.asksForHelp(invocation.arguments())) {
        System.out.print(AgentOptions.HELP);
      } else {
        AgentOptions options = AgentOptions.parse(invocation.arguments());
        if (options.service()) {
          runService(options, invocation.environment());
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
    Lifetime lifetime =
        Boolean.getBoolean(IN_PLACE) ? Lifetime.UNTIL_RELEASED : Lifetime.ONE_LAUNCHER;
    AgentService agent =
        new AgentService(
            lifetime,
            environment,
            JobSecret.read(options.secretFile()),
            HANDSHAKE_TIMEOUT,
            ServiceAgent.command());
    agent.onLauncherLost(
        (loss, variables) -> {
          AgentProcess.log(loss);
          System.out.println(
              ReportJson.launcherLost(variables.getOrDefault(Attempt.NUMBER_VARIABLE, "")));
        });
    announce(agent.listen(options.address().orElse(null), options.ports()));
    Optional<String> loss = agent.serve();
    Optional<SubmitGate> gate = SubmitGate.of(environment);
    if (gate.isPresent()) {
      gate.get().awaitRelease();
    }
    loss.map(text -> JobFailure.ofJob(new Diagnosis(JobFailure.MPIEXEC_LOST, text, ""), 0))
        .ifPresent(new TerminationLog(System.getProperty(TERMINATION_LOG, ""), "")::write);
    // Kueue takes back the quota of a pod that has succeeded, though this one is to be replaced.
    if (lifetime == Lifetime.UNTIL_RELEASED && agent.wasSignalled()) {
      System.exit(128 + Signal.TERM.number());
    }
  }

  private static void runService(AgentOptions options, Map<String, String> environment) {
    JobSecret key = ServiceKey.read(options.secretFile());
    ServiceKey.checkPermissions(options.secretFile())
        .ifPresent(
            exposed -> {
              throw new DiagnosedException(exposed);
            });
    runService(Lifetime.HOST, environment, key, options.address().orElse(null), options.ports());
  }

  /** Runs the agent service until a signal ends it. */
  static void runService(
      Lifetime lifetime,
      Map<String, String> environment,
      JobSecret key,
      @Nullable InetAddress address,
      PortRange ports) {
    AgentService service =
        new AgentService(
            lifetime,
            Distribution.running().onPath(environment),
            key,
            HANDSHAKE_TIMEOUT,
            ServiceAgent.command());
    service.onLauncherLost((loss, _) -> AgentProcess.log(loss));
    String endpoint = service.listen(address, ports);
    AgentProcess.log(
        "Whoever has the key can run programs here as " + System.getProperty("user.name") + ".");
    announce(endpoint);
    service.serve();
  }

  private static void announce(String endpoint) {
    System.out.println("listening on " + endpoint);
  }
}
