package dev.muster.tool;

import dev.muster.tool.ToolException.Reason;
import java.util.ArrayDeque;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A tool's callbacks for one type of event. An event goes to the callback with the lowest level of
 * safety that is enough where it happens. If there is none, the event is held until there is one,
 * at the latest until the registration is freed.
 */
public final class EventRegistration {
  /** Further events are dropped. */
  static final int MAX_HELD = 1 << 16;

  /** Is called with each event, and with the level of safety that the call needs. */
  public interface Callback {
    void accept(Event event, CallbackSafety required);
  }

  /** Is told how many events were dropped, before any later one is delivered. */
  public interface DroppedHandler {
    void accept(long count, CallbackSafety required);
  }

  private final EventType type;
  private final Consumer<EventRegistration> onFree;
  private final Map<CallbackSafety, Callback> callbacks = new EnumMap<>(CallbackSafety.class);
  private final ArrayDeque<Event> held = new ArrayDeque<>();
  private @Nullable DroppedHandler droppedHandler;
  private long dropped;
  private boolean delivering;
  private boolean freed;

  EventRegistration(EventType type, Consumer<EventRegistration> onFree) {
    this.type = type;
    this.onFree = onFree;
  }

  public EventType type() {
    return type;
  }

  /** Sets the callback for a level of safety, or with null removes it. */
  public synchronized void setCallback(CallbackSafety safety, @Nullable Callback callback) {
    checkNotFreed();
    callbacks.compute(safety, (_, _) -> callback);
  }

  public synchronized void setDroppedHandler(@Nullable DroppedHandler handler) {
    checkNotFreed();
    droppedHandler = handler;
  }

  /** Delivers the events that are held. No callback starts after this has returned. */
  public synchronized void free() {
    checkNotFreed();
    onFree.accept(this);
    deliverHeld(CallbackSafety.NONE);
    freed = true;
    callbacks.clear();
  }

  synchronized void raise(Event event, CallbackSafety required) {
    if (callbacks.isEmpty()) {
      return;
    }
    deliverHeld(required);
    if (held.size() == MAX_HELD) {
      dropped++;
    } else {
      held.addLast(event);
      deliverHeld(required);
    }
  }

  /** A callback may change the callbacks, or free the registration. */
  private void deliverHeld(CallbackSafety required) {
    if (delivering) {
      return;
    }
    delivering = true;
    try {
      for (Callback callback = callbackFor(required);
          callback != null;
          callback = callbackFor(required)) {
        Event event = held.pollFirst();
        if (event == null) {
          reportDropped(required);
          return;
        }
        callback.accept(event, required);
      }
    } finally {
      delivering = false;
    }
  }

  private void reportDropped(CallbackSafety required) {
    long count = dropped;
    dropped = 0;
    if (count > 0 && droppedHandler != null) {
      droppedHandler.accept(count, required);
    }
  }

  private @Nullable Callback callbackFor(CallbackSafety required) {
    for (Map.Entry<CallbackSafety, Callback> entry : callbacks.entrySet()) {
      if (entry.getKey().compareTo(required) >= 0) {
        return entry.getValue();
      }
    }
    return null;
  }

  private void checkNotFreed() {
    if (freed) {
      throw new ToolException(Reason.INVALID_HANDLE, "the registration has been freed");
    }
  }
}
