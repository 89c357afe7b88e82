package dev.muster.io;

import dev.muster.datatype.Type;
import dev.muster.datatype.TypeConstructors;
import dev.muster.datatype.layout.BlockConsumer;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.io.storage.AccessMode;

/** Checks the arguments of {@code MPI_File_set_view}. */
record ViewChecks(AccessMode mode, FileConventions conventions) {
  FileView view(long displacement, Type etype, Type filetype, Datarep datarep) {
    if (displacement < 0 || displacement > FileView.MAX_OFFSET) {
      throw new CallException(ErrorClass.ARG, "disp " + displacement + " is not 0 to 2^62");
    }
    TypeConstructors.checkUsable(etype);
    TypeConstructors.checkUsable(filetype);
    if (datarep == BuiltInDatarep.EXTERNAL32_OF_010 && !mode.has(AccessMode.RDONLY)) {
      throw new CallException(
          ErrorClass.UNSUPPORTED_DATAREP,
          "datarep muster-0.1.0-external32 is only for reading; open the file with MODE_RDONLY,"
              + " and write its data to a new file as external32");
    }
    Type unit = datarep.stored(etype);
    Type stored = datarep.stored(filetype);
    if (stored.bytes() > 0 && (unit.bytes() == 0 || stored.bytes() % unit.bytes() != 0)) {
      throw new CallException(
          conventions.badFiletype,
          "filetype " + filetype + " is no whole number of etype " + etype);
    }
    if (stored.bytes() > 0 && stored.extent() <= 0) {
      throw new CallException(
          conventions.badLayout, "filetype " + filetype + " has an extent that is not positive");
    }
    checkBlocks("filetype " + filetype, stored);
    if (conventions == FileConventions.MPICH) {
      checkBlocks("etype " + etype, unit);
    }
    return new FileView(displacement, Math.max(1, unit.bytes()), stored, datarep);
  }

  private void checkBlocks(String name, Type type) {
    if (type.trueLowerBound() < 0) {
      throw new CallException(conventions.badLayout, name + " has a negative displacement");
    }
    if (type.layout().isAscending(1)) {
      return;
    }
    if (!mode.has(AccessMode.RDONLY)) {
      throw new CallException(
          conventions.badLayout, name + " has blocks that overlap or are not in ascending order");
    }
    if (conventions == FileConventions.MPICH) {
      type.layout().locate(0, 0, type.bytes(), new OrderCheck(name));
    }
  }

  /** Refuses a block that begins before the one ahead of it. Blocks that touch count as one. */
  private static final class OrderCheck implements BlockConsumer {
    private final String name;
    private long start;
    private long end;

    OrderCheck(String name) {
      this.name = name;
    }

    @Override
    public void accept(long offset, long bytes, long stride, long count) {
      if (offset < start || (count > 1 && stride < 0)) {
        throw new CallException(
            FileConventions.MPICH.badLayout, name + " has blocks that are not in ascending order");
      }
      long last = offset + (count - 1) * stride;
      start = last == end ? start : last;
      end = last + bytes;
    }
  }
}
