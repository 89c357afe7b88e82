package dev.muster.operator.decide;

import static dev.muster.operator.decide.SimulatedJob.LAUNCHER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.operator.state.JobPod;
import dev.muster.plan.Role;
import dev.muster.pods.LauncherInstruction;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;

/**
 * The kubelets, the launcher and the agents of a job that restarts in place. It knows where ranks
 * really run, also on nodes that the cluster does not hear from, and fails if two attempts overlap.
 */
final class SimulatedRuntime {
  private static final int LEASE = 20;
  private static final int NOT_READY = 50;
  private static final int OUT_OF_SERVICE = 350;

  /** The attempts whose ranks have started, in their order. */
  final List<Integer> ran = new ArrayList<>();

  /** The workers of the last attempt, by their uids. */
  Map<String, String> hosts = Map.of();

  private final SimulatedJob job;
  private final Random random;

  /** When the node of each pod stopped reporting, and the pods whose processes are dead. */
  private final Map<String, Instant> silentSince = new HashMap<>();

  private final Set<String> dead = new HashSet<>();
  private String launcher = "";
  private int attempt;
  private boolean runs;

  /** Whether the launcher has died, so that the ranks run until their leases are over. */
  private boolean agentsWait;

  private Instant ranksGoneAt = Instant.MIN;

  /** How the attempt will have ended at {@link #ranksGoneAt}, once it is being stopped. */
  private Runnable ending;

  SimulatedRuntime(SimulatedJob job, Random random) {
    this.job = job;
    this.random = random;
  }

  /** Whether ranks run undisturbed, in pods that all report to the cluster. */
  boolean isCalm() {
    return runs
        && ending == null
        && job.deleting().isEmpty()
        && job.pods.keySet().stream().map(job::uid).noneMatch(silentSince::containsKey)
        && hosts.entrySet().stream().allMatch(host -> isAlive(host.getValue(), host.getKey()));
  }

  void crash() {
    end(2, () -> job.endAttempt(3, "RankFailed", hosts.values().iterator().next()));
  }

  void complete() {
    end(0, () -> job.exit(LAUNCHER, 0, "Completed", null));
  }

  void killLauncher() {
    job.exit(LAUNCHER, 137, "OOMKilled", null);
    dead.add(job.uid(LAUNCHER));
  }

  /** Cuts a pod's node off from the control plane, or also from all else. */
  void silence(String pod, boolean dies) {
    if (new JobPod(job.pods.get(pod), roleOf(pod)).running()) {
      silentSince.putIfAbsent(job.uid(pod), job.now);
      if (dies) {
        dead.add(job.uid(pod));
      }
    }
  }

  void step() {
    List.copyOf(job.pods.keySet()).forEach(this::runKubelet);
    if (runs) {
      superviseAttempt();
    }
    LauncherInstruction instruction = job.instruction();
    if (instruction != null && hearsInstructions() && random.nextBoolean()) {
      obey(instruction);
    }
  }

  private void runKubelet(String name) {
    JobPod pod = new JobPod(job.pods.get(name), roleOf(name));
    String uid = job.uid(name);
    Instant silent = silentSince.get(uid);
    if (silent != null) {
      if (hasPassed(silent, OUT_OF_SERVICE)) {
        job.addDisruption(name, "DeletionByPodGC");
        job.finishDeletion(name);
        silentSince.remove(uid);
      } else if (hasPassed(silent, OUT_OF_SERVICE - LEASE - 10)) {
        dead.add(uid); // An administrator switches the node off before marking it.
      } else if (hasPassed(silent, NOT_READY) && !pod.unreachable()) {
        job.cutOff(name);
      }
    } else if (pod.deleting() && !pod.failed() && !(runs && isPartOfAttempt(uid))) {
      if (pod.running()) {
        job.exit(name, 143, "Error", null);
      }
      job.finishDeletion(name);
    } else if (!pod.deleting() && !pod.scheduled() && random.nextBoolean()) {
      job.start(name);
      if (name.equals(LAUNCHER)) {
        job.log = Optional.empty();
      } else {
        job.agentLogs.remove(name);
      }
    }
  }

  private void superviseAttempt() {
    if (dead.contains(launcher)) {
      if (ending != null && !agentsWait) {
        ending = null;
      }
      agentsWait = true;
      String line = "{\"version\":1,\"reason\":\"MpiexecLost\",\"attempt\":" + attempt + "}";
      end(LEASE, () -> hosts.values().forEach(host -> job.agentLogs.put(host, line)));
    } else if (job.deleting().contains(LAUNCHER) && !silentSince.containsKey(launcher)) {
      end(5, () -> job.endAttempt(143, "Interrupted", ""));
    }
    hosts.forEach(
        (uid, name) -> {
          if (!isAlive(name, uid)) {
            end(LEASE, () -> job.endAttempt(1, "AgentLost", name));
          } else if (job.deleting().contains(name) && !silentSince.containsKey(uid)) {
            end(5, () -> job.endAttempt(1, "AgentLost", name));
          }
        });
    if (ending != null && !job.now.isBefore(ranksGoneAt)) {
      if (agentsWait || !silentSince.containsKey(launcher)) {
        ending.run();
      }
      runs = false;
      ending = null;
    }
  }

  private void obey(LauncherInstruction instruction) {
    boolean isNew = !launcher.equals(job.uid(LAUNCHER)) || instruction.attempt() > attempt;
    if (instruction.verb() == LauncherInstruction.Verb.RUN && isNew) {
      assertThat(runs).as("attempt %d runs as %s", attempt, instruction).isFalse();
      launcher = job.uid(LAUNCHER);
      attempt = instruction.attempt();
      hosts = new TreeMap<>();
      job.hosts()
          .forEach(name -> hosts.put(job.pods.containsKey(name) ? job.uid(name) : name, name));
      ran.add(attempt);
      runs = true;
      agentsWait = false;
      job.log("{'kind':'AttemptStarted','attempt':" + attempt + "}");
    } else if (instruction.verb() != LauncherInstruction.Verb.RUN && isNew) {
      job.endAttempt(143, "", "");
    } else if (instruction.verb() != LauncherInstruction.Verb.RUN && runs) {
      end(random.nextInt(20), () -> job.endAttempt(143, "Interrupted", ""));
    }
  }

  private void end(int seconds, Runnable how) {
    if (runs && ending == null) {
      ranksGoneAt = job.now.plusSeconds(seconds);
      ending = how;
    }
  }

  private boolean hearsInstructions() {
    JobPod pod = new JobPod(job.pods.get(LAUNCHER), Role.LAUNCHER);
    return pod.running()
        && !pod.deleting()
        && !silentSince.containsKey(job.uid(LAUNCHER))
        && !dead.contains(job.uid(LAUNCHER));
  }

  private boolean isPartOfAttempt(String uid) {
    return !dead.contains(uid) && (uid.equals(launcher) || hosts.containsKey(uid));
  }

  private boolean isAlive(String name, String uid) {
    return job.pods.containsKey(name) && job.uid(name).equals(uid) && !dead.contains(uid);
  }

  private boolean hasPassed(Instant time, int seconds) {
    return !job.now.isBefore(time.plusSeconds(seconds));
  }

  private static Role roleOf(String pod) {
    return pod.equals(LAUNCHER) ? Role.LAUNCHER : Role.WORKER;
  }
}
