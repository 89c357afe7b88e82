package dev.muster.launcher;

import dev.muster.launcher.bootstrap.starter.AgentScript;
import dev.muster.launcher.distribution.Distribution;
import dev.muster.launcher.hosts.HostEntry;
import dev.muster.settings.Setting;
import dev.muster.settings.Settings;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.ArrayList;
import java.util.List;

/**
 * The first process of a Kubeflow launcher that runs ranks too. It starts a {@link PodService},
 * which ends with the container, and then is a {@link PodLauncher}.
 */
public final class PodLauncherWithAgent {
  private PodLauncherWithAgent() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    Distribution distribution = Distribution.running();
    List<String> agent = new ArrayList<>(List.of(distribution.java()));
    agent.addAll(AgentScript.javaOptions(distribution));
    agent.add(PodService.class.getName());
    agent.add(String.valueOf(HostEntry.DEFAULT_PORT));
    agent.add(Settings.value(System.getenv(), Setting.SECRET_FILE));
    new ProcessBuilder(agent)
        .redirectOutput(Redirect.DISCARD)
        .redirectError(Redirect.INHERIT)
        .start();
    PodLauncher.main(arguments);
  }
}
