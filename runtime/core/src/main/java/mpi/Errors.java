package mpi;

import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Turns the core's errors into the binding's, for calls that have no error handler. */
final class Errors {
  private Errors() {}

  static void run(Runnable call) {
    try {
      call.run();
    } catch (CallException e) {
      throw new MPIException(e);
    }
  }

  static <T extends @Nullable Object> T get(Supplier<T> call) {
    try {
      return call.get();
    } catch (CallException e) {
      throw new MPIException(e);
    }
  }

  /** Refuses a null argument outside {@link #run} and {@link #get}. */
  static <T> T nonNull(String name, @Nullable T argument) {
    if (argument == null) {
      throw new MPIException(new CallException(ErrorClass.ARG, name + " is null"));
    }
    return argument;
  }

  /** Refuses an index that is out of range. */
  static int index(int index, int length) {
    if (index < 0 || index >= length) {
      throw new MPIException(
          new CallException(
              ErrorClass.ARG, "index " + index + " is out of range: there are " + length));
    }
    return index;
  }

  /** Returns the {@code MPI.ERR_} constant of an error class. */
  static int code(ErrorClass errorClass) {
    return switch (errorClass) {
      case BUFFER -> MPI.ERR_BUFFER;
      case COUNT -> MPI.ERR_COUNT;
      case TYPE -> MPI.ERR_TYPE;
      case TAG -> MPI.ERR_TAG;
      case COMM -> MPI.ERR_COMM;
      case RANK -> MPI.ERR_RANK;
      case REQUEST -> MPI.ERR_REQUEST;
      case ROOT -> MPI.ERR_ROOT;
      case GROUP -> MPI.ERR_GROUP;
      case OP -> MPI.ERR_OP;
      case TOPOLOGY -> MPI.ERR_TOPOLOGY;
      case DIMS -> MPI.ERR_DIMS;
      case ARG -> MPI.ERR_ARG;
      case UNKNOWN -> MPI.ERR_UNKNOWN;
      case TRUNCATE -> MPI.ERR_TRUNCATE;
      case OTHER -> MPI.ERR_OTHER;
      case INTERN -> MPI.ERR_INTERN;
      case IN_STATUS -> MPI.ERR_IN_STATUS;
      case PENDING -> MPI.ERR_PENDING;
      case ACCESS -> MPI.ERR_ACCESS;
      case AMODE -> MPI.ERR_AMODE;
      case ASSERT -> MPI.ERR_ASSERT;
      case BAD_FILE -> MPI.ERR_BAD_FILE;
      case BASE -> MPI.ERR_BASE;
      case CONVERSION -> MPI.ERR_CONVERSION;
      case DISP -> MPI.ERR_DISP;
      case DUP_DATAREP -> MPI.ERR_DUP_DATAREP;
      case FILE_EXISTS -> MPI.ERR_FILE_EXISTS;
      case FILE_IN_USE -> MPI.ERR_FILE_IN_USE;
      case FILE -> MPI.ERR_FILE;
      case INFO_KEY -> MPI.ERR_INFO_KEY;
      case INFO_NOKEY -> MPI.ERR_INFO_NOKEY;
      case INFO_VALUE -> MPI.ERR_INFO_VALUE;
      case INFO -> MPI.ERR_INFO;
      case IO -> MPI.ERR_IO;
      case KEYVAL -> MPI.ERR_KEYVAL;
      case LOCKTYPE -> MPI.ERR_LOCKTYPE;
      case NAME -> MPI.ERR_NAME;
      case NO_MEM -> MPI.ERR_NO_MEM;
      case NOT_SAME -> MPI.ERR_NOT_SAME;
      case NO_SPACE -> MPI.ERR_NO_SPACE;
      case NO_SUCH_FILE -> MPI.ERR_NO_SUCH_FILE;
      case PORT -> MPI.ERR_PORT;
      case QUOTA -> MPI.ERR_QUOTA;
      case READ_ONLY -> MPI.ERR_READ_ONLY;
      case RMA_CONFLICT -> MPI.ERR_RMA_CONFLICT;
      case RMA_SYNC -> MPI.ERR_RMA_SYNC;
      case SERVICE -> MPI.ERR_SERVICE;
      case SIZE -> MPI.ERR_SIZE;
      case SPAWN -> MPI.ERR_SPAWN;
      case UNSUPPORTED_DATAREP -> MPI.ERR_UNSUPPORTED_DATAREP;
      case UNSUPPORTED_OPERATION -> MPI.ERR_UNSUPPORTED_OPERATION;
      case WIN -> MPI.ERR_WIN;
      case RMA_RANGE -> MPI.ERR_RMA_RANGE;
      case RMA_ATTACH -> MPI.ERR_RMA_ATTACH;
      case RMA_FLAVOR -> MPI.ERR_RMA_FLAVOR;
      case RMA_SHARED -> MPI.ERR_RMA_SHARED;
      case SESSION -> MPI.ERR_SESSION;
      case PROC_ABORTED -> MPI.ERR_PROC_ABORTED;
      case VALUE_TOO_LARGE -> MPI.ERR_VALUE_TOO_LARGE;
      case ERRHANDLER -> MPI.ERR_ERRHANDLER;
      case ABI -> MPI.ERR_OTHER;
    };
  }
}
