package dev.muster.operator.decide;

import static dev.muster.operator.decide.SimulatedJob.LAUNCHER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.muster.api.v1.MPIJobStatus;
import dev.muster.api.v1.Phase;
import dev.muster.operator.decide.decision.Action;
import dev.muster.plan.Labels;
import dev.muster.pods.template.HostfileVolume;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The operator dies at random points: before it stores a status, or between two actions. */
@Tag("soak")
class OperatorCrashTest {
  private static final int SEEDS = Integer.getInteger("muster.test.seeds", 100);
  private static final int BACKOFF_LIMIT = 2;

  /** A job in place is followed through many more steps, so it gets fewer seeds. */
  private static final int IN_PLACE_SEEDS = 15 + SEEDS / 20;

  @Test
  void everyAttemptRunsOnceAndTheJobEndsAsItsProgramDid() {
    for (int seed = 0; seed < SEEDS; seed++) {
      Random random = new Random(seed);
      int failures = random.nextInt(BACKOFF_LIMIT + 2);
      SimulatedJob simulation = new SimulatedJob("{backoffLimit: " + BACKOFF_LIMIT + "}");
      List<Integer> ran = new ArrayList<>();
      for (int step = 0; step < 300; step++) {
        operateAndDie(simulation, random);
        simulateKubelets(simulation, random, ran, failures);
        simulation.pass(random.nextInt(4));
        assertThat(simulation.pods.values().stream().map(OperatorCrashTest::attempt).distinct())
            .hasSizeLessThan(2);
      }

      int attempts = Math.min(failures, BACKOFF_LIMIT) + 1;
      assertThat(ran)
          .as("seed %d", seed)
          .isEqualTo(IntStream.rangeClosed(1, attempts).boxed().toList());
      assertThat(simulation.status)
          .as("seed %d", seed)
          .extracting(MPIJobStatus::phase, MPIJobStatus::restarts)
          .containsExactly(failures > BACKOFF_LIMIT ? Phase.FAILED : Phase.SUCCEEDED, attempts - 1);
      assertThat(simulation.pods).containsOnlyKeys(LAUNCHER);
    }
  }

  @Test
  void everyCrashInPlaceIsCountedOnceAndNoPodIsReplaced() {
    for (int seed = 0; seed < IN_PLACE_SEEDS; seed++) {
      Random random = new Random(seed);
      int failures = random.nextInt(BACKOFF_LIMIT + 2);
      SimulatedJob job =
          new SimulatedJob("{restartStrategy: InPlace, backoffLimit: " + BACKOFF_LIMIT + "}");
      SimulatedRuntime runtime = new SimulatedRuntime(job, random);
      for (int step = 0; step < 300; step++) {
        operateAndDie(job, random);
        runtime.step();
        if (runtime.isCalm() && runtime.ran.size() <= failures) {
          runtime.crash();
        } else if (runtime.isCalm()) {
          runtime.complete();
        }
        job.pass(random.nextInt(4));
      }

      int attempts = Math.min(failures, BACKOFF_LIMIT) + 1;
      assertThat(runtime.ran)
          .as("seed %d", seed)
          .isEqualTo(IntStream.rangeClosed(1, attempts).boxed().toList());
      assertThat(job.status)
          .as("seed %d", seed)
          .extracting(MPIJobStatus::phase, MPIJobStatus::restarts)
          .containsExactly(failures > BACKOFF_LIMIT ? Phase.FAILED : Phase.SUCCEEDED, attempts - 1);
      assertThat(runtime.hosts).containsOnlyKeys("uid-1", "uid-2");
      assertThat(job.pods).containsOnlyKeys(LAUNCHER);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"workers: 3", "workers: 3, minWorkers: 1"})
  void attemptsInPlaceNeverOverlapAndTheJobRecoversFromAnyLosses(String fields) {
    for (int seed = 0; seed < IN_PLACE_SEEDS; seed++) {
      Random random = new Random(seed);
      SimulatedJob job = new SimulatedJob("{restartStrategy: InPlace, backoffLimit: 99}", fields);
      SimulatedRuntime runtime = new SimulatedRuntime(job, random);
      int workers = 3;
      for (int step = 0; step < 3_000 && (step < 300 || !job.status.phase().finished()); step++) {
        operateAndDie(job, random);
        assertThatCode(runtime::step).as("seed %d", seed).doesNotThrowAnyException();
        if (step < 300 && fields.contains("minWorkers") && random.nextInt(40) == 0) {
          workers = 1 + random.nextInt(4);
          job.scale(workers);
        } else if (step < 300 && random.nextInt(15) == 0 && !job.pods.isEmpty()) {
          disturb(job, runtime, random);
        } else if (step >= 300 && runtime.isCalm() && runtime.hosts.size() == workers) {
          runtime.complete();
        }
        job.pass(random.nextInt(4));
      }
      assertThat(job.status.phase()).as("seed %d: %s", seed, job.status).isEqualTo(Phase.SUCCEEDED);
      assertThat(runtime.ran).as("seed %d", seed).isSorted().doesNotHaveDuplicates();
    }
  }

  private static void disturb(SimulatedJob job, SimulatedRuntime runtime, Random random) {
    String name = List.copyOf(job.pods.keySet()).get(random.nextInt(job.pods.size()));
    if (job.deleting().contains(name)) {
      return;
    }
    switch (random.nextInt(6)) {
      case 0 -> runtime.crash();
      case 1 -> job.evict(name, "EvictionByEvictionAPI");
      case 2 -> job.delete(name, 30);
      case 3 -> runtime.silence(name, /* dies= */ true);
      case 4 -> runtime.silence(name, /* dies= */ false);
      default -> {
        if (runtime.isCalm()) {
          runtime.killLauncher();
        }
      }
    }
  }

  private static void operateAndDie(SimulatedJob simulation, Random random) {
    MPIJobStatus before = simulation.status;
    List<Action> actions = simulation.decide().actions();
    int writes = random.nextInt(actions.size() + 2);
    if (writes == 0) {
      simulation.status = before;
    } else {
      actions.subList(0, writes - 1).forEach(simulation::perform);
    }
  }

  /**
   * Starts, ends and removes pods at random. The program fails the first few times that it runs.
   */
  private static void simulateKubelets(
      SimulatedJob simulation, Random random, List<Integer> ran, int failures) {
    for (Pod pod : List.copyOf(simulation.pods.values())) {
      String name = pod.getMetadata().getName();
      var containers = pod.getStatus().getContainerStatuses();
      if (random.nextBoolean()) {
        continue;
      }
      if (pod.isMarkedForDeletion()) {
        simulation.finishDeletion(name);
      } else if (containers.isEmpty()) {
        simulation.start(name);
      } else if (containers.getFirst().getState().getRunning() != null
          && pod.getMetadata().getAnnotations().containsKey(HostfileVolume.ANNOTATION)) {
        ran.add(attempt(pod));
        simulation.exit(name, ran.size() <= failures ? 3 : 0, "Any", null);
      }
    }
  }

  private static int attempt(Pod pod) {
    return Integer.parseInt(pod.getMetadata().getLabels().get(Labels.ATTEMPT));
  }
}
