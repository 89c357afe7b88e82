package dev.muster.tool;

/** A variable, an event type or a category, which a tool finds by its index or its name. */
public interface ToolItem {
  /** The name that a tool sees. */
  String toolName();

  String description();

  /** The category that lists it. The root category gives itself. */
  Category category();
}
