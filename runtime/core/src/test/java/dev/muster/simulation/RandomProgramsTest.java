package dev.muster.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.communicator.Communicator;
import dev.muster.communicator.CommunicatorConstructors;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Correct programs of messages, collectives, windows and threads give what their models say. */
@Tag("soak")
class RandomProgramsTest {
  private static final int PHASES = 40;

  @Test
  void programOfOneThreadAgreesWithItsModel() {
    Seeds.forEach(300, seed -> run(seed, 1));
  }

  @Test
  @Tag("slow")
  void programOfSeveralThreadsAgreesWithItsModel() {
    Seeds.forEach(100, seed -> run(seed, 2 + (int) (seed % 3)));
  }

  @Test
  void seedRepeatsItsRunExactly() {
    assertThat(run(7, 3)).isEqualTo(run(7, 3)).isNotEqualTo(run(8, 3));
  }

  /** Returns a digest of which thread ran when. */
  private static long run(long seed, int threads) {
    SplittableRandom random = new SplittableRandom(seed);
    SimulatedJob job = new SimulatedJob(random.nextInt(2, threads > 1 ? 4 : 6), random);
    long[] programs = random.longs(threads).toArray();
    job.run(
        rank -> {
          if (threads > 1) {
            rank.engine.enableThreads(() -> true);
          }
          rank.bufferedSends.attach(Integer.MAX_VALUE, null);
          List<Communicator> comms =
              Stream.generate(() -> CommunicatorConstructors.dup(rank.world))
                  .limit(threads)
                  .toList();
          job.inParallel(
              "rank " + rank.world.rank() + " thread",
              threads,
              thread ->
                  phases(
                      new ProgramThread(rank, comms.get(thread), job, programs[thread]),
                      thread << 16));
        });
    assertThat(job.reports()).isEmpty();
    return job.scheduler.trace();
  }

  private static void phases(ProgramThread thread, int firstTag) {
    MessagePhases messages = new MessagePhases(thread, firstTag);
    boolean usesWindows = thread.agreed.nextInt(3) == 0;
    WindowPhases window = null;
    for (int phase = 0; phase < PHASES; phase++) {
      int choice = thread.agreedChoice(usesWindows ? 20 : 12);
      if (choice < 5) {
        messages.runOne();
      } else if (choice < 12) {
        new CollectivePhases(thread).runOne();
      } else if (window == null) {
        window = new WindowPhases(thread);
      } else if (choice == 12) {
        window.free();
        window = null;
      } else {
        window.runOne();
      }
      thread.pause();
    }
    if (window != null) {
      window.free();
    }
    thread.completeAll();
  }
}
