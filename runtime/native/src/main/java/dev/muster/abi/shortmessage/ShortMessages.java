package dev.muster.abi.shortmessage;

import static dev.muster.abi.constant.Constants.MPI_ANY_SOURCE;
import static dev.muster.abi.constant.Constants.MPI_ANY_TAG;
import static dev.muster.abi.constant.Constants.MPI_REQUEST_NULL;

import dev.muster.abi.communicator.Comm;
import dev.muster.abi.constant.ProgramAbi;
import dev.muster.abi.constant.Translation;
import dev.muster.abi.process.Downcalls;
import dev.muster.abi.process.ThisRank;
import dev.muster.abi.request.Request;
import dev.muster.diagnosis.CallException;
import dev.muster.engine.Engine;
import dev.muster.engine.operation.Operation;
import dev.muster.engine.protocol.NativePeers;
import dev.muster.engine.protocol.Protocol;
import dev.muster.memory.Memory;
import dev.muster.memory.RawMemory;
import dev.muster.rank.Rank;
import java.lang.foreign.Arena;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Shares the engine with C, through the {@code struct muster_engine} of short_messages.h. Each call
 * into Java begins by taking over what C has left open, and ends by saying what C may do next.
 */
public final class ShortMessages {
  private static final int ENTERED = 8;
  private static final int ACCESS = 16;
  private static final int NEEDS_SETTLING = 24;
  private static final int POLLS = 32;
  private static final int IS_STANDARD_ABI = 40;
  private static final int ANY_SOURCE = 48;
  private static final int ANY_TAG = 56;
  private static final int NULL_REQUEST = 64;
  private static final int COMPLETED_REQUEST = 72;
  private static final int FIRST_REQUEST = 80;
  private static final int RECEIVES = 88;

  private static final int MAY_SEND = 1;
  private static final int MAY_SEND_AND_RECEIVE = 2;

  /** It is set once, while only one thread may call MPI. A later rank of the process has none. */
  private static @Nullable ShortMessages shared;

  private final long state;
  private final Engine engine;
  private final NativePeers peers;
  private final DeferredReceives receives;
  private final Consumer<Protocol> takeOver = this::takeOver;

  private ShortMessages(long state, Rank rank) {
    this.state = state;
    this.engine = rank.engine();
    this.peers = engine.get(Protocol::nativePeers);
    this.receives = new DeferredReceives(state + RECEIVES, rank.requests());
    set(IS_STANDARD_ABI, ProgramAbi.IS_STANDARD ? 1 : 0);
    set(
        ANY_SOURCE,
        ProgramAbi.IS_STANDARD ? Translation.RANK.toProgram(MPI_ANY_SOURCE) : MPI_ANY_SOURCE);
    set(ANY_TAG, ProgramAbi.IS_STANDARD ? Translation.TAG.toProgram(MPI_ANY_TAG) : MPI_ANY_TAG);
    set(NULL_REQUEST, Downcalls.handle(MPI_REQUEST_NULL));
    set(COMPLETED_REQUEST, Request.export(Operation.DONE, Comm.WORLD));
    set(FIRST_REQUEST, receives.firstHandle());
    set(POLLS, engine.shareWithNativeCode(state, takeOver));
  }

  /** Begins to share the engine, unless that has been done or something must see every call. */
  public static void start() {
    if (shared == null
        && !Memory.SANITIZED
        && !ThisRank.WORLD_MODEL.allowsConcurrentCalls()
        && !ThisRank.core().requests().areTracked()) {
      long ofC = Downcalls.engineState();
      long state =
          ofC != 0
              ? ofC
              : Arena.global().allocate(RECEIVES + DeferredReceives.BYTES, Long.BYTES).address();
      shared = new ShortMessages(state, ThisRank.core());
    }
  }

  public static void beforeCall() {
    ShortMessages present = shared;
    if (present != null && (present.receives.areAny() || present.get(NEEDS_SETTLING) != 0)) {
      present.enterAndTakeOver();
    }
  }

  public static void afterCall() {
    ShortMessages present = shared;
    if (present != null && present.engine.isFreeForNativeCode() && present.peers.maySend()) {
      present.set(ACCESS, present.peers.mayReceive() ? MAY_SEND_AND_RECEIVE : MAY_SEND);
    }
  }

  /**
   * Leaves a receive as C does, for the warm-up to have it taken over. It returns its handle, or
   * the null request if C could not have.
   */
  public static long deferForWarmUp(long route, long buffer, long bytes) {
    ShortMessages present = shared;
    if (present == null || RawMemory.getLong(route + Routes.PEER) == 0) {
      return Downcalls.handle(MPI_REQUEST_NULL);
    }
    present.set(NEEDS_SETTLING, 1);
    return present.receives.add(route, buffer, bytes);
  }

  private void enterAndTakeOver() {
    if (get(ENTERED) != 0) {
      return; // C is in a call too, as under a signal handler, so the engine refuses this one.
    }
    try {
      engine.run(takeOver);
    } catch (CallException engineHasFailed) {
      // The call that follows reports that.
    }
  }

  private void takeOver(Protocol protocol) {
    receives.post(protocol);
    if (get(NEEDS_SETTLING) != 0) {
      set(NEEDS_SETTLING, 0);
      peers.settle();
    }
  }

  private long get(int member) {
    return RawMemory.getLong(state + member);
  }

  private void set(int member, long value) {
    RawMemory.setLong(state + member, value);
  }
}
