package dev.muster.abi.datatype;

import dev.muster.abi.argument.Buffers;
import dev.muster.abi.argument.IntegerPointer;
import dev.muster.datatype.packing.ExternalPacking;
import dev.muster.datatype.packing.Packing;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.memory.Memory;
import org.jspecify.annotations.Nullable;

/** The calls that pack and unpack data, in the host's representation or in external32. */
public final class PackCalls {
  private PackCalls() {}

  public static void pack(
      long in, long count, Datatype type, long out, long size, IntegerPointer position) {
    position.set(
        Packing.pack(Buffers.at(in), count, type.core, packed(out, size), position.get(0)));
  }

  public static void unpack(
      long in, long size, IntegerPointer position, long out, long count, Datatype type) {
    position.set(
        Packing.unpack(packed(in, size), position.get(0), Buffers.at(out), count, type.core));
  }

  public static void packSize(long count, Datatype type, IntegerPointer size) {
    size.setCount(Packing.bytes(count, type.core));
  }

  public static void packExternal(
      String datarep,
      long in,
      long count,
      Datatype type,
      long out,
      long size,
      IntegerPointer position) {
    position.set(
        ExternalPacking.pack(
            datarep, Buffers.at(in), count, type.core, packed(out, size), position.get(0)));
  }

  public static void unpackExternal(
      String datarep,
      long in,
      long size,
      IntegerPointer position,
      long out,
      long count,
      Datatype type) {
    position.set(
        ExternalPacking.unpack(
            datarep, packed(in, size), position.get(0), Buffers.at(out), count, type.core));
  }

  public static long packExternalSize(String datarep, long count, Datatype type) {
    return ExternalPacking.size(datarep, count, type.core);
  }

  private static @Nullable Memory packed(long buffer, long size) {
    if (size < 0) {
      throw new CallException(ErrorClass.ARG, "the packed buffer's size " + size + " is negative");
    }
    Memory memory = Buffers.at(buffer);
    return buffer == 0 ? null : memory.slice(0, Math.min(size, memory.size()));
  }
}
