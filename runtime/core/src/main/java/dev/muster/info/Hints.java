package dev.muster.info;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The hints that a program has given to a communicator, a window or a file, in the order in which
 * they were first given. They are kept so that the program can read them back, and change nothing.
 */
public final class Hints {
  private volatile Map<String, String> hints = Map.of();

  /** Adds hints, and replaces the values of those that are there already. */
  public synchronized void add(Map<String, String> more) {
    Map<String, String> all = new LinkedHashMap<>(hints);
    all.putAll(more);
    hints = Collections.unmodifiableMap(all);
  }

  /** The hints at this moment. Later additions do not show in the map. */
  public Map<String, String> toMap() {
    return hints;
  }
}
