package dev.muster.launcher.bootstrap;

import dev.muster.launcher.bootstrap.batch.BatchScheduler;
import dev.muster.settings.RankVariables;
import java.util.Set;
import java.util.regex.Pattern;

/** The variables of mpiexec that are true only where it runs, so that ranks keep their agent's. */
final class HostSpecificVariables {

  private static final Set<String> OF_THE_LOGIN =
      Set.of(
          "HOSTNAME",
          "HOST",
          "DISPLAY",
          "SSH_AUTH_SOCK",
          "SSH_CLIENT",
          "SSH_CONNECTION",
          "SSH_TTY",
          "XDG_RUNTIME_DIR",
          "XDG_SESSION_ID",
          "KUBERNETES_SERVICE_HOST",
          RankVariables.SHM_SCOPE);

  private static final Set<String> OF_THE_USER = Set.of("HOME", "USER", "LOGNAME", "SHELL");

  private static final Pattern OF_THE_NODE =
      Pattern.compile(
          "SLURMD_.*|SLURM_(NODEID|PROCID|LOCALID|GTIDS|TASK_PID|JOB_GPUS|.*_ON_NODE|STEP.*"
              + "|TOPOLOGY_.*|CPU_BIND.*|SRUN_COMM_.*|LAUNCH_NODE_IPADDR)|PBS_(V?NODE|TASK)NUM");

  private HostSpecificVariables() {}

  static boolean contains(String name, BootstrapKind kind, boolean inBatchJob) {
    return OF_THE_LOGIN.contains(name)
        || (kind == BootstrapKind.SERVICE && OF_THE_USER.contains(name))
        || (inBatchJob
            && (BatchScheduler.PER_HOST_VARIABLES.contains(name)
                || OF_THE_NODE.matcher(name).matches()));
  }
}
