package dev.muster.collective.call;

import dev.muster.check.Arguments;
import dev.muster.collective.BlockLayout;
import dev.muster.collective.schedule.Schedule;
import dev.muster.datatype.Type;
import dev.muster.datatype.TypeConstructors;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.memory.Memory;
import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One buffer argument of a collective, with the count and the place of the block for each rank. It
 * is checked only in the ranks where the call uses it.
 */
public interface CollectiveBuffer {
  /** Which of a call's two buffers it is. */
  enum Role {
    SEND("send"),
    RECEIVE("recv");

    private final String prefix;

    Role(String prefix) {
      this.prefix = prefix;
    }

    private long base() {
      return this == SEND ? Schedule.INPUT : Schedule.OUTPUT;
    }

    private Memory access(@Nullable Memory buffer, long count, Type type) {
      return this == SEND
          ? Arguments.source(buffer, count, type)
          : Arguments.target(buffer, count, type);
    }
  }

  /**
   * A buffer that has passed its checks: its elements as packed bytes, and where its blocks lie in
   * them.
   */
  record Checked(Memory memory, BlockLayout blocks, Type type) {}

  /** Checks the buffer for this many blocks. */
  Checked check(Role role, int blocks);

  /** Blocks of {@code count} elements each, one after the other. */
  static CollectiveBuffer even(@Nullable Memory buffer, long count, Type type) {
    return (role, blocks) -> {
      try {
        Memory memory = role.access(buffer, Arguments.forEach(count, blocks), type);
        return new Checked(
            memory, BlockLayout.even(role.base(), blocks, count * type.bytes()), type);
      } catch (CallException e) {
        if (blocks > 1 && count > 0 && e.errorClass() == ErrorClass.COUNT) {
          throw new CallException(
              ErrorClass.COUNT,
              "with " + count + " for each of " + blocks + " ranks, " + e.getMessage());
        }
        throw e;
      }
    };
  }

  /** Blocks with a count and a displacement each, both in elements. */
  static CollectiveBuffer varying(
      @Nullable Memory buffer, int @Nullable [] counts, int @Nullable [] displacements, Type type) {
    return (role, blocks) ->
        varying(
                buffer,
                Arguments.naturals(ErrorClass.COUNT, role.prefix + "count", counts, blocks),
                Arguments.naturals(ErrorClass.ARG, "displs", displacements, blocks),
                type)
            .check(role, blocks);
  }

  /**
   * As above, with entries that are known not to be negative. Its one check overwrites the arrays.
   */
  static CollectiveBuffer varying(
      @Nullable Memory buffer, long[] lengths, long[] offsets, Type type) {
    return (role, blocks) -> {
      long elements = 0;
      for (int i = 0; i < blocks; i++) {
        offsets[i] = lengths[i] == 0 ? 0 : offsets[i];
        elements = Math.max(elements, offsets[i] + lengths[i]);
        offsets[i] *= type.bytes();
        lengths[i] *= type.bytes();
      }
      Memory memory = role.access(buffer, elements, type);
      return new Checked(memory, BlockLayout.at(role.base(), offsets, lengths), type);
    };
  }

  /** Blocks with a count each, one after the other. */
  static CollectiveBuffer consecutive(Memory buffer, int[] counts, Type type) {
    return varying(buffer, counts, displacements(counts), type);
  }

  /** Where each block begins, if each follows the one before it. */
  static int[] displacements(int[] counts) {
    int[] starts = new int[counts.length];
    for (int i = 1; i < counts.length; i++) {
      starts[i] = starts[i - 1] + counts[i - 1];
    }
    return starts;
  }

  /** Blocks with a count, a displacement in bytes and a datatype each. */
  static CollectiveBuffer typed(
      @Nullable Memory buffer,
      int @Nullable [] counts,
      int @Nullable [] displacements,
      Type[] types) {
    return (role, blocks) ->
        typed(
                buffer,
                Arguments.naturals(ErrorClass.COUNT, role.prefix + "count", counts, blocks),
                Arguments.naturals(ErrorClass.ARG, "displs", displacements, blocks),
                types)
            .check(role, blocks);
  }

  /**
   * As above, with entries that are known not to be negative. Its one check overwrites the arrays.
   */
  static CollectiveBuffer typed(
      @Nullable Memory buffer, long[] lengths, long[] offsets, Type[] types) {
    return (role, blocks) -> {
      Arguments.length(role.prefix + "types", types.length, blocks);
      Type all =
          TypeConstructors.committedStruct(lengths.clone(), offsets, Arrays.copyOf(types, blocks));
      Arrays.setAll(lengths, i -> lengths[i] * types[i].bytes());
      Memory memory = role.access(buffer, all.bytes() == 0 ? 0 : 1, all);
      return new Checked(memory, BlockLayout.packed(role.base(), lengths), all);
    };
  }

  /** A buffer whose arguments are not even read, unless this rank uses it. */
  static CollectiveBuffer lazy(Supplier<CollectiveBuffer> buffer) {
    return (role, blocks) -> buffer.get().check(role, blocks);
  }
}
