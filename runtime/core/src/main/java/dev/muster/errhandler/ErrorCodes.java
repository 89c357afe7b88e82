package dev.muster.errhandler;

import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The classes and messages of error codes: those of the latest errors, and those that the program
 * has added. Any thread may use it.
 *
 * <p>The code of an error has its class in the low 7 bits, as in MPICH, and a serial number above
 * them. So the class is still known when the message has been forgotten.
 */
public final class ErrorCodes {
  private static final int CLASS_BITS = 7;
  private static final int REMEMBERED_ERRORS = 256;

  /** A class or a code that the program has added. A class is its own first code. */
  private static final class Added {
    final int errorClass;
    @Nullable String message;

    /** How many other codes have this one as their class. */
    int codes;

    Added(int errorClass) {
      this.errorClass = errorClass;
    }
  }

  private final int lastCode;
  private final int unknownClass;
  private final Map<Integer, String> recentMessages = new HashMap<>();
  private final int[] latest = new int[REMEMBERED_ERRORS];
  private final NavigableMap<Integer, Added> added = new TreeMap<>();
  private int serial;

  /**
   * Creates a table that has no codes yet.
   *
   * @param lastCode the binding's {@code MPI_ERR_LASTCODE}, above which the program's codes begin
   * @param unknownClass the binding's {@code MPI_ERR_UNKNOWN}
   */
  public ErrorCodes(int lastCode, int unknownClass) {
    this.lastCode = lastCode;
    this.unknownClass = unknownClass;
  }

  /** A new code for an error that has happened. */
  public synchronized int newCode(int errorClass, String message) {
    serial = serial % (lastCode >> CLASS_BITS) + 1;
    int code = serial << CLASS_BITS | errorClass;
    recentMessages.remove(latest[serial % REMEMBERED_ERRORS]);
    latest[serial % REMEMBERED_ERRORS] = code;
    recentMessages.put(code, message);
    return code;
  }

  /** {@code MPI_Error_class}. */
  public synchronized int classOf(int code) {
    Added own = added.get(code);
    if (own != null) {
      return own.errorClass;
    }
    return code < 0 || code > lastCode ? unknownClass : code & ((1 << CLASS_BITS) - 1);
  }

  /** The message of a recent error, or of a code that the program has added. */
  public synchronized Optional<String> message(int code) {
    Added own = added.get(code);
    return own == null
        ? Optional.ofNullable(recentMessages.get(code))
        : Optional.of(Objects.requireNonNullElse(own.message, ""));
  }

  /** {@code MPI_Add_error_class}. */
  public synchronized int addClass() {
    int errorClass = lastUsed() + 1;
    added.put(errorClass, new Added(errorClass));
    return errorClass;
  }

  /** {@code MPI_Add_error_code}. */
  public synchronized int addCode(int errorClass) {
    if (errorClass > lastCode) {
      ownClass(errorClass).codes++;
    }
    int code = lastUsed() + 1;
    added.put(code, new Added(errorClass));
    return code;
  }

  /** {@code MPI_Add_error_string}. */
  public synchronized void addMessage(int code, String message) {
    own(ErrorClass.ARG, code).message = message;
  }

  /** {@code MPI_Remove_error_string}. */
  public synchronized void removeMessage(int code) {
    own(ErrorClass.OTHER, code).message = null;
  }

  /** {@code MPI_Remove_error_code}. */
  public synchronized void removeCode(int code) {
    Added own = own(ErrorClass.OTHER, code);
    if (own.errorClass == code) {
      throw new CallException(ErrorClass.OTHER, code + " is an error class, and not a code");
    }
    remove(code, own);
    if (own.errorClass > lastCode) {
      ownClass(own.errorClass).codes--;
    }
  }

  /** {@code MPI_Remove_error_class}. */
  public synchronized void removeClass(int errorClass) {
    remove(errorClass, ownClass(errorClass));
  }

  private void remove(int code, Added own) {
    if (own.message != null || own.codes > 0) {
      String what = own.codes > 0 ? "codes; remove them" : "a string; remove that";
      throw new CallException(ErrorClass.OTHER, code + " still has " + what + " first");
    }
    added.remove(code);
  }

  private Added own(ErrorClass error, int code) {
    Added own = added.get(code);
    if (own == null) {
      throw new CallException(
          error, "errorcode " + code + " is not one that the program has added");
    }
    return own;
  }

  private Added ownClass(int errorClass) {
    Added own = added.get(errorClass);
    if (own == null || own.errorClass != errorClass) {
      throw new CallException(
          ErrorClass.OTHER, "errorclass " + errorClass + " is not one that the program has added");
    }
    return own;
  }

  /** The value of the attribute {@code MPI_LASTUSEDCODE}. */
  public synchronized int lastUsed() {
    return added.isEmpty() ? lastCode : added.lastKey();
  }
}
