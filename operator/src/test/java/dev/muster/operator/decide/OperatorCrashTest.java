package dev.muster.operator.decide;

import static dev.muster.operator.decide.SimulatedJob.LAUNCHER;
import static org.assertj.core.api.Assertions.assertThat;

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

/** The operator dies at random points: before it stores a status, or between two actions. */
@Tag("soak")
class OperatorCrashTest {
  private static final int SEEDS = Integer.getInteger("muster.test.seeds", 100);
  private static final int BACKOFF_LIMIT = 2;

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
