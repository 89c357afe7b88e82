package dev.muster.io;

import dev.muster.communicator.Communicator;
import dev.muster.engine.Engine;
import dev.muster.engine.operation.WaitCondition;
import dev.muster.engine.operation.WaitDescription;
import dev.muster.engine.protocol.Transfer;
import dev.muster.io.SharedFileServer.Question;
import dev.muster.memory.Memory;
import dev.muster.rank.Rank;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A rank's way to the {@link SharedFileServer}. Any thread may use it.
 *
 * <p>To answer without delay while rank 0 computes, the arbiter needs the engine to serve, which
 * makes all of that rank's calls take a lock. So that starts with another rank's first question,
 * which may itself wait for a fraction of a second.
 */
final class SharedFileClient {
  private final Rank rank;
  private final Communicator comm;
  private final @Nullable SharedFileServer arbiter;
  private final AtomicInteger questions = new AtomicInteger();
  private final AtomicBoolean serving = new AtomicBoolean();

  SharedFileClient(Rank rank, Communicator comm, long pointer) {
    this.rank = rank;
    this.comm = comm;
    this.arbiter = comm.rank() == 0 ? new SharedFileServer(comm, pointer, this::serve) : null;
    if (arbiter != null) {
      rank.engine().start(arbiter);
    }
  }

  /** Called within the engine. */
  private void serve() {
    if (serving.compareAndSet(false, true)) {
      rank.engine().requestAsyncProgress();
    }
  }

  /** Returns the shared pointer as it was. */
  long advance(long etypes) {
    return ask(Question.ADVANCE, etypes, 0);
  }

  void set(long etype) {
    ask(Question.SET, etype, 0);
  }

  /** Does some work while no other access that it could disturb has any of the given bytes. */
  long locked(boolean writes, long start, long end, LongSupplier work) {
    long lock = ask(writes ? Question.WRITE_LOCK : Question.READ_LOCK, start, end);
    try {
      return work.getAsLong();
    } finally {
      ask(Question.UNLOCK, lock, 0);
    }
  }

  void close() {
    if (arbiter != null) {
      rank.engine().release(arbiter);
    }
    if (serving.getAndSet(false)) {
      rank.engine().setAsyncProgress(false);
    }
  }

  private long ask(Question question, long a, long b) {
    int tag = 1 + Math.floorMod(questions.getAndIncrement(), Integer.MAX_VALUE);
    int peer = comm.group().peer(0);
    Memory asked =
        Memory.wrap(new long[] {SharedFileServer.QUESTIONS.indexOf(question), tag, a, b});
    long[] answer = new long[1];
    Engine engine = rank.engine();
    Transfer receive =
        engine.receive(peer, comm.ownEnvelope(tag), 0, Memory.wrap(answer), Long.BYTES);
    long envelope = comm.envelopeTo(0, SharedFileServer.QUESTION_TAG);
    engine.release(engine.send(null, peer, envelope, comm.rank(), asked, asked.size(), false));
    engine.await(
        new WaitCondition() { // not blocked by rank 0's Finalize, in which the arbiter still
          // answers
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
