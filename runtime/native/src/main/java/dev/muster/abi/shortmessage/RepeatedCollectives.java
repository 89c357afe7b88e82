package dev.muster.abi.shortmessage;

import static dev.muster.abi.constant.Constants.MPI_SUCCESS;
import static java.util.Objects.requireNonNull;

import dev.muster.abi.communicator.Comm;
import dev.muster.abi.errhandler.Errors;
import dev.muster.collective.call.RecentCalls;
import dev.muster.collective.call.RepeatedCall;
import dev.muster.collective.schedule.NativeSteps;
import dev.muster.diagnosis.CallException;
import dev.muster.engine.Engine;
import dev.muster.memory.Memory;
import dev.muster.memory.RawMemory;
import java.lang.foreign.Arena;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Records collectives for repeated_collectives.c, and finishes those that C has begun. Each is a
 * {@code struct recording}.
 */
public final class RepeatedCollectives {
  private static final int RECORDINGS = 61;
  private static final int MAX_NUMBERS = 64;

  private static final int INDEX = 0;
  public static final int FUNCTION = 8;
  private static final int WORDS = 16;
  public static final int FRAME = 24;
  private static final int STEP_COUNT = 96;
  private static final int STOPPED_AT = 104;
  private static final int CALLS = 112;
  private static final int TAG_STEP = 120;
  private static final int ARRAY_COUNT = 128;
  private static final int ARRAY_BYTES = 136;
  private static final int ARRAYS = 144;
  private static final int NUMBERS = 176;
  private static final int STEPS = NUMBERS + MAX_NUMBERS * Integer.BYTES;

  /** The size of the part that Java uses. */
  public static final int BYTES = STEPS + NativeSteps.MAX_STEPS * NativeSteps.STEP_BYTES;

  /** Only one thread at a time may call MPI while C makes calls by itself. */
  private static final @Nullable RepeatedCall[] RECORDED = new RepeatedCall[RECORDINGS];

  private static final Memory SCRATCH =
      Memory.at(Arena.global().allocate(NativeSteps.SCRATCH_BYTES, 64).address());

  private final long recording;
  private final @Nullable RecentCalls recent;
  private final List<RepeatedCall> repeated = new ArrayList<>();

  /** Begins to watch the call of a recording, which the caller makes next. */
  public RepeatedCollectives(long recording) {
    this.recording = recording;
    this.recent = recentCalls(recording);
    RawMemory.setLong(recording + STEP_COUNT, NativeSteps.UNSUITABLE);
    if (recent != null) {
      recent.reportTo(repeated);
    }
  }

  /** The communicator is the last argument of every blocking collective. */
  private static int comm(long recording) {
    return Routes.handleAt(
        recording + FRAME + Long.BYTES * (RawMemory.getLong(recording + WORDS) - 1));
  }

  private static @Nullable RecentCalls recentCalls(long recording) {
    try {
      return Comm.HANDLES.get(comm(recording)).core().recentCalls();
    } catch (CallException invalid) {
      return null; // The call reports that.
    }
  }

  /** Stops watching, and completes the recording if the call has succeeded and C can repeat it. */
  public void finish(boolean succeeded) {
    if (recent != null) {
      recent.reportTo(null);
    }
    RepeatedCall call = succeeded && repeated.size() == 1 ? repeated.getFirst() : null;
    if (call != null
        && isArgument(call.input())
        && isArgument(call.output())
        && call.numbers().length <= MAX_NUMBERS) {
      try {
        write(call);
      } catch (CallException engineHasFailed) {
        // The next call reports that.
      }
    }
  }

  /**
   * Whether a buffer is one that the call does not use, or a pointer that the program has passed.
   */
  @SuppressWarnings("ReferenceEquality")
  private boolean isArgument(Memory buffer) {
    boolean found = buffer == Memory.NONE;
    for (int i = 0; i < RawMemory.getLong(recording + WORDS) && !found; i++) {
      found =
          buffer.pointer() >= 0
              && buffer.pointer() == RawMemory.getLong(recording + FRAME + (long) Long.BYTES * i);
    }
    return found;
  }

  private void write(RepeatedCall call) {
    RECORDED[(int) RawMemory.getLong(recording + INDEX)] = call;
    RawMemory.setLong(recording + CALLS, call.context().shareCount());
    RawMemory.setLong(recording + TAG_STEP, call.kind().of(2) - call.kind().of(0));
    long[] arrays = call.arrays();
    int[] numbers = call.numbers();
    RawMemory.setLong(recording + ARRAY_COUNT, arrays.length);
    RawMemory.setLong(
        recording + ARRAY_BYTES,
        (long) Integer.BYTES * numbers.length / Math.max(1, arrays.length));
    for (int i = 0; i < arrays.length; i++) {
      RawMemory.setLong(recording + ARRAYS + (long) Long.BYTES * i, arrays[i]);
    }
    for (int i = 0; i < numbers.length; i++) {
      RawMemory.setInt(recording + NUMBERS + (long) Integer.BYTES * i, numbers[i]);
    }
    Engine engine = call.context().resources().engine();
    engine.poll(); // Credit may have come back.
    int steps =
        engine.get(
            protocol ->
                call.schedule()
                    .writeForNativeCode(
                        new NativeSteps(protocol.nativePeers(), SCRATCH, recording + STEPS),
                        call.kind().of(0),
                        call.input(),
                        call.output()));
    RawMemory.setLong(recording + STEP_COUNT, steps);
  }

  /**
   * Finishes the call of a recording from the step at which C has stopped, and returns its code.
   */
  public static int resume(long recording) {
    RepeatedCall call = requireNonNull(RECORDED[(int) RawMemory.getLong(recording + INDEX)]);
    int step = (int) RawMemory.getLong(recording + STOPPED_AT);
    try {
      call.context()
          .resume(call.kind(), call.schedule(), step, SCRATCH, call.input(), call.output());
      return MPI_SUCCESS;
    } catch (CallException e) {
      return Errors.raise(e, Comm.forErrors(comm(recording)));
    }
  }

  /** Begins a recording as C does, for the warm-up. Its memory must be zero or such a recording. */
  public static void begin(long recording, int function, long... frame) {
    RawMemory.setLong(recording + FUNCTION, function);
    RawMemory.setLong(recording + WORDS, frame.length);
    for (int i = 0; i < frame.length; i++) {
      RawMemory.setLong(recording + FRAME + (long) Long.BYTES * i, frame[i]);
    }
  }

  public static boolean isComplete(long recording) {
    return RawMemory.getLong(recording + STEP_COUNT) != NativeSteps.UNSUITABLE;
  }
}
