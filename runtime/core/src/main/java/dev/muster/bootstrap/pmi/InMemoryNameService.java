package dev.muster.bootstrap.pmi;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The name service of ranks that are all in one process. */
public final class InMemoryNameService implements NameService {
  private final Map<String, String> ports = new ConcurrentHashMap<>();

  @Override
  public boolean publish(String service, String port) {
    return ports.putIfAbsent(service, port) == null;
  }

  @Override
  public boolean unpublish(String service) {
    return ports.remove(service) != null;
  }

  @Override
  public Optional<String> lookup(String service) {
    return Optional.ofNullable(ports.get(service));
  }
}
