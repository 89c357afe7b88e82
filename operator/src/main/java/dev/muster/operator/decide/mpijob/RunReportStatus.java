package dev.muster.operator.decide.mpijob;

import static dev.muster.api.v1.JobCondition.STALLED;

import dev.muster.api.v1.JobWarning;
import dev.muster.api.v1.Network.Fabric;
import dev.muster.api.v1.Phase;
import dev.muster.operator.decide.decision.DecisionBuilder;
import dev.muster.operator.state.ClusterQueries;
import dev.muster.operator.state.JobPod;
import dev.muster.operator.state.JobPods;
import dev.muster.operator.state.RunReport;
import dev.muster.plan.JobPlan;
import dev.muster.pods.WorkerPod;
import io.fabric8.kubernetes.api.model.ContainerStateTerminated;
import java.util.List;

/** Copies what mpiexec reports about fabrics, warnings and stalls into the job's status. */
final class RunReportStatus {
  /** How the reasons of the ranks' own warnings about verbs begin. */
  private static final String VERBS = "Verbs";

  private RunReportStatus() {}

  static void update(JobPlan plan, JobPods pods, ClusterQueries cluster, DecisionBuilder decision) {
    JobPod launcher = pods.launcher().orElse(null);
    if (launcher == null) {
      return;
    }
    if (launcher.running() && decision.phase() == Phase.RUNNING) {
      cluster
          .report(launcher.pod())
          .filter(report -> report.attempt() == 0 || report.attempt() == decision.attempt())
          .ifPresent(report -> updateFromRunningLauncher(report, decision));
    }
    launcher
        .exit()
        .map(ContainerStateTerminated::getMessage)
        .map(RunReport::ofTermination)
        .ifPresent(last -> decision.addToReport(last.fabrics(), last.warnings()));
    if (silentlyOnTcp(plan, pods, decision.report())) {
      String message =
          "Ranks use tcp, though their workers have a network device or attachment: not all of"
              + " them found RDMA there. To learn why, set spec.network.fabrics to [shm, verbs]."
              + " If tcp is meant, set it to [shm, tcp].";
      decision.addToReport(List.of(), List.of(new JobWarning(VERBS + "NotUsed", message)));
    }
  }

  private static void updateFromRunningLauncher(RunReport report, DecisionBuilder decision) {
    decision.addToReport(report.fabrics(), report.warnings());
    report
        .stall()
        .ifPresentOrElse(
            where -> decision.setCondition(STALLED, true, "RanksWaiting", where),
            () -> decision.clearCondition(STALLED, "Resumed", "Messages move again."));
  }

  /**
   * Whether ranks that were meant to use RDMA use tcp with no warning. A rank that sees no adapter
   * has no cause to warn, and only the spec shows that one was meant.
   */
  private static boolean silentlyOnTcp(JobPlan plan, JobPods pods, RunReport report) {
    return report.fabrics().contains(Fabric.TCP)
        && report.warnings().stream().noneMatch(warning -> warning.reason().startsWith(VERBS))
        && !pods.workers().isEmpty()
        && pods.workers().stream()
            .map(JobPod::pod)
            .allMatch(
                worker ->
                    WorkerPod.hasRdmaResources(plan, worker)
                        && WorkerPod.setting(worker, "MUSTER_FABRICS")
                            .filter(fabrics -> !"auto".equalsIgnoreCase(fabrics.getValue()))
                            .isEmpty());
  }
}
