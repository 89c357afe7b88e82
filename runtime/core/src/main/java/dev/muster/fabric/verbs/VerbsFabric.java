package dev.muster.fabric.verbs;

import static dev.muster.fabric.verbs.PinBudget.SLOT_BYTES;
import static java.util.Objects.requireNonNull;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.fabric.Fabric;
import dev.muster.fabric.FrameSink;
import dev.muster.fabric.Link;
import dev.muster.memory.Cursor;
import dev.muster.os.Stopwatch;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A rank's verbs connections, made on first use, on top of their {@link Fallback}. */
public final class VerbsFabric implements Fabric {
  /** An adapter flushes a halted queue at once. This is for one that has died. */
  private static final Duration FLUSH_PATIENCE = Duration.ofSeconds(30);

  private final int self;
  private final Buffers buffers;
  private final Queues queues;
  private final Handover handover;
  private final Fallback fallback;
  private final StepDown stepDown;
  private final Runnable closeDevice;
  private final Detours detours = new Detours();
  private final ArrayDeque<Pair> waiting = new ArrayDeque<>();

  /** Halted, and not yet stepped down. */
  private final ArrayDeque<Pair> broken = new ArrayDeque<>();

  private @Nullable Pair[] pairs = new Pair[0];

  VerbsFabric(
      int self,
      Buffers buffers,
      Queues queues,
      Handover handover,
      Fallback fallback,
      StepDown stepDown,
      Runnable closeDevice) {
    this.self = self;
    this.buffers = buffers;
    this.queues = queues;
    this.handover = handover;
    this.fallback = fallback;
    this.stepDown = stepDown;
    this.closeDevice = closeDevice;
    while (!buffers.receiveSlots.isEmpty()) {
      postReceive(buffers.receiveSlots.take());
    }
  }

  /** The link to a peer that has verbs too. */
  public Link link(int peer) {
    fallback.link(peer);
    return pair(peer);
  }

  public boolean hasSteppedDown(int peer) {
    Pair pair = peer < pairs.length ? pairs[peer] : null;
    return pair != null && pair.hasSteppedDown();
  }

  /** Whether no frame that was sent could still be lost with a link, if this rank polls no more. */
  public boolean isFlushed() {
    return Arrays.stream(pairs).allMatch(pair -> pair == null || pair.isFlushed());
  }

  private Pair pair(int peer) {
    if (peer >= pairs.length) {
      pairs = Arrays.copyOf(pairs, Math.max(peer + 1, pairs.length * 2));
    }
    Pair pair = pairs[peer];
    if (pair == null) {
      pair = new Pair(peer, fallback);
      pairs[peer] = pair;
    }
    return pair;
  }

  private Connection connection(Pair pair) {
    if (pair.connection == null) {
      long queuePair = handover.proven(pair.peer).pair();
      pair.connection = new Connection(new Channel(self, pair.peer, queuePair, buffers, queues));
    }
    return pair.connection;
  }

  @Override
  public boolean poll(FrameSink sink) {
    boolean moved = takeNews();
    moved |= takeCompletions(sink);
    detours.sink = sink;
    moved |= fallback.fabric().poll(detours);
    for (Pair pair = broken.poll(); pair != null; pair = broken.poll()) {
      reroute(pair, sink);
    }
    for (int left = waiting.size(); left > 0; left--) {
      Pair pair = waiting.removeFirst();
      pair.listed = false;
      moved |= pair.advance(sink);
      list(pair);
    }
    return moved;
  }

  private void list(Pair pair) {
    if (!pair.listed && pair.isWaiting()) {
      pair.listed = true;
      waiting.addLast(pair);
    }
  }

  private boolean takeNews() {
    boolean any = false;
    for (Handover.News news = handover.take(); news != null; news = handover.take()) {
      any = true;
      switch (news) {
        case Handover.Agreed agreed -> connection(pair(agreed.peer()));
        case Handover.Refused refused -> pair(refused.peer()).stepDown();
        case Handover.Failed failed -> throw new DiagnosedException(failed.diagnosis());
      }
    }
    return any;
  }

  private boolean takeCompletions(FrameSink sink) {
    int count = queues.poll();
    for (int i = 0; i < count; i++) {
      long id = queues.id(i);
      switch (WorkId.kind(id)) {
        case WorkId.RECEIVE -> received(i, WorkId.offset(id), sink);
        case WorkId.SEND, WorkId.READ -> completed(i, id);
        default -> {} // a proof that failed, which its negotiation has seen
      }
    }
    return count > 0;
  }

  /** A receive fails only with its queue pair, of which the sender learns. */
  private void received(int completion, int slot, FrameSink sink) {
    if (queues.succeeded(completion)) {
      int immediate = queues.immediate(completion);
      Pair pair = pair(Message.sender(immediate));
      connection(pair).received(Message.kind(immediate), slot, queues.length(completion), sink);
      list(pair);
    }
    postReceive(slot);
  }

  private void postReceive(int slot) {
    queues.postReceive(WorkId.of(WorkId.RECEIVE, 0, slot), buffers.address(slot), SLOT_BYTES);
  }

  private void completed(int completion, long id) {
    Pair pair = pair(WorkId.peer(id));
    Connection connection = connection(pair);
    boolean succeeded = queues.succeeded(completion);
    if (!succeeded && !connection.channel.isHalted()) {
      stepDown.announce(handover.proven(pair.peer).lost().apply(queues.error(completion)));
      connection.halt();
      broken.add(pair);
    }
    if (WorkId.kind(id) == WorkId.SEND) {
      connection.channel.sendCompleted(WorkId.offset(id), succeeded);
    } else {
      connection.receiver.readCompleted(succeeded);
      list(pair);
    }
  }

  /** Steps a connected pair down, unless it has. */
  private Detour reroute(Pair pair, FrameSink sink) {
    if (pair.detour == null) {
      Connection connection = connection(pair);
      if (!connection.channel.isHalted()) {
        stepDown.allow(handover.proven(pair.peer).lost().apply("the other end gave it up"));
        connection.halt();
      }
      takeCompletionsUntil(connection::isQuiet, pair, sink);
      pair.stepDown();
      list(pair);
    }
    return requireNonNull(pair.detour);
  }

  private void takeCompletionsUntil(BooleanSupplier done, Pair pair, FrameSink sink) {
    Stopwatch waited = new Stopwatch();
    while (!done.getAsBoolean()) {
      if (!takeCompletions(sink) && waited.hasReached(FLUSH_PATIENCE)) {
        throw new DiagnosedException(
            handover.proven(pair.peer).lost().apply("the adapter no longer completes requests"));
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
  private final class Detours implements FrameSink {
    private @Nullable FrameSink sink;

    @Override
    public Cursor begin(int peer, long word0, long word1, long word2, long length) {
      FrameSink engine = requireNonNull(sink);
      takeNews();
      Pair pair = detouring(peer);
      if (pair == null) {
        return engine.begin(peer, word0, word1, word2, length);
      }
      Detour detour = reroute(pair, engine);
      takeCompletionsUntil(() -> connection(pair).taken() >= word1, pair, engine);
      return detour.begin(word0, word1, word2, length);
    }

    @Override
    public void end(int peer) {
      Pair pair = detouring(peer);
      if (pair == null) {
        requireNonNull(sink).end(peer);
      } else {
        requireNonNull(pair.detour).end(requireNonNull(sink));
      }
    }

    private @Nullable Pair detouring(int peer) {
      Pair pair = peer < pairs.length ? pairs[peer] : null;
      if (pair == null || pair.connection == null) {
        return null;
      }
      return pair.detour == null || !pair.detour.isReceived() ? pair : null;
    }
  }
}
