package dev.muster.launcher.plan;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.launcher.options.MpiexecOptions;
import dev.muster.settings.RankVariables;
import java.util.Map;

/**
 * Refuses an mpiexec that is itself one of several ranks of an MPIJob. Its author has most likely
 * taken the job's command for the launcher's, and each rank would run a copy of the whole job.
 */
final class NestedJobCheck {
  private NestedJobCheck() {}

  static void check(MpiexecOptions options, Map<String, String> environment) {
    String ranks = environment.getOrDefault(RankVariables.PMI_SIZE, "1");
    if (environment.containsKey("MUSTER_ATTEMPT")
        && environment.containsKey(RankVariables.AGENT_FD)
        && !ranks.equals("1")
        && !options.hosts().localOnly()) {
      throw new DiagnosedException(
          "BadUsage",
          "This mpiexec runs inside a rank of an MPIJob, so each of its "
              + ranks
              + " ranks would start a job of its own.",
          "To run the command once, move it to the container \"launcher\" of spec.launcherTemplate. If each rank is meant to start a job, add -localonly.");
    }
  }
}
