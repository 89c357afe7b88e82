package dev.muster.io;

import dev.muster.datatype.Type;
import dev.muster.datatype.packing.PackedData;
import dev.muster.datatype.packing.Packing;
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
  CheckedAccess check(AccessMode mode, FileView view, FileConventions conventions) {
    mode.require(writes);
    if (pointer != Pointer.SHARED) {
      mode.requireRandomAccess();
    }
    Type datatype = type.get();
    Memory memory = buffer.get();
    Memory packed =
        writes
            ? PackedData.forReading("buffer", memory, count, datatype)
            : PackedData.forWriting("buffer", memory, count, datatype);
    Type stored = view.datarep().stored(datatype);
    long bytes = Packing.bytes(count, stored);
    if (bytes % view.etypeBytes() != 0) {
      throw new CallException(
          conventions.badLayout,
          "count %d of %s is %d bytes, which is no whole number of the view's etypes of %d"
              .formatted(count, datatype, bytes, view.etypeBytes()));
    }
    ProgramData data =
        new ProgramData(memory == null ? Memory.NONE : memory, packed, count, datatype, stored);
    if (bytes != data.bytes() && !view.datarep().converts(writes)) {
      throw new CallException(
          ErrorClass.CONVERSION,
          "datarep %s has no %s conversion function, but gives datatype %s another size"
              .formatted(view.datarep().name(), writes ? "write" : "read", datatype));
    }
    CheckedAccess checked = new CheckedAccess(writes, view, 0, bytes, packed, data).at(offset);
    checked.checkValues();
    return checked;
  }
}
