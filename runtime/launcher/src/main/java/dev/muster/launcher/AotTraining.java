package dev.muster.launcher;

import dev.muster.launcher.os.Invocation;
import dev.muster.launcher.os.KernelRandom;
import dev.muster.launcher.service.AgentService;
import dev.muster.launcher.tls.JobSecret;
import dev.muster.settings.Setting;
import dev.muster.settings.Settings;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * An mpiexec for the JVM to record. Unlike the real one, it exits in the way that lets the JVM
 * write its record. With the property {@code muster.trainAgent} it then serves a job as an agent on
 * another host would, and keeps that job's secret in the working directory.
 */
public final class AotTraining {
  private AotTraining() {}

  public static void main(String[] arguments) throws InterruptedException, IOException {
    Invocation invocation = MainArguments.read("mpiexec", arguments);
    int code = Mpiexec.run(invocation.arguments(), invocation.environment());
    if (code == 0 && Boolean.getBoolean("muster.trainAgent")) {
      // A main class that the cache lacks would make the JVM read the jar's index.
      var _ =
          List.of(
              SshAgent.class,
              Agent.class,
              PodLauncher.class,
              PodLauncherWithAgent.class,
              PodService.class,
              Rsh.class);
      code = runOnOwnAgent(invocation.environment());
    }
    // Any other exit would add the classes of a logger to the record.
    Runtime.getRuntime().halt(code);
  }

  private static int runOnOwnAgent(Map<String, String> environment)
      throws InterruptedException, IOException {
    String secret = Files.writeString(Path.of("secret"), KernelRandom.uniqueName()).toString();
    AgentService agent =
        new AgentService(
            AgentService.Lifetime.ONE_LAUNCHER,
            environment,
            JobSecret.read(secret),
            Duration.ofMinutes(2),
            ServiceAgent.command());
    String endpoint = agent.listen(InetAddress.getLoopbackAddress(), Settings.ports(environment));
    String port = endpoint.substring(endpoint.lastIndexOf(':') + 1);
    Files.writeString(Path.of("hostfile"), "127.0.0.1 port=" + port + "\n");
    Thread serving = Thread.ofPlatform().daemon().start(agent::serve);
    Map<String, String> withSecret = new HashMap<>(environment);
    withSecret.put(Setting.SECRET_FILE.variable(), secret);
    int code = Mpiexec.run(List.of("-f", "hostfile", "java", "-version"), withSecret);
    if (code == 0) {
      serving.join();
    }
    return code;
  }
}
