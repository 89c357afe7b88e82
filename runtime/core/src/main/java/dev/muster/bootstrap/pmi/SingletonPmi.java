package dev.muster.bootstrap.pmi;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;

/** Stands in for the launcher of a program that was started without one, and is rank 0 of 1. */
public final class SingletonPmi implements Pmi {
  private final Map<String, String> values = new HashMap<>();
  private final NameService names = new InMemoryNameService();

  @Override
  public String name() {
    return Long.toString(ProcessHandle.current().pid());
  }

  @Override
  public int rank() {
    return 0;
  }

  @Override
  public int size() {
    return 1;
  }

  @Override
  public void put(String key, String value) {
    values.put(key, value);
  }

  @Override
  public String get(String key) {
    return requireNonNull(values.get(key), key);
  }

  @Override
  public void barrier() {
    // There is nobody to wait for.
  }

  @Override
  public NameService names() {
    return names;
  }

  @Override
  public void abort(int exitCode) {
    System.err.println("muster: rank 0 called abort with code " + exitCode + ".");
  }

  @Override
  public void leave() {
    // There is no launcher to tell.
  }
}
