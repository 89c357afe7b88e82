package dev.muster.profile;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.muster.communicator.Communicator;
import dev.muster.datatype.Primitive;
import dev.muster.diagnosis.CallSiteLocator;
import dev.muster.engine.Engine;
import dev.muster.memory.Memory;
import dev.muster.pointtopoint.PointToPoint;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/**
 * A sampling profiler: a thread that notes, every few milliseconds, which MPI call the rank's main
 * thread is in. So the calls themselves need no code for profiling.
 */
public final class Profiler {
  private static final long PAUSE_NANOS = 2_000_000;

  private final Map<String, Long> nanosByCall = new TreeMap<>();
  private final Thread sampler;
  private volatile boolean stopped;

  public Profiler(CallSiteLocator locator, Engine engine) {
    Thread main = Thread.currentThread();
    sampler =
        Thread.ofPlatform()
            .daemon()
            .name("muster-profile")
            .start(() -> sample(() -> locator.call(main, engine.mayBeEntered())));
  }

  private void sample(Supplier<String> currentCall) {
    // Uneven pauses cannot fall into step with the program's own loop.
    SplittableRandom random = new SplittableRandom();
    for (long last = System.nanoTime(); !stopped; ) {
      LockSupport.parkNanos(random.nextLong(2 * PAUSE_NANOS));
      String call = currentCall.get();
      long now = System.nanoTime();
      nanosByCall.merge(stopped ? "" : call, now - last, Long::sum);
      last = now;
    }
  }

  public Profile stop(String host, List<Profile.Flow> flows) {
    stopped = true;
    try {
      sampler.join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return new Profile(host, nanosByCall, flows);
  }

  /**
   * Gathers the profiles, and returns the report on rank 0 and an empty string elsewhere. It is
   * collective, and must follow the barrier of Finalize, so that no other call can match its
   * messages.
   */
  public static String report(Communicator world, Profile profile) {
    byte[] own = profile.encode().getBytes(UTF_8);
    PointToPoint internal = world.pointToPoint().internal();
    if (world.rank() != 0) {
      internal.send(Memory.wrap(own), own.length, Primitive.BYTE, 0, 0, true);
      return "";
    }
    List<Profile> all = new ArrayList<>(List.of(Profile.decode(new String(own, UTF_8))));
    for (int rank = 1; rank < world.size(); rank++) {
      byte[] theirs = internal.probe(rank, 0, (_, _, bytes) -> new byte[(int) bytes]);
      internal.receive(
          Memory.wrap(theirs), theirs.length, Primitive.BYTE, rank, 0, (_, _, _) -> true);
      all.add(Profile.decode(new String(theirs, UTF_8)));
    }
    return ProfileReport.of(all);
  }
}
