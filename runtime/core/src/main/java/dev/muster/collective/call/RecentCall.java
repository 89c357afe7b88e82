package dev.muster.collective.call;

import dev.muster.collective.schedule.CachedSchedule;
import dev.muster.collective.schedule.ScheduleExecution;
import dev.muster.context.CollectiveTag;
import dev.muster.datatype.Type;
import dev.muster.datatype.reduction.ReduceOp;
import dev.muster.memory.Memory;
import dev.muster.memory.RawMemory;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The arguments of a recent blocking collective, and its schedule once the program has made that
 * call twice. A caller {@linkplain RecentCalls#find finds} it, and tries to {@link #run} it. If
 * that fails, the call goes the usual way, and offers the schedule that it writes to {@link #keep}.
 */
public final class RecentCall {
  /** Stands for every call that is not recorded. It never runs, and keeps nothing. */
  public static final RecentCall UNRECORDED = new RecentCall(CollectiveTag.BARRIER, null);

  private static final int[] NO_NUMBERS = {};
  private static final long[] NO_ARRAYS = {};

  private final CollectiveTag kind;
  private final @Nullable RecentCalls owner;

  // RecentCalls compares and sets these.
  long sendCount;
  long count;
  @Nullable Type sendType;
  @Nullable Type type;
  @Nullable ReduceOp op;
  int root;
  boolean inPlace;
  boolean isRepeated;
  @Nullable RecentCall older;

  /** The counts and displacements of a call whose blocks vary, one array after the other. */
  private int[] numbers = NO_NUMBERS;

  /** Where those arrays were in the latest call. */
  private long[] arrays = NO_ARRAYS;

  private @Nullable CachedSchedule schedule;

  /** Whether the schedule of the call that is under way is wanted. */
  private boolean isWanted;

  /** The {@link #place}s of that call's buffers. References would outlast a call that fails. */
  private long input;

  private long output;

  RecentCall(CollectiveTag kind, @Nullable RecentCalls owner) {
    this.kind = kind;
    this.owner = owner;
  }

  /** Forgets the schedule, as the arguments are now others. */
  private void forget() {
    isRepeated = false;
    schedule = null;
  }

  /** Resets the record for another call. */
  void clear() {
    forget();
    numbers = NO_NUMBERS;
    arrays = NO_ARRAYS;
  }

  /** Adds an array of ints to the arguments, as the one with this index. All have one length. */
  public void addArray(int index, long address, int length) {
    if (owner == null) {
      return;
    }
    if (numbers.length < (index + 1) * length) {
      numbers = Arrays.copyOf(numbers, (index + 1) * length);
      arrays = Arrays.copyOf(arrays, index + 1);
    }
    arrays[index] = address;
    for (int i = 0; i < length; i++) {
      int value = RawMemory.getInt(address + (long) Integer.BYTES * i);
      if (numbers[index * length + i] != value) {
        numbers[index * length + i] = value;
        forget();
      }
    }
  }

  /**
   * Makes the call and returns true, if its schedule is known and suits the buffers. A buffer that
   * the call does not use may be any memory.
   */
  public boolean run(Memory input, Memory output) {
    CachedSchedule known = schedule;
    if (owner == null) {
      return false;
    }
    if (known != null && known.suits(input, output)) {
      owner.context.run(kind, known, input, output);
      if (owner.repeated != null) {
        owner.repeated.add(
            new RepeatedCall(owner.context, kind, known, input, output, arrays, numbers));
      }
      return true;
    }
    isWanted = isRepeated && (known == null || known.isOutdated());
    if (isWanted) {
      this.input = place(input);
      this.output = place(output);
    }
    return false;
  }

  /**
   * Keeps the schedule of a call that has passed its checks, if that uses the buffers as they came.
   */
  void keep(ScheduleExecution written, Memory checkedInput, Memory checkedOutput) {
    if (owner != null && isWanted) {
      if (isAsGiven(checkedInput, input) && isAsGiven(checkedOutput, output)) {
        schedule = CachedSchedule.of(written, owner.context, checkedInput, checkedOutput);
      }
      isWanted = false;
    }
  }

  @SuppressWarnings("ReferenceEquality")
  private static boolean isAsGiven(Memory checked, long given) {
    return checked == Memory.NONE || (checked.isFlat() && place(checked) == given);
  }

  /** Tells a flat memory from any other part of it, and from the call's other buffer. */
  private static long place(Memory memory) {
    return memory.isFlat()
        ? memory.locate(0, 0) ^ (long) System.identityHashCode(memory.array()) << Integer.SIZE
        : -1;
  }
}
