package dev.muster.abi.process;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.muster.abi.argument.Pointers;
import dev.muster.abi.argument.StringPointer;
import dev.muster.abi.constant.ProgramAbi;
import dev.muster.abi.constant.Translation;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.memory.Memory;
import dev.muster.os.Libmuster;
import dev.muster.rank.ProgramCalls;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.LongFunction;

/**
 * Calls from Java into C: to the program's callbacks, and to the few functions of libmpi that Java
 * needs.
 */
public final class Downcalls {
  /**
   * The address of {@code struct muster_services}. The constants below are its members' indices.
   */
  private static volatile long services;

  private static final int CALL_BACK = 0;
  private static final int FLUSH = 1;
  private static final int EXIT = 2;
  private static final int ALLOCATE = 3;
  private static final int FREE = 4;
  private static final int LOCATE = 5;
  private static final int CALL_AT_EXIT = 6;
  private static final int NOTE_REDUCTION = 7;
  private static final int LIST_IMPORTS = 8;
  private static final int ENGINE_STATE = 9;

  private static final int MAX_IMPORTS_BYTES = 32 << 10;
  private static final int MAX_ARGUMENTS = 8;

  private Downcalls() {}

  /** Takes the address of {@code struct muster_services}. It comes before any other call. */
  public static void setServices(long address) {
    services = address;
  }

  private static long service(int index) {
    return Pointers.getLong(services + (long) Long.BYTES * index);
  }

  /** Calls a function whose arguments are integers and pointers. */
  public static long call(long function, long... arguments) {
    long[] a = Arrays.copyOf(arguments, MAX_ARGUMENTS);
    return Libmuster.call(
        service(CALL_BACK), function, a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7]);
  }

  /**
   * Returns a handle as a callback takes it in the program's ABI, by value or as a word of {@link
   * #callWithPointers}.
   */
  public static long handle(int handle) {
    return ProgramAbi.IS_STANDARD ? Translation.HANDLE.toProgram(handle) : handle;
  }

  /** Returns an error code as a callback takes it in the program's ABI. */
  public static long errorCode(int code) {
    return ProgramAbi.IS_STANDARD ? Translation.ERROR.toProgram(code) : code;
  }

  /** Returns the error code that a callback has returned or written. */
  public static int returnedCode(long word) {
    return ProgramAbi.IS_STANDARD ? Translation.ERROR.fromProgram((int) word) : (int) word;
  }

  /** Copies words to native memory, gives their address to {@code caller}, and copies them back. */
  public static long callWithPointers(long[] words, LongFunction<Long> caller) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment copy = arena.allocateFrom(JAVA_LONG, words);
      long result = caller.apply(copy.address());
      MemorySegment.copy(copy, JAVA_LONG, 0, words, 0, words.length);
      return result;
    }
  }

  /** Writes out what the program has printed. */
  static void flush() {
    call(service(FLUSH), 0);
  }

  /** Has C enter Java when the process exits with 0. It returns false if it is too late. */
  static boolean callAtExit() {
    return (int) call(service(CALL_AT_EXIT)) == 0;
  }

  /** Lets C do later calls of MPI_Reduce_local with these handles by itself, with this loop. */
  public static synchronized void noteReduction(int type, int op, long loop, long elementBytes) {
    if (services != 0) { // A training run has no C.
      Libmuster.call(
          service(NOTE_REDUCTION), handle(type), handle(op), loop, elementBytes, 0, 0, 0, 0, 0);
    }
  }

  /** Returns the address of {@code struct muster_engine}, or 0 in a training run. */
  public static long engineState() {
    return services == 0 ? 0 : service(ENGINE_STATE);
  }

  /** The functions that the program is linked to. A training run stands for every program. */
  static ProgramCalls programCalls() {
    if (services == 0) {
      return ProgramCalls.ANY;
    }
    long list = allocate(MAX_IMPORTS_BYTES, 1);
    try {
      long length = call(service(LIST_IMPORTS), list, MAX_IMPORTS_BYTES);
      byte[] names = new byte[(int) Math.max(0, length)];
      Memory.copy(Memory.at(list), 0, Memory.wrap(names), 0, names.length);
      return length < 0 ? ProgramCalls.ANY : ProgramCalls.named(new String(names, ISO_8859_1));
    } finally {
      free(list);
    }
  }

  static void exit(int code) {
    call(service(EXIT), code);
  }

  public static long allocate(long bytes, long alignment) {
    if (bytes < 0) {
      throw new CallException(ErrorClass.SIZE, "size " + bytes + " is negative");
    }
    long address = call(service(ALLOCATE), alignment, Math.max(1, bytes));
    if (address == 0) {
      throw new CallException(ErrorClass.NO_MEM, "there is no room for " + bytes + " bytes");
    }
    return address;
  }

  public static void free(long address) {
    call(service(FREE), address);
  }

  /** A location in the code of a program or a library. The file is empty for the program itself. */
  record CodeLocation(String file, long offset) {}

  static Optional<CodeLocation> locate(long address) {
    long[] location = {address, 0};
    boolean found = (int) callWithPointers(location, at -> call(service(LOCATE), at)) != 0;
    return found
        ? Optional.of(new CodeLocation(new StringPointer(location[1], "file").read(), location[0]))
        : Optional.empty();
  }
}
