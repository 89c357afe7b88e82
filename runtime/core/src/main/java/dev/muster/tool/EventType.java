package dev.muster.tool;

import java.util.Locale;

/**
 * What a tool can be told of. These are about point-to-point messages, and not about collectives.
 */
public enum EventType implements ToolItem {
  MESSAGE_SENT("A point-to-point message, or the request to send a long one, has left this rank."),
  MESSAGE_ARRIVED("A point-to-point message, or the request to send a long one, has arrived."),
  MESSAGE_UNEXPECTED("A point-to-point message has arrived before its receive was posted.");

  private final String description;

  EventType(String description) {
    this.description = description;
  }

  @Override
  public String toolName() {
    return name().toLowerCase(Locale.ROOT);
  }

  @Override
  public String description() {
    return description;
  }

  @Override
  public Category category() {
    return Category.MESSAGES;
  }
}
