package dev.muster.io;

import dev.muster.communicator.Communicator;
import dev.muster.engine.Engine;
import dev.muster.engine.operation.WaitCondition;
import dev.muster.engine.operation.WaitDescription;
import dev.muster.engine.protocol.Transfer;
import dev.muster.io.SharedFileServer.RequestKind;
import dev.muster.memory.Memory;
import dev.muster.rank.Rank;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Sends a rank's requests to the {@link SharedFileServer}. Any thread may use it.
 *
 * <p>To answer without delay while rank 0 computes, the server needs asynchronous progress, which
 * makes all of that rank's calls take a lock. So it is turned on only by another rank's first
 * request, which may itself wait for a fraction of a second.
 */
final class SharedFileClient {
  private final Rank rank;
  private final Communicator comm;
  private final @Nullable SharedFileServer server;
  private final AtomicInteger requestCount = new AtomicInteger();
  private final AtomicBoolean serving = new AtomicBoolean();

  SharedFileClient(Rank rank, Communicator comm, long pointer) {
    this.rank = rank;
    this.comm = comm;
    this.server = comm.rank() == 0 ? new SharedFileServer(comm, pointer, this::serve) : null;
    if (server != null) {
      rank.engine().start(server);
    }
  }

  /** The server calls this from within the engine. */
  private void serve() {
    if (serving.compareAndSet(false, true)) {
      rank.engine().requestAsyncProgress();
    }
  }

  /** Advances the shared pointer, and returns its old value. */
  long advance(long etypes) {
    return ask(RequestKind.ADVANCE, etypes, 0);
  }

  void set(long etype) {
    ask(RequestKind.SET, etype, 0);
  }

  /** Runs some work while it holds a lock on a range of the file's bytes. */
  long locked(boolean writes, long start, long end, LongSupplier work) {
    long lock = ask(writes ? RequestKind.WRITE_LOCK : RequestKind.READ_LOCK, start, end);
    try {
      return work.getAsLong();
    } finally {
      ask(RequestKind.UNLOCK, lock, 0);
    }
  }

  void close() {
    if (server != null) {
      rank.engine().release(server);
    }
    if (serving.getAndSet(false)) {
      rank.engine().setAsyncProgress(false);
    }
  }

  private long ask(RequestKind request, long a, long b) {
    int tag = 1 + Math.floorMod(requestCount.getAndIncrement(), Integer.MAX_VALUE);
    int peer = comm.group().peer(0);
    Memory message =
        Memory.wrap(new long[] {SharedFileServer.REQUEST_KINDS.indexOf(request), tag, a, b});
    long[] answer = new long[1];
    Engine engine = rank.engine();
    Transfer receive =
        engine.receive(peer, comm.ownEnvelope(tag), 0, Memory.wrap(answer), Long.BYTES);
    long envelope = comm.envelopeTo(0, SharedFileServer.REQUEST_TAG);
    engine.release(engine.send(null, peer, envelope, comm.rank(), message, message.size(), false));
    engine.await(
        new WaitCondition() { // This wait survives rank 0's Finalize, during which the server still
          // answers.
          @Override
          public boolean isMet() {
            return receive.isMet();
          }

          @Override
          public void describe(WaitDescription description) {
            receive.describe(description);
          }
        });
    rank.requests().finish(receive);
    return answer[0];
  }
}
