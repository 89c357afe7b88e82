package dev.muster.abi.tool;

import static dev.muster.abi.constant.Constants.MPI_T_BIND_MPI_COMM;
import static dev.muster.abi.constant.Constants.MPI_T_BIND_NO_OBJECT;
import static dev.muster.abi.constant.Constants.MPI_T_PVAR_CLASS_AGGREGATE;
import static dev.muster.abi.constant.Constants.MPI_T_PVAR_CLASS_COUNTER;
import static dev.muster.abi.constant.Constants.MPI_T_PVAR_CLASS_HIGHWATERMARK;
import static dev.muster.abi.constant.Constants.MPI_T_PVAR_CLASS_LEVEL;
import static dev.muster.abi.constant.Constants.MPI_T_PVAR_CLASS_SIZE;
import static dev.muster.abi.constant.Constants.MPI_T_VERBOSITY_TUNER_BASIC;
import static dev.muster.abi.constant.Constants.MPI_UNSIGNED_LONG_LONG;
import static dev.muster.abi.tool.ToolCalls.tool;

import dev.muster.abi.argument.IntegerPointer;
import dev.muster.abi.argument.Pointers;
import dev.muster.abi.argument.StringPointer;
import dev.muster.abi.communicator.Comm;
import dev.muster.communicator.Communicator;
import dev.muster.tool.PerformanceHandle;
import dev.muster.tool.PerformanceSession;
import dev.muster.tool.PerformanceVariable;
import dev.muster.tool.ToolException;
import dev.muster.tool.ToolException.Reason;
import dev.muster.tool.ToolInterface;
import java.util.function.Consumer;

/** The calls on the performance variables of the tool interface. */
public final class PerformanceVariableCalls {
  /** MPI_T_PVAR_ALL_HANDLES, in both ABIs. */
  private static final long ALL_HANDLES = 1;

  private record Handle(PerformanceSession session, PerformanceHandle core) {}

  private static final ToolHandles<PerformanceSession> SESSIONS =
      ToolCalls.newHandles(Reason.INVALID_SESSION);
  private static final ToolHandles<Handle> HANDLES = ToolCalls.newHandles(Reason.INVALID_HANDLE);

  private PerformanceVariableCalls() {}

  public static int count() {
    return tool().performanceVariables().size();
  }

  public static void info(
      int index,
      StringPointer name,
      IntegerPointer nameLength,
      IntegerPointer verbosity,
      IntegerPointer variableClass,
      IntegerPointer datatype,
      IntegerPointer enumeration,
      StringPointer description,
      IntegerPointer descriptionLength,
      IntegerPointer bind,
      IntegerPointer readOnly,
      IntegerPointer continuous,
      IntegerPointer atomic) {
    PerformanceVariable variable = variable(index);
    Results.set(name, nameLength, variable.toolName());
    Results.set(verbosity, MPI_T_VERBOSITY_TUNER_BASIC);
    Results.set(variableClass, classOf(variable));
    Results.set(datatype, MPI_UNSIGNED_LONG_LONG);
    Results.set(enumeration, 0);
    Results.set(description, descriptionLength, variable.description());
    Results.set(
        bind, variable.isBoundToCommunicator() ? MPI_T_BIND_MPI_COMM : MPI_T_BIND_NO_OBJECT);
    Results.set(readOnly, variable.isContinuous());
    Results.set(continuous, variable.isContinuous());
    Results.set(atomic, !variable.isContinuous());
  }

  public static int index(String name, int variableClass) {
    int index = ToolInterface.indexOf(tool().performanceVariables(), name);
    if (classOf(variable(index)) != variableClass) {
      throw new ToolException(Reason.INVALID_NAME, name + " is of another class");
    }
    return index;
  }

  public static void createSession(IntegerPointer session) {
    session.set(SESSIONS.add(tool().createSession()));
  }

  public static void freeSession(IntegerPointer variable) {
    PerformanceSession session = SESSIONS.take(variable);
    session.free();
    HANDLES.removeIf(handle -> handle.session().equals(session));
  }

  public static void allocate(
      long session, int index, long object, IntegerPointer handle, IntegerPointer count) {
    PerformanceSession owner = SESSIONS.get(session);
    PerformanceVariable variable = variable(index);
    Communicator communicator =
        variable.isBoundToCommunicator()
            ? Comm.HANDLES.get(IntegerPointer.toHandles(object, "obj_handle").getInt(0)).core()
            : null;
    PerformanceHandle created = owner.allocate(variable, communicator);
    count.set(created.count());
    handle.set(HANDLES.add(new Handle(owner, created)));
  }

  public static void free(long session, IntegerPointer handle) {
    SESSIONS.get(session).free(find(session, handle.get(0)));
    HANDLES.take(handle);
  }

  public static void start(long session, long handle) {
    apply(session, handle, PerformanceHandle::start);
  }

  public static void stop(long session, long handle) {
    apply(session, handle, PerformanceHandle::stop);
  }

  public static void reset(long session, long handle) {
    apply(session, handle, PerformanceHandle::reset);
  }

  public static void read(long session, long handle, long buffer) {
    store(find(session, handle).read(), buffer);
  }

  public static void readAndReset(long session, long handle, long buffer) {
    PerformanceHandle found = find(session, handle);
    Pointers.checked(buffer, "buf");
    store(found.readAndReset(), buffer);
  }

  public static void write(long session, long handle, long buffer) {
    PerformanceHandle found = find(session, handle);
    found.write(new IntegerPointer(buffer, true, "buf").longs(found.count()));
  }

  private static void store(long[] values, long buffer) {
    IntegerPointer target = new IntegerPointer(buffer, true, "buf");
    for (int i = 0; i < values.length; i++) {
      target.set(i, values[i]);
    }
  }

  private static void apply(long session, long handle, Consumer<PerformanceHandle> action) {
    if (handle == ALL_HANDLES) {
      SESSIONS.get(session).forAll(action);
    } else {
      action.accept(find(session, handle));
    }
  }

  private static PerformanceHandle find(long session, long handle) {
    return SESSIONS.get(session).own(HANDLES.get(handle).core());
  }

  private static PerformanceVariable variable(int index) {
    return ToolInterface.at(tool().performanceVariables(), index);
  }

  private static int classOf(PerformanceVariable variable) {
    return switch (variable.variableClass()) {
      case LEVEL -> MPI_T_PVAR_CLASS_LEVEL;
      case SIZE -> MPI_T_PVAR_CLASS_SIZE;
      case HIGHWATERMARK -> MPI_T_PVAR_CLASS_HIGHWATERMARK;
      case COUNTER -> MPI_T_PVAR_CLASS_COUNTER;
      case AGGREGATE -> MPI_T_PVAR_CLASS_AGGREGATE;
    };
  }
}
