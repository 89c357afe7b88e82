package dev.muster.operator.lifecycle;

import static dev.muster.operator.lifecycle.Scene.LAUNCHER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.api.v1.MPIJobStatus;
import dev.muster.api.v1.Phase;
import dev.muster.plan.Labels;
import dev.muster.pods.template.HostfileVolume;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The operator dies at random points: before it stores a status, or between two actions. */
class CrashTest {
  private static final int BACKOFF_LIMIT = 2;

  @Test
  void everyAttemptRunsOnceAndTheJobEndsAsItsProgramDid() {
    for (int seed = 0; seed < 100; seed++) {
      Random random = new Random(seed);
      int failures = random.nextInt(BACKOFF_LIMIT + 2);
      Scene scene = new Scene("{backoffLimit: " + BACKOFF_LIMIT + "}");
      List<Integer> ran = new ArrayList<>();
      for (int step = 0; step < 300; step++) {
        operateAndDie(scene, random);
        playKubelets(scene, random, ran, failures);
        scene.pass(random.nextInt(4));
        assertThat(scene.pods.values().stream().map(CrashTest::attempt).distinct())
            .hasSizeLessThan(2);
      }

      int attempts = Math.min(failures, BACKOFF_LIMIT) + 1;
      assertThat(ran)
          .as("seed %d", seed)
          .isEqualTo(IntStream.rangeClosed(1, attempts).boxed().toList());
      assertThat(scene.status)
          .as("seed %d", seed)
          .extracting(MPIJobStatus::phase, MPIJobStatus::restarts)
          .containsExactly(failures > BACKOFF_LIMIT ? Phase.FAILED : Phase.SUCCEEDED, attempts - 1);
      assertThat(scene.pods).containsOnlyKeys(LAUNCHER);
    }
  }

  private static void operateAndDie(Scene scene, Random random) {
    MPIJobStatus before = scene.status;
    List<Action> actions = scene.decide().actions();
    int writes = random.nextInt(actions.size() + 2);
    if (writes == 0) {
      scene.status = before;
    } else {
      actions.subList(0, writes - 1).forEach(scene::perform);
    }
  }

  /** The program fails the first few times that it runs. */
  private static void playKubelets(Scene scene, Random random, List<Integer> ran, int failures) {
    for (Pod pod : List.copyOf(scene.pods.values())) {
      String name = pod.getMetadata().getName();
      var containers = pod.getStatus().getContainerStatuses();
      if (random.nextBoolean()) {
        continue;
      }
      if (pod.isMarkedForDeletion()) {
        scene.finishDeletion(name);
      } else if (containers.isEmpty()) {
        scene.start(name);
      } else if (containers.getFirst().getState().getRunning() != null
          && pod.getMetadata().getAnnotations().containsKey(HostfileVolume.ANNOTATION)) {
        ran.add(attempt(pod));
        scene.exit(name, ran.size() <= failures ? 3 : 0, "Any", null);
      }
    }
  }

  private static int attempt(Pod pod) {
    return Integer.parseInt(pod.getMetadata().getLabels().get(Labels.ATTEMPT));
  }
}
