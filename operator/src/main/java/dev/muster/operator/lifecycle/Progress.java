package dev.muster.operator.lifecycle;

import static dev.muster.api.v1.JobCondition.STALLED;

import dev.muster.api.v1.JobWarning;
import dev.muster.api.v1.Network.Fabric;
import dev.muster.api.v1.Phase;
import dev.muster.plan.JobPlan;
import dev.muster.pods.WorkerPod;
import io.fabric8.kubernetes.api.model.ContainerStateTerminated;
import java.util.List;

/** Brings what an attempt's mpiexec says of fabrics, warnings and stalls into the status. */
final class Progress {
  /** How the reasons of the ranks' own warnings about verbs begin. */
  private static final String VERBS = "Verbs";

  private Progress() {}

  static void note(JobPlan plan, JobPods pods, Surroundings surroundings, Decision job) {
    JobPod launcher = pods.launcher().orElse(null);
    if (launcher == null) {
      return;
    }
    if (launcher.running() && job.phase == Phase.RUNNING) {
      surroundings.report(launcher.pod()).ifPresent(report -> noteRunning(report, job));
    }
    launcher
        .exit()
        .map(ContainerStateTerminated::getMessage)
        .map(RunReport::ofTermination)
        .ifPresent(last -> job.report = job.report.plus(last.fabrics(), last.warnings()));
    if (silentlyOnTcp(plan, pods, job.report)) {
      String message =
          "Ranks use tcp, though their workers have a network device or attachment: not all of"
              + " them found RDMA there. To learn why, set spec.network.fabrics to [shm, verbs]."
              + " If tcp is meant, set it to [shm, tcp].";
      job.report = job.report.plus(List.of(), List.of(new JobWarning(VERBS + "NotUsed", message)));
    }
  }

  private static void noteRunning(RunReport report, Decision job) {
    job.report = job.report.plus(report.fabrics(), report.warnings());
    report
        .stall()
        .ifPresentOrElse(
            where -> job.set(STALLED, true, "RanksWaiting", where),
            () -> job.clear(STALLED, "Resumed", "Messages move again."));
  }

  /** A rank that sees no adapter has no cause to warn. Only the spec shows that one was meant. */
  private static boolean silentlyOnTcp(JobPlan plan, JobPods pods, RunReport report) {
    return report.fabrics().contains(Fabric.TCP)
        && report.warnings().stream().noneMatch(warning -> warning.reason().startsWith(VERBS))
        && pods.workers().stream()
            .findFirst()
            .map(JobPod::pod)
            .filter(worker -> WorkerPod.hasRdmaResources(plan, worker))
            .filter(
                worker ->
                    WorkerPod.setting(worker, "MUSTER_FABRICS")
                        .filter(fabrics -> !"auto".equalsIgnoreCase(fabrics.getValue()))
                        .isEmpty())
            .isPresent();
  }
}
