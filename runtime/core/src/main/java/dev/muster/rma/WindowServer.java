package dev.muster.rma;

import dev.muster.communicator.Communicator;
import dev.muster.datatype.reduction.Reducer;
import dev.muster.diagnosis.DiagnosedException;
import dev.muster.engine.Engine;
import dev.muster.engine.matching.Envelope;
import dev.muster.engine.operation.FinalizeQuery;
import dev.muster.engine.operation.WaitDescription;
import dev.muster.engine.progress.Task;
import dev.muster.engine.protocol.Protocol;
import dev.muster.engine.protocol.Transfer;
import dev.muster.memory.Memory;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The target's side of a window. It gives each origin a {@link CommandExecutor}, and decides who is
 * admitted. As a condition, it is met when all origins of the last post have completed.
 */
final class WindowServer extends Task {
  final WindowMemory windowMemory;
  final Reducer reducer = new Reducer();

  private final Engine engine;
  private final Communicator comm;
  private final WindowLock windowLock = new WindowLock();
  private final List<CommandExecutor> executors = new ArrayList<>();
  private final Set<CommandExecutor> awaitingLock = new LinkedHashSet<>();
  private final Set<CommandExecutor> awaitingPost = new LinkedHashSet<>();
  private final BitSet posted = new BitSet();
  private @Nullable Transfer hello;
  private boolean closed;
  private boolean finalizing;
  private int finalizedHolder = FinalizeQuery.NOBODY;

  WindowServer(Engine engine, Communicator comm) {
    this.engine = engine;
    this.comm = comm;
    this.windowMemory = new WindowMemory(comm.rank());
  }

  @Override
  protected void advance(Protocol protocol) {
    while (!closed) {
      if (hello == null) {
        int any = Envelope.ANY_SOURCE;
        hello =
            protocol.receive(any, comm.ownEnvelope(WindowChannel.HELLO), any, Memory.NONE, 0, 0);
      }
      if (!isDone(hello)) {
        return;
      }
      CommandExecutor executor =
          new CommandExecutor(this, new WindowChannel(protocol, comm, hello.source()));
      hello.release();
      hello = null;
      executors.add(executor);
      engine.start(executor);
    }
  }

  /** Returns whether the executor got the lock. If not, it is woken when the lock is released. */
  boolean lock(CommandExecutor executor, boolean exclusive) {
    boolean granted = windowLock.acquire(executor.origin(), exclusive);
    if (!granted && finalizedHolder != FinalizeQuery.NOBODY) {
      throw failure(executor, finalizedHolder, " to release its lock on a window");
    }
    if (!granted) {
      awaitingLock.add(executor);
    }
    return granted;
  }

  void unlock() {
    if (windowLock.release()) {
      wakeAll(awaitingLock);
    }
  }

  void post(BitSet origins) {
    posted.or(origins);
    wakeAll(awaitingPost);
  }

  /**
   * Returns whether a post has named the executor's origin. If not, the next post wakes the
   * executor.
   */
  boolean start(CommandExecutor executor) {
    boolean admitted = posted.get(executor.origin());
    if (!admitted && finalizing) {
      throw failure(executor, comm.group().peer(comm.rank()), " to post a window");
    }
    if (!admitted) {
      awaitingPost.add(executor);
    }
    return admitted;
  }

  /** Notes that this rank will post no more. */
  void beginFinalize() {
    finalizing = true;
    wakeAll(awaitingPost);
  }

  /** Notes that an origin has called Finalize, and will never release its lock. */
  void holderFinalized(CommandExecutor holder) {
    finalizedHolder = holder.channel().peer();
    wakeAll(awaitingLock);
  }

  private static DiagnosedException failure(CommandExecutor waiting, int finalized, String what) {
    WindowChannel channel = waiting.channel();
    return channel.protocol().finalizedPeers().failure(finalized, channel.peer(), what);
  }

  void complete(CommandExecutor executor) {
    posted.clear(executor.origin());
  }

  /** Stops serving, once no origin has anything under way. */
  void close() {
    closed = true;
    if (hello != null) {
      hello.cancel();
      hello.release();
    }
    executors.forEach(CommandExecutor::close);
    executors.clear();
    windowMemory.clear();
  }

  private static void wakeAll(Set<CommandExecutor> waiting) {
    waiting.forEach(CommandExecutor::wake);
    waiting.clear();
  }

  @Override
  public boolean isMet() {
    return posted.isEmpty();
  }

  @Override
  public int blockedBy(FinalizeQuery query) {
    return posted.stream()
        .map(origin -> query.ifSendsNoMore(comm.group().peer(origin)))
        .max()
        .orElse(FinalizeQuery.NOBODY);
  }

  @Override
  public void describe(WaitDescription description) {
    long envelope = comm.ownEnvelope(Envelope.ANY_TAG);
    posted.stream().forEach(origin -> description.add(false, comm.group().peer(origin), envelope));
  }
}
