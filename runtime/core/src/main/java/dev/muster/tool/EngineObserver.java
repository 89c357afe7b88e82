package dev.muster.tool;

import dev.muster.context.ContextIds;
import dev.muster.diagnosis.CallException;
import dev.muster.engine.matching.Envelope;
import dev.muster.engine.operation.WaitDescription;
import dev.muster.engine.progress.Task;
import dev.muster.engine.protocol.MessageObserver;
import dev.muster.engine.protocol.Protocol;
import dev.muster.rank.Rank;
import dev.muster.session.WorldModel;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Turns the engine's messages into counts and events. The engine gets it only when a tool first
 * asks for either.
 */
final class EngineObserver implements MessageObserver {
  private final WorldModel worldModel;
  private final MessageCounts counts = new MessageCounts();
  private final List<EventRegistration> registrations = new CopyOnWriteArrayList<>();
  private volatile boolean enabled;
  private volatile @Nullable Rank rank;
  private volatile @Nullable Rank observed;

  EngineObserver(WorldModel worldModel) {
    this.worldModel = worldModel;
  }

  MessageCounts counts() {
    return counts;
  }

  List<EventRegistration> registrations() {
    return registrations;
  }

  void started(Rank started) {
    rank = started;
    install();
  }

  /** Observes the rank from now on, or from its start. */
  void enable() {
    enabled = true;
    install();
  }

  private void install() {
    Rank current = rank;
    if (!enabled || current == null || current.equals(observed) || !worldModel.isActive()) {
      return;
    }
    observed = current;
    // A tool's own thread must not enter an engine that allows only one.
    if (worldModel.allowsConcurrentCalls()
        || worldModel.isMainThread()
        || !worldModel.isInitialized()) {
      try {
        current.engine().run(protocol -> protocol.observe(this));
        return;
      } catch (CallException entered) {
        // The call comes from a callback inside the engine, or the engine is closed.
      }
    }
    current.engine().wake(new Installation());
  }

  private final class Installation extends Task {
    @Override
    protected void advance(Protocol protocol) {
      protocol.observe(EngineObserver.this);
    }

    @Override
    public boolean isMet() {
      return true;
    }

    @Override
    public void describe(WaitDescription description) {
      // Nobody waits for it.
    }
  }

  @Override
  public void sent(int peer, long envelope, long length, boolean rendezvous) {
    counts.sent(peer, length, rendezvous);
    raise(EventType.MESSAGE_SENT, peer, envelope, length);
  }

  @Override
  public void arrived(int peer, long envelope, long length, boolean unexpected) {
    counts.arrived(peer, length, unexpected);
    raise(EventType.MESSAGE_ARRIVED, peer, envelope, length);
    if (unexpected) {
      raise(EventType.MESSAGE_UNEXPECTED, peer, envelope, length);
    }
  }

  @Override
  public void queuesChanged(long posted, long unexpected, long unexpectedBytes) {
    counts.setQueues(posted, unexpected, unexpectedBytes);
  }

  private void raise(EventType type, int peer, long envelope, long length) {
    if (registrations.isEmpty() || !ContextIds.isPointToPoint(Envelope.context(envelope))) {
      return;
    }
    Event event = new Event(peer, Envelope.tag(envelope), length, Event.now());
    CallbackSafety required =
        Thread.currentThread().getName().startsWith("muster-")
            ? CallbackSafety.THREAD_SAFE
            : CallbackSafety.MPI_RESTRICTED;
    for (EventRegistration registration : registrations) {
      if (registration.type() == type) {
        registration.raise(event, required);
      }
    }
  }
}
