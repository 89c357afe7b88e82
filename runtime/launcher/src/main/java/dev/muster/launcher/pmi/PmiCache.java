package dev.muster.launcher.pmi;

import dev.muster.launcher.protocol.ControlLink;
import dev.muster.launcher.protocol.ControlMessage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * The PMI values that a host's ranks have put or got since the last barrier. mpiexec is asked for
 * each key once, however many ranks want it at the same time.
 */
public final class PmiCache {
  private final ControlLink link;
  private final Map<String, String> values = new HashMap<>();
  private final Map<String, List<Consumer<Optional<String>>>> waiting = new HashMap<>();

  public PmiCache(ControlLink link) {
    this.link = link;
  }

  public void put(String key, String value) {
    values.put(key, value);
    link.send(new ControlMessage.PmiPut(key, value));
  }

  public void get(String key, Consumer<Optional<String>> answer) {
    if (values.containsKey(key)) {
      answer.accept(Optional.of(values.get(key)));
      return;
    }
    if (!waiting.containsKey(key)) {
      link.send(new ControlMessage.PmiGet(key));
    }
    waiting.computeIfAbsent(key, _ -> new ArrayList<>()).add(answer);
  }

  public void arrived(ControlMessage.PmiValue answer) {
    answer.value().ifPresent(value -> values.putIfAbsent(answer.key(), value));
    for (Consumer<Optional<String>> callback :
        Objects.requireNonNull(waiting.remove(answer.key()))) {
      callback.accept(answer.value());
    }
  }

  public void clear() {
    values.clear();
  }
}
