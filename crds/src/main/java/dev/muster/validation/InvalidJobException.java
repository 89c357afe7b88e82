package dev.muster.validation;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** A manifest that a cluster would refuse. The message is one line that names each bad field. */
public final class InvalidJobException extends Exception {
  private static final long serialVersionUID = 1;
  private static final int MAX_SHOWN = 10;

  private final transient List<Violation> violations;

  public InvalidJobException(List<Violation> violations) {
    super(
        violations.stream().limit(MAX_SHOWN).map(Violation::toString).collect(joining("; "))
            + (violations.size() > MAX_SHOWN
                ? "; and " + (violations.size() - MAX_SHOWN) + " more"
                : ""));
    this.violations = List.copyOf(violations);
  }

  public List<Violation> violations() {
    return violations;
  }
}
