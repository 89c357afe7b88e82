package dev.muster.tool;

import java.util.List;

/** Names for the values of an integer variable, or for the elements of an event. */
public enum Enumeration {
  SWITCH("switch", new Item(0, "off"), new Item(1, "on")),
  MTU(
      "verbs_mtu",
      new Item(0, "largest"),
      new Item(256, "256"),
      new Item(512, "512"),
      new Item(1024, "1024"),
      new Item(2048, "2048"),
      new Item(4096, "4096")),
  MESSAGE_ELEMENTS(
      "message_elements", new Item(0, "peer"), new Item(1, "tag"), new Item(2, "bytes"));

  /** One value and its name. */
  public record Item(int value, String name) {}

  private final String toolName;

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<Item> items;

  Enumeration(String toolName, Item... items) {
    this.toolName = toolName;
    this.items = List.of(items);
  }

  public String toolName() {
    return toolName;
  }

  public List<Item> items() {
    return items;
  }
}
