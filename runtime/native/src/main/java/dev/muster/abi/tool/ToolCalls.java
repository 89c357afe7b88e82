package dev.muster.abi.tool;

import static dev.muster.abi.constant.Constants.MPI_THREAD_MULTIPLE;
import static dev.muster.abi.constant.Constants.MPI_THREAD_SINGLE;

import dev.muster.abi.argument.IntegerPointer;
import dev.muster.abi.argument.StringPointer;
import dev.muster.abi.process.ThisRank;
import dev.muster.tool.Enumeration;
import dev.muster.tool.ToolException;
import dev.muster.tool.ToolException.Reason;
import dev.muster.tool.ToolInterface;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** The calls that start and end the tool interface, and those on enumerations. */
public final class ToolCalls {
  /** The tables whose handles the last MPI_T_finalize frees. */
  private static final List<ToolHandles<?>> TABLES = new CopyOnWriteArrayList<>();

  private static volatile @Nullable ToolInterface tool;

  private ToolCalls() {}

  /** Returns the core's object. It fails unless the interface is initialized. */
  static ToolInterface tool() {
    ToolInterface created = tool;
    if (created == null) {
      throw new ToolException(Reason.NOT_INITIALIZED, "the tool interface is not initialized");
    }
    created.checkInitialized();
    return created;
  }

  static <T> ToolHandles<T> newHandles(Reason ifInvalid) {
    ToolHandles<T> handles = new ToolHandles<>(ifInvalid, ToolCalls::tool);
    TABLES.add(handles);
    return handles;
  }

  /** Any thread may call at any time, so a tool gets the level that it asks for. */
  public static synchronized void init(int required, IntegerPointer provided) {
    ToolInterface created = tool;
    if (created == null) {
      created = new ToolInterface(ThisRank.WORLD_MODEL);
      tool = created;
    }
    Results.set(provided, Math.clamp(required, MPI_THREAD_SINGLE, MPI_THREAD_MULTIPLE));
    created.init();
  }

  public static synchronized void finish() {
    if (tool().finish()) {
      TABLES.forEach(table -> table.removeIf(_ -> true));
    }
  }

  public static void enumInfo(
      long handle, IntegerPointer count, StringPointer name, IntegerPointer nameLength) {
    Enumeration enumeration = enumeration(handle);
    Results.set(count, enumeration.items().size());
    Results.set(name, nameLength, enumeration.toolName());
  }

  public static void enumItem(
      long handle, int index, IntegerPointer value, StringPointer name, IntegerPointer nameLength) {
    Enumeration.Item item = ToolInterface.at(enumeration(handle).items(), index);
    Results.set(value, item.value());
    Results.set(name, nameLength, item.name());
  }

  private static Enumeration enumeration(long handle) {
    tool();
    if (handle < 1 || handle > Results.ENUMERATIONS.size()) {
      throw new ToolException(Reason.INVALID_HANDLE, "that is the handle of no enumeration");
    }
    return Results.ENUMERATIONS.get((int) handle - 1);
  }
}
