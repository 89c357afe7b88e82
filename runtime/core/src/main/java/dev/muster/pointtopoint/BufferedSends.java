package dev.muster.pointtopoint;

import dev.muster.datatype.packing.PackedData;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.engine.Engine;
import dev.muster.engine.operation.FinalizeQuery;
import dev.muster.engine.operation.Operation;
import dev.muster.engine.operation.WaitDescription;
import dev.muster.engine.progress.Task;
import dev.muster.engine.protocol.Protocol;
import dev.muster.engine.protocol.Transfer;
import dev.muster.memory.Memory;
import java.lang.foreign.Arena;
import java.util.LinkedHashSet;
import java.util.SequencedSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The buffer for buffered sends of a process, a session or a communicator. Such a send returns at
 * once because it sends a copy. The buffer that the program attaches only limits how many bytes may
 * be under way. Each copy is allocated by itself, so the space never fragments.
 */
public final class BufferedSends {
  /** {@code MPI_BSEND_OVERHEAD}: what each message takes of the buffer, beside its bytes. */
  public static final int OVERHEAD = 128;

  /** The size of {@code MPI_BUFFER_AUTOMATIC}, which has room for any message. */
  public static final long AUTOMATIC = Long.MAX_VALUE;

  private static final long DETACHED = -1;

  /** Copies are native beyond this many bytes under way, so that no buffer can fill the heap. */
  private static final long MAX_HEAP_BYTES = 8 << 20;

  /** A shorter native copy is left to the garbage collector, as closing an arena is slow. */
  private static final long MIN_CLOSED_BYTES = 4096;

  private final Engine engine;
  private final @Nullable BufferedSends outer;

  // The engine's guard protects the rest.
  private final SequencedSet<Message> pending = new LinkedHashSet<>();
  private long capacity = DETACHED;
  private @Nullable Object attachment;
  private long spare;
  private long used;
  private long messages;

  /** Makes the buffer of a process. */
  public BufferedSends(Engine engine) {
    this(engine, null);
  }

  private BufferedSends(Engine engine, @Nullable BufferedSends outer) {
    this.engine = engine;
    this.outer = outer;
  }

  /** Returns a new one, whose sends use this one while nothing is attached to it. */
  public BufferedSends nested() {
    return new BufferedSends(engine, this);
  }

  public boolean isAttached() {
    return engine.get(_ -> capacity != DETACHED);
  }

  /** Gives the buffer of the process this much room while nothing is attached to it. */
  public void setSpareRoom(long bytes) {
    if (outer != null) {
      outer.setSpareRoom(bytes);
    } else {
      engine.run(_ -> spare = bytes);
    }
  }

  /** Attaches a buffer. {@code buffer} is the binding's object, which {@link #detach} returns. */
  public void attach(long bytes, @Nullable Object buffer) {
    engine.run(
        _ -> {
          if (capacity != DETACHED) {
            throw new CallException(
                ErrorClass.BUFFER, "a buffer is attached already; detach it first");
          }
          capacity = bytes;
          attachment = buffer;
        });
  }

  /** Waits until every buffered message has left, and returns what was attached, if anything. */
  public @Nullable Object detach() {
    flush();
    return engine.<@Nullable Object>get(
        _ -> {
          Object detached = attachment;
          capacity = DETACHED;
          attachment = null;
          return detached;
        });
  }

  /** {@code MPI_Buffer_flush}: waits until the messages that are in the buffer now have left. */
  public void flush() {
    engine.await(startFlush());
  }

  /** {@code MPI_Buffer_iflush}. */
  public Operation startFlush() {
    return engine.get(_ -> pending.isEmpty() ? Operation.DONE : new Flush(messages));
  }

  /** Copies a message, and has {@code send} start it from the copy. */
  void send(Memory message, long bytes, Function<Memory, Operation> send) {
    engine.poll();
    Message buffered = engine.get(_ -> innermostAttached().reserve(bytes));
    try {
      buffered.send = send.apply(buffered.copy(message));
    } finally {
      engine.start(buffered);
    }
  }

  private BufferedSends innermostAttached() {
    return capacity != DETACHED || outer == null ? this : outer.innermostAttached();
  }

  private Message reserve(long bytes) {
    long cost = bytes + OVERHEAD;
    if (cost > (capacity == DETACHED ? spare : capacity) - used) {
      throw new CallException(
          ErrorClass.BUFFER,
          "the message needs %d bytes of the attached buffer, with BSEND_OVERHEAD, but %s"
              .formatted(
                  cost,
                  capacity == DETACHED
                      ? "there is none; call attachBuffer or MPI_Buffer_attach first"
                      : "only " + (capacity - used) + " of its " + capacity + " are free"));
    }
    used += cost;
    return new Message(bytes, used <= MAX_HEAP_BYTES);
  }

  /** A message in the buffer, which gives its space back when it has left. */
  private final class Message extends Task {
    final long bytes;
    final boolean onHeap;
    long number = -1;
    @Nullable Arena arena;
    Operation send = Operation.DONE;

    Message(long bytes, boolean onHeap) {
      this.bytes = bytes;
      this.onHeap = onHeap;
    }

    Memory copy(Memory original) {
      Memory copy = allocate();
      Memory.copy(original, 0, copy, 0, bytes);
      PackedData.checkAlive("buffer", original);
      return copy;
    }

    @SuppressWarnings("MustBeClosedChecker") // by advance()
    private Memory allocate() {
      if (onHeap) {
        return Memory.wrap(new byte[(int) bytes]);
      }
      try {
        if (bytes < MIN_CLOSED_BYTES) {
          return Memory.of(Arena.ofAuto().allocate(bytes));
        }
        arena = Arena.ofShared();
        return Memory.ofOwn(arena.allocate(bytes));
      } catch (OutOfMemoryError e) {
        throw new CallException(
            ErrorClass.NO_MEM, "there is no room for a copy of the message's " + bytes + " bytes");
      }
    }

    @Override
    protected void advance(Protocol protocol) {
      if (send instanceof Transfer transfer && !isDone(transfer)) {
        number = messages++;
        pending.add(this);
        return;
      }
      stop();
      pending.remove(this);
      used -= bytes + OVERHEAD;
      send.release();
      if (arena != null) {
        arena.close();
      }
    }

    @Override
    public boolean isMet() {
      return !pending.contains(this);
    }

    @Override
    public void describe(WaitDescription description) {
      send.describe(description);
    }
  }

  /** The wait for the messages whose numbers are below {@code end}. */
  private final class Flush implements Operation {
    private final long end;

    Flush(long end) {
      this.end = end;
    }

    private Stream<Message> awaited() {
      return pending.stream().takeWhile(message -> message.number < end);
    }

    @Override
    public boolean isMet() {
      return pending.isEmpty() || pending.getFirst().number >= end;
    }

    @Override
    public void describe(WaitDescription description) {
      description.setOperation("buffered sends");
      awaited().forEach(message -> message.describe(description));
    }

    @Override
    public int blockedBy(FinalizeQuery query) {
      return awaited()
          .mapToInt(message -> message.send.blockedBy(query))
          .max()
          .orElse(FinalizeQuery.NOBODY);
    }
  }
}
