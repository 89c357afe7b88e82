package dev.muster.launcher.bootstrap;

import dev.muster.launcher.bootstrap.batch.BatchScheduler;
import dev.muster.settings.RankVariables;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The variables of mpiexec that apply only to its own host. Ranks keep their agent's values for
 * them.
 */
final class HostSpecificVariables {

  private static final Set<String> LOGIN_VARIABLES =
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

  private static final Set<String> USER_VARIABLES = Set.of("HOME", "USER", "LOGNAME", "SHELL");

  private static final Pattern BATCH_NODE_VARIABLES =
      Pattern.compile(
          "SLURMD_.*|SLURM_(NODEID|PROCID|LOCALID|GTIDS|TASK_PID|JOB_GPUS|.*_ON_NODE|STEP.*"
              + "|TOPOLOGY_.*|CPU_BIND.*|SRUN_COMM_.*|LAUNCH_NODE_IPADDR)|PBS_(V?NODE|TASK)NUM");

  private HostSpecificVariables() {}

  static boolean contains(String name, BootstrapKind kind, boolean inBatchJob) {
    return LOGIN_VARIABLES.contains(name)
        || (kind == BootstrapKind.SERVICE && USER_VARIABLES.contains(name))
        || (inBatchJob
            && (BatchScheduler.PER_HOST_VARIABLES.contains(name)
                || BATCH_NODE_VARIABLES.matcher(name).matches()));
  }
}
