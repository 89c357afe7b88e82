package dev.muster.simulation;

import dev.muster.fabric.Doorbell;
import dev.muster.fabric.Fabric;
import dev.muster.fabric.FrameSink;
import dev.muster.fabric.InProcessLink;
import dev.muster.fabric.SingleJobRouter;
import dev.muster.memory.Cursor;
import dev.muster.memory.Memory;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/**
 * One rank's fabric, which does all that the interfaces allow: it cuts frames anywhere, holds them
 * back, ends them late, runs out of room, fails single copies, and wakes for no reason.
 */
final class SimulatedFabric extends SingleJobRouter implements Fabric, Doorbell {
  /** What all ranks' fabrics have alike in one run. */
  record Parameters(
      int eagerLimit,
      long credit,
      int room,
      int refusesOneIn,
      int maxFragment,
      boolean singleCopy) {
    static Parameters of(SplittableRandom random, int maxEagerLimit) {
      return new Parameters(
          maxEagerLimit >> random.nextInt(9),
          1 << random.nextInt(9, 20),
          1 << random.nextInt(8),
          1 << random.nextInt(1, 5),
          1 << random.nextInt(6, 13),
          random.nextBoolean());
    }
  }

  private interface Delivery {
    void to(FrameSink sink);
  }

  private final int rank;
  private final List<SimulatedFabric> all;
  private final Parameters parameters;
  private final SeededScheduler scheduler;
  private final SplittableRandom random;
  private final List<SimulatedLink> incoming = new ArrayList<>();
  private boolean rung;

  /** Whether a link has refused a frame that it had room for, so that nothing will ring for it. */
  private boolean refused;

  private Thread user;

  SimulatedFabric(
      int rank,
      List<SimulatedFabric> all,
      Parameters parameters,
      SeededScheduler scheduler,
      SplittableRandom random) {
    this.rank = rank;
    this.all = all;
    this.parameters = parameters;
    this.scheduler = scheduler;
    this.random = random;
  }

  /** Lets other threads run, none of which may use this fabric meanwhile. */
  private void step() {
    if (user != null) {
      throw new AssertionError(user.getName() + " is in the fabric already");
    }
    user = Thread.currentThread();
    scheduler.step();
    user = null;
  }

  @Override
  public boolean poll(FrameSink sink) {
    step();
    boolean moved = false;
    for (SimulatedLink link : incoming) {
      moved |= link.deliver(sink);
    }
    return moved;
  }

  @Override
  public boolean prepareToSleep() {
    step();
    refused = false;
    return incoming.stream().allMatch(link -> link.underWay.isEmpty());
  }

  @Override
  public void arm() {
    rung = false;
  }

  @Override
  public void sleep(long maxNanos) {
    scheduler.await(
        () -> rung || refused, random.nextInt(8) == 0 ? random.nextInt(100_000) : maxNanos);
  }

  @Override
  public void disarm() {}

  @Override
  public void ring() {
    rung = true;
  }

  @Override
  public List<Fabric> fabrics() {
    return List.of(this);
  }

  @Override
  public Doorbell doorbell() {
    return this;
  }

  @Override
  public Route route(int peer) {
    SimulatedLink link = new SimulatedLink(all.get(peer));
    all.get(peer).incoming.add(link);
    return new Route(link, parameters.credit);
  }

  @Override
  public void close() {}

  /** The frames from this rank to another. */
  private final class SimulatedLink implements InProcessLink {
    private final SimulatedFabric receiver;
    private final ArrayDeque<Delivery> underWay = new ArrayDeque<>();
    private boolean inFrame;
    private int heldForPolls;
    private Cursor target;

    SimulatedLink(SimulatedFabric receiver) {
      this.receiver = receiver;
    }

    boolean deliver(FrameSink sink) {
      if (underWay.isEmpty() || heldForPolls-- > 0) {
        return false;
      }
      heldForPolls = random.nextInt(4) == 0 ? random.nextInt(20) : 0;
      do {
        underWay.removeFirst().to(sink);
      } while (!underWay.isEmpty() && random.nextBoolean());
      ring(); // the sender's, which has room again
      return true;
    }

    private boolean hasRoom() {
      step();
      boolean refuses = random.nextInt(parameters.refusesOneIn) == 0;
      refused |= refuses;
      return underWay.size() < parameters.room && !refuses;
    }

    private void post(Delivery delivery) {
      underWay.addLast(delivery);
      receiver.ring();
    }

    @Override
    public boolean sendAtOnce(long word0, long word1, Memory payload, long offset, long length) {
      if (inFrame) {
        throw new AssertionError("another frame is half sent");
      }
      if (length > Math.min(parameters.eagerLimit, parameters.maxFragment) || !hasRoom()) {
        return false;
      }
      Memory bytes = Memory.wrap(new byte[(int) length]);
      Memory.copy(payload, offset, bytes, 0, length);
      post(sink -> sink.accept(rank, word0, word1, bytes, 0, (int) length));
      return true;
    }

    @Override
    public Outcome send(long word0, long word1, long word2, Cursor payload) {
      long length = payload.length();
      Outcome outcome = Outcome.BLOCKED;
      while (hasRoom()) {
        int size = (int) Math.min(payload.remaining(), random.nextInt(parameters.maxFragment) + 1);
        Memory bytes = Memory.wrap(new byte[size]);
        payload.read(bytes, 0, size);
        if (!inFrame && size == length && word2 == 0 && random.nextBoolean()) {
          post(sink -> sink.accept(rank, word0, word1, bytes, 0, size));
          return Outcome.SENT;
        }
        if (!inFrame) {
          post(sink -> target = sink.begin(rank, word0, word1, word2, length));
        }
        post(_ -> target.write(bytes, 0, size));
        inFrame = payload.remaining() > 0;
        if (!inFrame) {
          post(sink -> sink.end(rank));
          return Outcome.SENT;
        }
        outcome = Outcome.PARTLY_SENT;
      }
      return outcome;
    }

    @Override
    public int eagerLimit() {
      return parameters.eagerLimit;
    }

    @Override
    public boolean prefersSingleCopy() {
      return true;
    }

    @Override
    public boolean allowsSingleCopy(long length) {
      return parameters.singleCopy && length > parameters.eagerLimit;
    }

    @Override
    public boolean copyWorks() {
      return random.nextInt(6) != 0;
    }
  }
}
