package dev.muster.io;

import dev.muster.datatype.Type;
import dev.muster.datatype.packing.PackedData;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.io.storage.AccessMode;
import dev.muster.memory.Memory;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A read or write, as a program asks for it.
 *
 * @param offset in etypes. It is used only with {@link Pointer#EXPLICIT}.
 * @param buffer is resolved during the call, as {@code type} is, so that every rank of a collective
 *     call learns if one is wrong
 */
public record AccessArguments(
    boolean writes,
    Pointer pointer,
    long offset,
    Supplier<@Nullable Memory> buffer,
    long count,
    Supplier<Type> type) {
  /** Which file pointer gives the position at which the access begins. */
  public enum Pointer {
    EXPLICIT,
    INDIVIDUAL,
    SHARED
  }

  /** Checks the call. Its position is final only if its offset is explicit. */
  CheckedAccess check(AccessMode mode, FileView view) {
    mode.require(writes);
    if (pointer != Pointer.SHARED) {
      mode.requireRandomAccess();
    }
    Type datatype = type.get();
    Memory data =
        writes
            ? PackedData.forReading("buffer", buffer.get(), count, datatype)
            : PackedData.forWriting("buffer", buffer.get(), count, datatype);
    Type stored = view.datarep().stored(datatype);
    long bytes = count * stored.bytes();
    if (bytes % view.etypeBytes() != 0) {
      throw new CallException(
          ErrorClass.TYPE,
          "count %d of %s is %d bytes, which is no whole number of the view's etypes of %d"
              .formatted(count, datatype, bytes, view.etypeBytes()));
    }
    CheckedAccess checked =
        new CheckedAccess(writes, view, 0, bytes, data, count * datatype.bytes(), stored)
            .at(offset);
    checked.checkValues();
    return checked;
  }
}
