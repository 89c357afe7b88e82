package dev.muster.operator.decide.mpijob;

import static dev.muster.api.v1.JobCondition.RUNNING;

import dev.muster.operator.decide.decision.Action;
import dev.muster.operator.decide.decision.DecisionBuilder;
import dev.muster.operator.state.AttemptEnd;
import dev.muster.operator.state.ClusterQueries;
import dev.muster.operator.state.JobPod;
import dev.muster.operator.state.JobPods;
import dev.muster.operator.state.PodStatuses;
import dev.muster.operator.state.RunReport;
import dev.muster.operator.state.TerminationMessage;
import dev.muster.pods.LauncherInstruction;
import dev.muster.pods.template.HostfileVolume;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** What is known of the present attempt from the launcher of a job that restarts in place. */
record InPlaceLauncher(JobPod pod, ClusterQueries cluster, DecisionBuilder decision) {
  private static final Pattern HOST_NAME = Pattern.compile(" name=(\\S+)");

  /** The workers' logs cause no event. */
  private static final Duration LOG_POLL_INTERVAL = Duration.ofSeconds(5);

  private static final int LOGS_READ = 3;

  /**
   * The annotation that holds when the launcher's pod was last changed only for its kubelet to see.
   */
  private static final String TOUCHED_AT = "muster.dev/touched-at";

  private static final Duration TO_START = Duration.ofSeconds(3);

  /** A kubelet refreshes a pod's volumes this often by itself. */
  private static final Duration KUBELET_SYNC = Duration.ofSeconds(90);

  /** The workers in a launcher's hostfile. */
  static List<String> hosts(JobPod launcher) {
    String hostfile =
        launcher.pod().getMetadata().getAnnotations().getOrDefault(HostfileVolume.ANNOTATION, "");
    return HOST_NAME.matcher(hostfile).results().map(name -> name.group(1)).toList();
  }

  /** Whether it has been told to run this attempt. No rank of the attempt starts before that. */
  boolean hasAttempt() {
    return LauncherInstruction.of(pod.pod())
        .filter(instruction -> instruction.attempt() == decision.attempt())
        .isPresent();
  }

  void instruct(LauncherInstruction.Verb verb) {
    LauncherInstruction instruction = new LauncherInstruction(verb, decision.attempt());
    if (!LauncherInstruction.of(pod.pod()).equals(Optional.of(instruction))) {
      decision.addAction(
          new Action.AnnotatePod(pod.pod(), LauncherInstruction.ANNOTATION, instruction.text()));
    }
  }

  /**
   * Changes its pod again while it has not begun the attempt that it was told to run. A change
   * usually has the kubelet refresh the instruction's file at once, but nothing guarantees that.
   */
  void remind() {
    Instant told = decision.since(RUNNING);
    if (cluster
            .report(pod.pod())
            .filter(report -> report.attempt() > 0 && report.attempt() < decision.attempt())
            .isPresent()
        && decision.now().isBefore(told.plus(KUBELET_SYNC))
        && decision.reached(
            PodStatuses.timeIn(pod.pod(), TOUCHED_AT)
                .filter(told::isBefore)
                .orElse(told)
                .plus(TO_START))) {
      decision.addAction(new Action.AnnotatePod(pod.pod(), TOUCHED_AT, decision.now().toString()));
    }
  }

  /** Its report of this attempt's end. A launcher that has exited has its own status instead. */
  Optional<AttemptEnd> end() {
    return Optional.of(pod)
        .filter(JobPod::running)
        .flatMap(running -> cluster.report(running.pod()))
        .flatMap(RunReport::end)
        .filter(end -> end.attempt() == decision.attempt());
  }

  /**
   * The launcher and the workers of its hostfile. The attempt's end shows as the launcher's exit,
   * so the policies judge it as they do in any other job.
   */
  JobPods attemptPods(JobPods all) {
    JobPods pods = all.withWorkers(hosts(pod));
    return end().map(end -> pods.withLauncher(end.asExitOf(pod.pod()))).orElse(pods);
  }

  /**
   * Whether it is on a lost node, and a worker has lost it too. Until then the job may run well,
   * with only the control plane cut off from that node.
   */
  boolean isLost(JobPods all) {
    if (!pod.unreachable()) {
      return false;
    }
    decision.recheckAt(decision.now().plus(LOG_POLL_INTERVAL));
    return all.withWorkers(hosts(pod)).workers().stream()
        .filter(worker -> worker.running() && !worker.unreachable())
        .limit(LOGS_READ)
        .flatMap(worker -> cluster.lastLines(worker.pod()).stream())
        .flatMap(String::lines)
        .anyMatch(line -> TerminationMessage.isLossOfLauncher(line, decision.attempt()));
  }
}
