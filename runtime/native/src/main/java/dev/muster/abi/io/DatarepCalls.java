package dev.muster.abi.io;

import static dev.muster.abi.constant.Constants.MPI_SUCCESS;
import static dev.muster.abi.constant.Constants.MPI_UNDEFINED;

import dev.muster.abi.argument.Pointers;
import dev.muster.abi.datatype.Datatype;
import dev.muster.abi.errhandler.Errors;
import dev.muster.abi.process.Downcalls;
import dev.muster.datatype.Type;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.io.DatarepConversion;
import dev.muster.io.DatarepRegistry;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** The call that registers a data representation, and the calls of its functions. */
public final class DatarepCalls {
  static final DatarepRegistry REGISTRY = new DatarepRegistry();

  private DatarepCalls() {}

  /** A conversion may take its count as an int or an MPI_Count, since both are one register. */
  public static void registerDatarep(String name, long read, long write, long extent, long state) {
    Pointers.checked(extent, "dtype_file_extent_fn");
    REGISTRY.register(
        name,
        conversion(read, state),
        conversion(write, state),
        type -> extent(extent, type, state));
  }

  private static @Nullable DatarepConversion conversion(long function, long state) {
    if (function == 0) {
      return null;
    }
    return (buffer, type, count, file, position) -> {
      long address = buffer.whole().segment().address() + buffer.origin();
      callWith(
          type,
          handle ->
              Downcalls.call(function, address, handle, count, file.address(), position, state));
    };
  }

  private static long extent(long function, Type type, long state) {
    long[] extent = {0};
    callWith(
        type,
        handle ->
            Downcalls.callWithPointers(extent, at -> Downcalls.call(function, handle, at, state)));
    if (extent[0] == MPI_UNDEFINED) {
      throw new CallException(ErrorClass.VALUE_TOO_LARGE, "gave MPI_UNDEFINED for " + type);
    }
    return extent[0];
  }

  /** Passes a datatype's handle, which the program may have freed, to one of its functions. */
  private static void callWith(Type type, LongUnaryOperator function) {
    Datatype datatype = Datatype.of(type);
    Datatype.HANDLES.whileRetained(
        datatype,
        () -> {
          int code =
              Downcalls.returnedCode(function.applyAsLong(Downcalls.handle(datatype.handle())));
          if (code != MPI_SUCCESS) {
            throw new CallException(ErrorClass.CONVERSION, "failed: " + Errors.text(code));
          }
        });
  }
}
