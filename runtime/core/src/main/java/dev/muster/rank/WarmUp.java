package dev.muster.rank;

import dev.muster.communicator.Communicator;
import dev.muster.context.CommunicatorContext;
import dev.muster.context.ContextIds;
import dev.muster.context.RankResources;
import dev.muster.engine.protocol.Protocol;
import dev.muster.fabric.shm.ShmFabric;
import dev.muster.fabric.shm.ShmLoopback;
import dev.muster.os.Libmuster;
import dev.muster.pointtopoint.BufferedSends;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Has a rank's message path compiled before Init returns. The JVM compiles each of its methods at
 * the second call, as lib/muster/compiler.commands says, so it is enough to make the common calls.
 * Their messages go round a ring in this process, and no other rank sees them.
 */
public final class WarmUp {
  /**
   * The counts of four-byte elements that take each path: a slot, the pool, chunks, a rendezvous.
   */
  private static final int[] COUNTS = {1, 256, 8 << 10, 48 << 10};

  public static final int MAX_COUNT = COUNTS[COUNTS.length - 1];

  /** The largest count of which a message leaves without its receive. */
  public static final int MAX_EAGER_COUNT = COUNTS[COUNTS.length - 2];

  /** With no start-up cache, a method takes about a hundred calls to reach its final code. */
  private static final int ROUNDS = 52;

  private static final int ROUNDS_OF_ALL_COUNTS = 4;

  /** A neighbour that only opens sessions never says that it is ready. */
  private static final long MAX_WAIT_NANOS = 100_000_000;

  /**
   * A binding's common calls. It gets two {@linkplain CommunicatorContext#echoing echoing}
   * communicators of one context, and must make the same collectives on both. So a collective with
   * a root sends on one, and then receives that message on the other.
   */
  public interface Calls extends AutoCloseable {
    void make(int count);

    @Override
    void close();
  }

  private final RankResources resources;
  private final @Nullable ShmFabric shm;
  private final boolean isWanted;
  private final boolean singleCopies;

  WarmUp(RankResources resources, @Nullable ShmFabric shm, boolean isWanted, boolean singleCopies) {
    this.resources = resources;
    this.shm = shm;
    this.isWanted = isWanted;
    this.singleCopies = singleCopies;
  }

  /** Makes the calls, unless that would gain nothing or a tool would count them. */
  public void run(BiFunction<Communicator, Communicator, Calls> binding) {
    boolean runs =
        isWanted
            && Libmuster.IS_LOADED
            && !resources.isChecked()
            && !resources.engine().get(Protocol::isObserved);
    if (runs) {
      try (ShmLoopback loopback = new ShmLoopback(resources.peers().self(), singleCopies);
          Calls calls = binding.apply(echoing(), echoing())) {
        resources
            .engine()
            .withLoopback(loopback.fabric(), loopback.link(), () -> makeRounds(calls));
      }
    }
    if (shm != null) {
      shm.announceReady();
      if (runs) {
        awaitNeighbours(shm);
      }
    }
  }

  private Communicator echoing() {
    return Communicator.predefined(
        CommunicatorContext.echoing(resources, ContextIds.WARM_UP),
        new BufferedSends(resources.engine()));
  }

  private static void makeRounds(Calls calls) {
    for (int round = 0; round < ROUNDS; round++) {
      for (int i = 0; i < (round < ROUNDS_OF_ALL_COUNTS ? COUNTS.length : 1); i++) {
        calls.make(COUNTS[i]);
      }
    }
  }

  /** Otherwise the first message of the rank that finishes first would wait for the others. */
  @SuppressWarnings("ThreadPriorityCheck") // a yield only lends the CPU; nothing depends on it
  private static void awaitNeighbours(ShmFabric shm) {
    long start = System.nanoTime();
    while (!shm.arePeersReady() && System.nanoTime() - start < MAX_WAIT_NANOS) {
      Thread.yield();
    }
  }
}
