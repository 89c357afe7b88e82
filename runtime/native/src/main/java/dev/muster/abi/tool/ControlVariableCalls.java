package dev.muster.abi.tool;

import static dev.muster.abi.constant.Constants.MPI_CHAR;
import static dev.muster.abi.constant.Constants.MPI_INT;
import static dev.muster.abi.constant.Constants.MPI_T_BIND_NO_OBJECT;
import static dev.muster.abi.constant.Constants.MPI_T_SCOPE_ALL_EQ;
import static dev.muster.abi.constant.Constants.MPI_T_SCOPE_CONSTANT;
import static dev.muster.abi.constant.Constants.MPI_T_SCOPE_LOCAL;
import static dev.muster.abi.constant.Constants.MPI_T_SCOPE_READONLY;
import static dev.muster.abi.constant.Constants.MPI_T_VERBOSITY_TUNER_BASIC;
import static dev.muster.abi.constant.Constants.MPI_T_VERBOSITY_USER_BASIC;
import static dev.muster.abi.tool.ToolCalls.tool;

import dev.muster.abi.argument.IntegerPointer;
import dev.muster.abi.argument.StringPointer;
import dev.muster.tool.ControlVariable;
import dev.muster.tool.ToolException.Reason;
import dev.muster.tool.ToolInterface;

/** The calls on the control variables of the tool interface. */
public final class ControlVariableCalls {
  /** The count is the one that the tool was given, so a read never writes more than that. */
  private record Handle(ControlVariable variable, int count) {}

  private static final ToolHandles<Handle> HANDLES = ToolCalls.newHandles(Reason.INVALID_HANDLE);

  private ControlVariableCalls() {}

  public static int count() {
    return tool().controlVariables().size();
  }

  public static void info(
      int index,
      StringPointer name,
      IntegerPointer nameLength,
      IntegerPointer verbosity,
      IntegerPointer datatype,
      IntegerPointer enumeration,
      StringPointer description,
      IntegerPointer descriptionLength,
      IntegerPointer bind,
      IntegerPointer scope) {
    ControlVariable variable = ToolInterface.at(tool().controlVariables(), index);
    Results.set(name, nameLength, variable.toolName());
    Results.set(
        verbosity,
        switch (variable.category()) {
          case FABRICS, VERBS, COLLECTIVES, JVM -> MPI_T_VERBOSITY_TUNER_BASIC;
          default -> MPI_T_VERBOSITY_USER_BASIC;
        });
    Results.set(datatype, variable.isInteger() ? MPI_INT : MPI_CHAR);
    Results.set(enumeration, 0);
    variable.enumeration().ifPresent(names -> Results.set(enumeration, names));
    Results.set(description, descriptionLength, variable.description());
    Results.set(bind, MPI_T_BIND_NO_OBJECT);
    Results.set(
        scope,
        switch (variable.scope()) {
          case CONSTANT -> MPI_T_SCOPE_CONSTANT;
          case READONLY -> MPI_T_SCOPE_READONLY;
          case LOCAL -> MPI_T_SCOPE_LOCAL;
          case ALL_EQ -> MPI_T_SCOPE_ALL_EQ;
        });
  }

  public static int index(String name) {
    return ToolInterface.indexOf(tool().controlVariables(), name);
  }

  public static void allocate(int index, IntegerPointer handle, IntegerPointer count) {
    ControlVariable variable = ToolInterface.at(tool().controlVariables(), index);
    Handle created = new Handle(variable, variable.count());
    count.set(created.count());
    handle.set(HANDLES.add(created));
  }

  public static void free(IntegerPointer handle) {
    HANDLES.take(handle);
  }

  public static void read(long handle, long buffer) {
    Handle found = HANDLES.get(handle);
    if (found.variable().isInteger()) {
      new IntegerPointer(buffer, false, "buf").set(found.variable().readInt());
    } else {
      new StringPointer(buffer, "buf").write(found.variable().read(), found.count());
    }
  }

  public static void write(long handle, long buffer) {
    ControlVariable variable = HANDLES.get(handle).variable();
    if (variable.isInteger()) {
      variable.writeInt(new IntegerPointer(buffer, false, "buf").getInt(0));
    } else {
      variable.write(new StringPointer(buffer, "buf").read());
    }
  }
}
