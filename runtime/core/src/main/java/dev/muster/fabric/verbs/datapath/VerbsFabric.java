package dev.muster.fabric.verbs.datapath;

import static dev.muster.fabric.verbs.device.PinBudget.SLOT_BYTES;
import static java.util.Objects.requireNonNull;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.fabric.Fabric;
import dev.muster.fabric.FrameSink;
import dev.muster.fabric.Link;
import dev.muster.fabric.verbs.connect.FabricEvents;
import dev.muster.fabric.verbs.device.WorkQueues;
import dev.muster.fabric.verbs.device.WorkRequestId;
import dev.muster.fabric.verbs.failure.FallbackPolicy;
import dev.muster.memory.Cursor;
import dev.muster.os.Stopwatch;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The verbs fabric of one rank. Its connections are made on first use, over the {@link
 * FallbackFabric}, which it also polls.
 */
public final class VerbsFabric implements Fabric {
  /**
   * An adapter flushes a queue pair in the error state at once. This limit is for one that has
   * died.
   */
  private static final Duration FLUSH_TIMEOUT = Duration.ofSeconds(30);

  private final int self;
  private final RegisteredBuffers buffers;
  private final WorkQueues queues;
  private final FabricEvents fabricEvents;
  private final FallbackFabric fallback;
  private final FallbackPolicy fallbackPolicy;
  private final Runnable closeDevice;
  private final FallbackSink fallbackSink = new FallbackSink();

  /** The links that have something to send or read, and wait for room. */
  private final ArrayDeque<VerbsLink> waiting = new ArrayDeque<>();

  /** The links that are stopped, and have not yet fallen back. */
  private final ArrayDeque<VerbsLink> broken = new ArrayDeque<>();

  private @Nullable VerbsLink[] links = new VerbsLink[0];

  public VerbsFabric(
      int self,
      RegisteredBuffers buffers,
      WorkQueues queues,
      FabricEvents fabricEvents,
      FallbackFabric fallback,
      FallbackPolicy fallbackPolicy,
      Runnable closeDevice) {
    this.self = self;
    this.buffers = buffers;
    this.queues = queues;
    this.fabricEvents = fabricEvents;
    this.fallback = fallback;
    this.fallbackPolicy = fallbackPolicy;
    this.closeDevice = closeDevice;
    while (!buffers.receiveSlots.isEmpty()) {
      postReceive(buffers.receiveSlots.take());
    }
  }

  /** The link to a peer that has verbs too. */
  public Link link(int peer) {
    fallback.link(peer);
    return verbsLink(peer);
  }

  public boolean hasFallenBack(int peer) {
    VerbsLink link = peer < links.length ? links[peer] : null;
    return link != null && link.hasFallenBack();
  }

  /**
   * Whether this rank can stop polling: no frame that it has sent could still be lost with a link.
   */
  public boolean isFlushed() {
    return Arrays.stream(links).allMatch(link -> link == null || link.isFlushed());
  }

  private VerbsLink verbsLink(int peer) {
    if (peer >= links.length) {
      links = Arrays.copyOf(links, Math.max(peer + 1, links.length * 2));
    }
    VerbsLink link = links[peer];
    if (link == null) {
      link = new VerbsLink(peer, fallback);
      links[peer] = link;
    }
    return link;
  }

  private ReliableConnection connection(VerbsLink link) {
    if (link.connection == null) {
      long queuePair = fabricEvents.queuePair(link.peer).address();
      link.connection =
          new ReliableConnection(new SendQueue(self, link.peer, queuePair, buffers, queues));
    }
    return link.connection;
  }

  @Override
  public boolean poll(FrameSink sink) {
    boolean moved = takeEvents();
    moved |= takeCompletions(sink);
    fallbackSink.sink = sink;
    moved |= fallback.fabric().poll(fallbackSink);
    for (VerbsLink link = broken.poll(); link != null; link = broken.poll()) {
      failOver(link, sink);
    }
    for (int left = waiting.size(); left > 0; left--) {
      VerbsLink link = waiting.removeFirst();
      link.listed = false;
      moved |= link.advance(sink);
      listIfWaiting(link);
    }
    return moved;
  }

  private void listIfWaiting(VerbsLink link) {
    if (!link.listed && link.isWaiting()) {
      link.listed = true;
      waiting.addLast(link);
    }
  }

  private boolean takeEvents() {
    boolean any = false;
    for (FabricEvents.Event event = fabricEvents.take();
        event != null;
        event = fabricEvents.take()) {
      any = true;
      switch (event) {
        case FabricEvents.Connected connected -> connection(verbsLink(connected.peer()));
        case FabricEvents.FellBack fellBack -> verbsLink(fellBack.peer()).fallBack();
        case FabricEvents.Failed failed -> throw new DiagnosedException(failed.diagnosis());
      }
    }
    return any;
  }

  private boolean takeCompletions(FrameSink sink) {
    int count = queues.poll();
    for (int i = 0; i < count; i++) {
      long id = queues.id(i);
      switch (WorkRequestId.kind(id)) {
        case WorkRequestId.RECEIVE -> received(i, WorkRequestId.offset(id), sink);
        case WorkRequestId.SEND, WorkRequestId.READ -> completed(i, id);
        default -> {} // a path check that failed, which its negotiation has seen
      }
    }
    return count > 0;
  }

  /** A receive fails only with its queue pair, of which the sender learns. */
  private void received(int completion, int slot, FrameSink sink) {
    if (queues.succeeded(completion)) {
      int immediate = queues.immediate(completion);
      VerbsLink link = verbsLink(VerbsMessage.sender(immediate));
      connection(link)
          .received(VerbsMessage.kind(immediate), slot, queues.length(completion), sink);
      listIfWaiting(link);
    }
    postReceive(slot);
  }

  private void postReceive(int slot) {
    queues.postReceive(
        WorkRequestId.of(WorkRequestId.RECEIVE, 0, slot), buffers.address(slot), SLOT_BYTES);
  }

  private void completed(int completion, long id) {
    VerbsLink link = verbsLink(WorkRequestId.peer(id));
    ReliableConnection connection = connection(link);
    boolean succeeded = queues.succeeded(completion);
    if (!succeeded && !connection.sendQueue.isStopped()) {
      fallbackPolicy.allowWithWarning(
          fabricEvents.queuePair(link.peer).lost().apply(queues.error(completion)));
      connection.stop();
      broken.add(link);
    }
    if (WorkRequestId.kind(id) == WorkRequestId.SEND) {
      connection.sendQueue.sendCompleted(WorkRequestId.offset(id), succeeded);
    } else {
      connection.receiver.readCompleted(succeeded);
      listIfWaiting(link);
    }
  }

  /** Moves a connected link to the fallback fabric, unless that has been done. */
  private Failover failOver(VerbsLink link, FrameSink sink) {
    if (link.failover == null) {
      ReliableConnection connection = connection(link);
      if (!connection.sendQueue.isStopped()) {
        fallbackPolicy.allow(
            fabricEvents.queuePair(link.peer).lost().apply("the other end gave it up"));
        connection.stop();
      }
      takeCompletionsUntil(connection::isDrained, link, sink);
      link.fallBack();
      listIfWaiting(link);
    }
    return requireNonNull(link.failover);
  }

  private void takeCompletionsUntil(BooleanSupplier done, VerbsLink link, FrameSink sink) {
    Stopwatch waited = new Stopwatch();
    while (!done.getAsBoolean()) {
      if (!takeCompletions(sink) && waited.hasReached(FLUSH_TIMEOUT)) {
        throw new DiagnosedException(
            fabricEvents
                .queuePair(link.peer)
                .lost()
                .apply("the adapter no longer completes requests"));
      }
    }
  }

  @Override
  public boolean prepareToSleep() {
    queues.notifyNext();
    return fallback.fabric().prepareToSleep();
  }

  @Override
  public void close() {
    fallback.fabric().close();
    closeDevice.run();
  }

  /**
   * Takes the fallback's frames. If one comes from a connected peer, that peer has lost the link.
   */
  private final class FallbackSink implements FrameSink {
    private @Nullable FrameSink sink;

    @Override
    public Cursor begin(int peer, long word0, long word1, long word2, long length) {
      FrameSink engine = requireNonNull(sink);
      takeEvents();
      VerbsLink link = linkInFailover(peer);
      if (link == null) {
        return engine.begin(peer, word0, word1, word2, length);
      }
      Failover failover = failOver(link, engine);
      takeCompletionsUntil(() -> connection(link).taken() >= word1, link, engine);
      return failover.begin(word0, word1, word2, length);
    }

    @Override
    public void end(int peer) {
      VerbsLink link = linkInFailover(peer);
      if (link == null) {
        requireNonNull(sink).end(peer);
      } else {
        requireNonNull(link.failover).end(requireNonNull(sink));
      }
    }

    private @Nullable VerbsLink linkInFailover(int peer) {
      VerbsLink link = peer < links.length ? links[peer] : null;
      if (link == null || link.connection == null) {
        return null;
      }
      return link.failover == null || !link.failover.isReceived() ? link : null;
    }
  }
}
