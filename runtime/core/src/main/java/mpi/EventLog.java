package mpi;

import dev.muster.tool.CallbackSafety;
import dev.muster.tool.EventRegistration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The events of one type that a {@link Tool} records. It holds up to 65,536, and drops further
 * ones.
 */
public final class EventLog implements Freeable {
  private static final int MAX_EVENTS = 1 << 16;

  /**
   * What happened to one message.
   *
   * @param peer the other process's rank in {@link MPI#COMM_WORLD}, or a higher number for one of
   *     another job
   * @param tag the message's tag
   * @param bytes the message's length
   * @param nanoTime the {@link System#nanoTime} at which it happened
   */
  public record Event(int peer, int tag, long bytes, long nanoTime) {}

  private final BlockingQueue<Event> events = new LinkedBlockingQueue<>(MAX_EVENTS);
  private final AtomicLong dropped = new AtomicLong();
  private final AtomicBoolean freed = new AtomicBoolean();
  private final EventRegistration registration;

  EventLog(EventRegistration registration) {
    this.registration = registration;
    registration.setCallback(
        CallbackSafety.THREAD_SAFE,
        (event, _) -> {
          if (!events.offer(
              new Event(event.peer(), event.tag(), event.bytes(), event.timestamp()))) {
            dropped.incrementAndGet();
          }
        });
  }

  /** Removes the events that it holds, and returns them with the oldest first. It does not wait. */
  public List<Event> take() {
    List<Event> taken = new ArrayList<>();
    events.drainTo(taken);
    return taken;
  }

  /** Returns how many events have been dropped because it was full. */
  public long getDropped() {
    return dropped.get();
  }

  /** Stops recording. The events that it holds can still be taken. */
  @Override
  public void free() {
    if (!freed.getAndSet(true)) {
      registration.free();
    }
  }

  boolean isFreed() {
    return freed.get();
  }
}
