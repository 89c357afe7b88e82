package dev.muster.launcher.pmi;

import dev.muster.launcher.protocol.Limits;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The job's PMI keys. Agents fetch only those that their ranks ask for. */
public final class PmiStore {
  /** About what the map and two strings cost, beyond their characters. */
  private static final int ENTRY_BYTES = 128;

  private final Map<String, String> values = new HashMap<>();
  private long bytes;

  /** Returns false if the store is full. */
  public boolean put(String key, String value) {
    String old = values.get(key);
    int growth = value.length() + (old == null ? ENTRY_BYTES + key.length() : -old.length());
    if (bytes + growth > Limits.PMI_STORE_BYTES) {
      return false;
    }
    bytes += growth;
    values.put(key, value);
    return true;
  }

  public Optional<String> get(String key) {
    return Optional.ofNullable(values.get(key));
  }
}
