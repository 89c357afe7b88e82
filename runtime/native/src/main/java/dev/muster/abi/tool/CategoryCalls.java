package dev.muster.abi.tool;

import static dev.muster.abi.tool.ToolCalls.tool;

import dev.muster.abi.argument.IntegerPointer;
import dev.muster.abi.argument.StringPointer;
import dev.muster.tool.Category;
import dev.muster.tool.ToolInterface;
import dev.muster.tool.ToolItem;
import java.util.List;
import java.util.stream.IntStream;

/** The calls on the categories of the tool interface. */
public final class CategoryCalls {
  private CategoryCalls() {}

  public static int count() {
    return tool().categories().size();
  }

  public static void info(
      int index,
      StringPointer name,
      IntegerPointer nameLength,
      StringPointer description,
      IntegerPointer descriptionLength,
      IntegerPointer controlVariables,
      IntegerPointer performanceVariables,
      IntegerPointer categories) {
    Category category = ToolInterface.at(tool().categories(), index);
    Results.set(name, nameLength, category.toolName());
    Results.set(description, descriptionLength, category.description());
    Results.set(controlVariables, members(index, tool().controlVariables()).length);
    Results.set(performanceVariables, members(index, tool().performanceVariables()).length);
    Results.set(categories, members(index, tool().categories()).length);
  }

  public static int countEvents(int index) {
    return members(index, tool().eventTypes()).length;
  }

  public static int index(String name) {
    return ToolInterface.indexOf(tool().categories(), name);
  }

  public static void controlVariables(int index, int capacity, IntegerPointer indices) {
    indices.fill(members(index, tool().controlVariables()), capacity);
  }

  public static void performanceVariables(int index, int capacity, IntegerPointer indices) {
    indices.fill(members(index, tool().performanceVariables()), capacity);
  }

  public static void events(int index, int capacity, IntegerPointer indices) {
    indices.fill(members(index, tool().eventTypes()), capacity);
  }

  public static void categories(int index, int capacity, IntegerPointer indices) {
    indices.fill(members(index, tool().categories()), capacity);
  }

  /** The categories never change, so neither does this number. */
  public static int changed() {
    return count();
  }

  private static int[] members(int index, List<? extends ToolItem> items) {
    Category category = ToolInterface.at(tool().categories(), index);
    return IntStream.range(0, items.size()).filter(i -> category.contains(items.get(i))).toArray();
  }
}
