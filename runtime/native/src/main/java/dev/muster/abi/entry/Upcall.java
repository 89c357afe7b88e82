package dev.muster.abi.entry;

import static dev.muster.abi.constant.Constants.MPI_SUCCESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.muster.abi.constant.ProgramAbi;
import dev.muster.abi.constant.Translation;
import dev.muster.abi.errhandler.Errors;
import dev.muster.abi.process.CallingThread;
import dev.muster.abi.process.Downcalls;
import dev.muster.abi.process.ThisRank;
import dev.muster.abi.shortmessage.RepeatedCollectives;
import dev.muster.abi.shortmessage.Routes;
import dev.muster.abi.shortmessage.ShortMessages;
import dev.muster.diagnosis.CallException;
import dev.muster.memory.RawMemory;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;

/** The one place where C calls Java. All functions share it, as each signature is slow to link. */
final class Upcall {
  // internal.h defines the same numbers.
  private static final int SETTLE = -5;
  static final int RESUME = -4;
  static final int RECORD = -3;
  static final int FIND_ROUTE = -2;
  private static final int AT_EXIT = -1;
  static final int REGISTER_THREAD = 0;
  private static final int ANY_THREAD = 1 << 20;

  private Upcall() {}

  /** jvm.c calls this once, by name. It returns a function pointer to {@link #call}. */
  @SuppressWarnings("restricted")
  static long start(long services) throws ReflectiveOperationException {
    Downcalls.setServices(services);
    FunctionDescriptor descriptor = FunctionDescriptor.of(JAVA_INT, JAVA_INT, JAVA_LONG);
    MethodHandle call =
        MethodHandles.lookup()
            .findStatic(
                Upcall.class,
                ProgramAbi.IS_STANDARD ? "callStandard" : "call",
                descriptor.toMethodType());
    long upcall = Linker.nativeLinker().upcallStub(call, descriptor, Arena.global()).address();
    ThisRank.prepare((wanted, first, second) -> new CommonCalls(upcall, wanted, first, second));
    return upcall;
  }

  /**
   * Runs a function and returns its error code. An exception that reached C would crash the JVM.
   */
  static int call(int function, long frame) {
    try {
      if (function >= ANY_THREAD) {
        return callInTable(function - ANY_THREAD, frame);
      }
      if (function == REGISTER_THREAD) {
        CallingThread.register(frame);
        return MPI_SUCCESS;
      }
      ShortMessages.beforeCall();
      int code = function < 0 ? callOutsideTable(function, frame) : callInTable(function, frame);
      if (code == MPI_SUCCESS && mayStayInC(function)) {
        ShortMessages.start();
      }
      ShortMessages.afterCall();
      return code;
    } catch (Errors.HandledException handled) {
      return handled.code;
    } catch (Throwable fault) {
      return Errors.endJobAfterFault(fault);
    }
  }

  /** As {@link #call}, with the error code in the standard ABI. */
  static int callStandard(int function, long frame) {
    int code = call(function, frame);
    return code == MPI_SUCCESS ? code : Translation.ERROR.toProgram(code);
  }

  /** A function's number begins with that of its table. */
  private static boolean mayStayInC(int function) {
    int table = function >> 8;
    return table == FunctionNumbers.MPI_Send >> 8
        || table == FunctionNumbers.MPI_Barrier >> 8
        || table == FunctionNumbers.MPI_Gather >> 8;
  }

  private static int callInTable(int function, long frame) {
    return ProgramAbi.IS_STANDARD
        ? StandardEntries.call(function, frame)
        : Entries.call(function, frame);
  }

  private static int callOutsideTable(int function, long frame) {
    switch (function) {
      case SETTLE -> {} // Every call begins with that.
      case FIND_ROUTE -> Routes.find(frame);
      case RESUME -> {
        return RepeatedCollectives.resume(frame);
      }
      case RECORD -> {
        return record(frame);
      }
      case AT_EXIT -> {
        return exit();
      }
      default -> throw new IllegalArgumentException("function " + function);
    }
    return MPI_SUCCESS;
  }

  private static int record(long recording) {
    RepeatedCollectives recorder = new RepeatedCollectives(recording);
    boolean succeeded = false;
    try {
      int function = (int) RawMemory.getLong(recording + RepeatedCollectives.FUNCTION);
      int code = callInTable(function, recording + RepeatedCollectives.FRAME);
      succeeded = code == MPI_SUCCESS;
      return code;
    } finally {
      recorder.finish(succeeded);
    }
  }

  private static int exit() {
    try {
      ThisRank.exit();
      return MPI_SUCCESS;
    } catch (CallException e) {
      return Errors.endJob(e);
    }
  }
}
