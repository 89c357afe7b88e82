package dev.muster.fabric.verbs.connect;

import dev.muster.diagnosis.Diagnosis;
import dev.muster.fabric.Doorbell;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Passes what the background threads find to the thread that drives the fabric. */
public final class FabricEvents {
  /** The result of a negotiation, or a failure of the device. */
  public sealed interface Event {}

  /** Both ends have checked the pair's connection. */
  public record Connected(int peer) implements Event {}

  /** Both ends have fallen back to tcp. */
  public record FellBack(int peer) implements Event {}

  /** The rank cannot go on. */
  public record Failed(Diagnosis diagnosis) implements Event {}

  /**
   * A queue pair whose path this end has checked.
   *
   * @param lost makes the diagnosis of its loss from the adapter's error
   */
  public record CheckedQueuePair(long address, Function<String, Diagnosis> lost) {}

  private final Map<Integer, CheckedQueuePair> queuePairs = new ConcurrentHashMap<>();
  private final Queue<Event> queue = new ConcurrentLinkedQueue<>();
  private final Doorbell doorbell;

  public FabricEvents(Doorbell doorbell) {
    this.doorbell = doorbell;
  }

  /**
   * Called before the peer is told of the check, as its first message may arrive before its answer.
   */
  public void putQueuePair(int peer, CheckedQueuePair queuePair) {
    queuePairs.put(peer, queuePair);
  }

  public CheckedQueuePair queuePair(int peer) {
    return Objects.requireNonNull(queuePairs.get(peer));
  }

  public void put(Event event) {
    queue.add(event);
    doorbell.ring();
  }

  public @Nullable Event take() {
    return queue.poll();
  }
}
