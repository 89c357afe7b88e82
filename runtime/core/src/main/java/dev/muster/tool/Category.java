package dev.muster.tool;

import java.util.Locale;

/** The groups in which a tool presents the variables and events. */
public enum Category implements ToolItem {
  MUSTER("All that Muster offers to tools."),
  FABRICS("How ranks reach each other."),
  VERBS("The fabric for InfiniBand and RoCE."),
  MESSAGES("The messages that this rank sends and receives."),
  COLLECTIVES("The choice of collective algorithms."),
  DIAGNOSTICS("Checks, profiles and reports."),
  JVM("The JVM that runs the library."),
  LAUNCH("How the job is started and ended.");

  private final String description;

  Category(String description) {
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
    return this == VERBS ? FABRICS : MUSTER;
  }

  /** Whether it lists the item directly. */
  public boolean contains(ToolItem item) {
    return item.category() == this && !equals(item);
  }
}
