package dev.muster.rank;

import dev.muster.bootstrap.fabrics.WarmUpFabrics;
import dev.muster.communicator.Communicator;
import dev.muster.context.CommunicatorContext;
import dev.muster.context.ContextIds;
import dev.muster.context.RankResources;
import dev.muster.engine.protocol.Protocol;
import dev.muster.fabric.Loopback;
import dev.muster.os.Libmuster;
import dev.muster.pointtopoint.BufferedSends;
import java.util.function.Supplier;

/**
 * Has a rank's message path compiled before Init returns. The JVM compiles each of its methods at
 * the fourth call, as lib/muster/compiler.commands says, so it is enough to make the common calls
 * of the kinds that the program names. Their messages go round a ring in this process, and then
 * through a socket if the rank has peers over tcp. No other rank sees them.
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

  /** These are for the methods that run once for each link. */
  private static final int FURTHER_LINKS = 4;

  /** Each round calls the methods of the tcp fabric dozens of times, and the rest is compiled. */
  private static final int TCP_ROUNDS = 4;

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

  /** Makes a binding's calls of the wanted kinds. */
  public interface CallsFactory {
    Calls create(ProgramCalls wanted, Communicator first, Communicator second);
  }

  private final RankResources resources;
  private final WarmUpFabrics fabrics;
  private final boolean isWanted;

  WarmUp(RankResources resources, WarmUpFabrics fabrics, boolean isWanted) {
    this.resources = resources;
    this.fabrics = fabrics;
    this.isWanted = isWanted;
  }

  /** Makes the calls, unless that would gain nothing or a tool would count them. */
  public void run(Supplier<ProgramCalls> program, CallsFactory binding) {
    boolean runs =
        isWanted
            && Libmuster.IS_LOADED
            && !resources.isChecked()
            && !resources.engine().get(Protocol::isObserved);
    ProgramCalls wanted = runs ? program.get() : ProgramCalls.ANY;
    runs &= !wanted.isEmpty();
    if (runs) {
      try (Calls calls = binding.create(wanted, echoing(), echoing())) {
        // This comes first, so that the agent has done its part by the time that Init returns.
        resources.engine().run(_ -> fabrics.prepareTcp());
        makeRounds(calls, fabrics.openShm(), ROUNDS, ROUNDS_OF_ALL_COUNTS);
        for (int link = 0; link < FURTHER_LINKS; link++) {
          makeRounds(calls, fabrics.openShm(), 1, 0);
        }
        Loopback tcp = fabrics.openTcp();
        if (tcp != null) {
          makeRounds(calls, tcp, TCP_ROUNDS, TCP_ROUNDS);
        }
      }
    }
    fabrics.announceReady();
    if (runs) {
      fabrics.awaitNeighbours();
    }
  }

  private Communicator echoing() {
    return Communicator.predefined(
        CommunicatorContext.echoing(resources, ContextIds.WARM_UP),
        new BufferedSends(resources.engine()));
  }

  private void makeRounds(Calls calls, Loopback loopback, int rounds, int ofAllCounts) {
    try (loopback) {
      resources
          .engine()
          .withLoopback(
              loopback.fabric(), loopback.link(), () -> makeRounds(calls, rounds, ofAllCounts));
    }
  }

  private static void makeRounds(Calls calls, int rounds, int ofAllCounts) {
    for (int round = 0; round < rounds; round++) {
      for (int i = 0; i < (round < ofAllCounts ? COUNTS.length : 1); i++) {
        calls.make(COUNTS[i]);
      }
    }
  }
}
