package dev.muster.errhandler;

import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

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

  private record Entry(int errorClass, String message) {}

  private final int lastCode;
  private final int unknownClass;
  private final Map<Integer, Entry> entries = new HashMap<>();
  private final int[] latest = new int[REMEMBERED_ERRORS];
  private int serial;
  private int lastUsed;

  /**
   * Creates a table that has no codes yet.
   *
   * @param lastCode the binding's {@code MPI_ERR_LASTCODE}, above which the program's codes begin
   * @param unknownClass the binding's {@code MPI_ERR_UNKNOWN}
   */
  public ErrorCodes(int lastCode, int unknownClass) {
    this.lastCode = lastCode;
    this.unknownClass = unknownClass;
    this.lastUsed = lastCode;
  }

  /** A new code for an error that has happened. */
  public synchronized int newCode(int errorClass, String message) {
    serial = serial % (lastCode >> CLASS_BITS) + 1;
    int code = serial << CLASS_BITS | errorClass;
    entries.remove(latest[serial % REMEMBERED_ERRORS]);
    latest[serial % REMEMBERED_ERRORS] = code;
    entries.put(code, new Entry(errorClass, message));
    return code;
  }

  /** {@code MPI_Error_class}. */
  public synchronized int classOf(int code) {
    Entry entry = entries.get(code);
    if (entry != null) {
      return entry.errorClass;
    }
    return code < 0 || code > lastCode ? unknownClass : code & ((1 << CLASS_BITS) - 1);
  }

  /** The message of a recent error, or of a code that the program has added. */
  public synchronized Optional<String> message(int code) {
    return Optional.ofNullable(entries.get(code)).map(Entry::message);
  }

  /** {@code MPI_Add_error_class}. A class is its own first code. */
  public synchronized int addClass() {
    return addCode(lastUsed + 1);
  }

  /** {@code MPI_Add_error_code}. */
  public synchronized int addCode(int errorClass) {
    entries.put(++lastUsed, new Entry(errorClass, ""));
    return lastUsed;
  }

  /** {@code MPI_Add_error_string}. */
  public synchronized void addMessage(int code, String message) {
    if (code <= lastCode || code > lastUsed) {
      throw new CallException(
          ErrorClass.ARG, "errorcode " + code + " is not one that the program has added");
    }
    entries.put(code, new Entry(classOf(code), message));
  }

  /** The value of the attribute {@code MPI_LASTUSEDCODE}. */
  public synchronized int lastUsed() {
    return lastUsed;
  }
}
