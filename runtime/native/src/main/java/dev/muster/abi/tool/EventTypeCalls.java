package dev.muster.abi.tool;

import static dev.muster.abi.constant.Constants.MPI_T_BIND_NO_OBJECT;
import static dev.muster.abi.constant.Constants.MPI_T_SOURCE_UNORDERED;
import static dev.muster.abi.constant.Constants.MPI_T_VERBOSITY_TUNER_BASIC;
import static dev.muster.abi.tool.ToolCalls.tool;

import dev.muster.abi.argument.IntegerPointer;
import dev.muster.abi.argument.StringPointer;
import dev.muster.tool.Enumeration;
import dev.muster.tool.Event;
import dev.muster.tool.EventType;
import dev.muster.tool.ToolInterface;
import java.util.List;

/** The calls that describe the types and the source of the tool interface's events. */
public final class EventTypeCalls {
  private static final List<String> SOURCES = List.of(Event.SOURCE_NAME);

  private EventTypeCalls() {}

  public static int countSources() {
    tool();
    return SOURCES.size();
  }

  public static void sourceInfo(
      int index,
      StringPointer name,
      IntegerPointer nameLength,
      StringPointer description,
      IntegerPointer descriptionLength,
      IntegerPointer ordering,
      IntegerPointer ticksPerSecond,
      IntegerPointer maxTicks,
      IntegerPointer info) {
    tool();
    Results.set(name, nameLength, ToolInterface.at(SOURCES, index));
    Results.set(description, descriptionLength, Event.SOURCE_DESCRIPTION);
    Results.set(ordering, MPI_T_SOURCE_UNORDERED);
    Results.set(ticksPerSecond, Event.TICKS_PER_SECOND);
    Results.set(maxTicks, Long.MAX_VALUE);
    Results.setInfo(info);
  }

  public static long sourceTimestamp(int index) {
    tool();
    ToolInterface.at(SOURCES, index);
    return Event.now();
  }

  public static int count() {
    return tool().eventTypes().size();
  }

  public static void info(
      int index,
      StringPointer name,
      IntegerPointer nameLength,
      IntegerPointer verbosity,
      IntegerPointer datatypes,
      IntegerPointer displacements,
      IntegerPointer elements,
      IntegerPointer enumeration,
      IntegerPointer info,
      StringPointer description,
      IntegerPointer descriptionLength,
      IntegerPointer bind) {
    EventType type = ToolInterface.at(tool().eventTypes(), index);
    Results.set(name, nameLength, type.toolName());
    Results.set(verbosity, MPI_T_VERBOSITY_TUNER_BASIC);
    for (int i = 0; i < Math.min(elements.orZero(), EventElement.ALL.size()); i++) {
      if (datatypes.address() != 0) {
        datatypes.set(i, EventElement.ALL.get(i).datatype);
      }
      if (displacements.address() != 0) {
        displacements.set(i, EventElement.ALL.get(i).displacement);
      }
    }
    Results.set(elements, EventElement.ALL.size());
    Results.set(enumeration, Enumeration.MESSAGE_ELEMENTS);
    Results.setInfo(info);
    Results.set(description, descriptionLength, type.description());
    Results.set(bind, MPI_T_BIND_NO_OBJECT);
  }

  public static int index(String name) {
    return ToolInterface.indexOf(tool().eventTypes(), name);
  }
}
