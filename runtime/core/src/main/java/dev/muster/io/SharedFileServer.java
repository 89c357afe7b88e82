package dev.muster.io;

import dev.muster.communicator.Communicator;
import dev.muster.engine.matching.Envelope;
import dev.muster.engine.operation.WaitDescription;
import dev.muster.engine.progress.Task;
import dev.muster.engine.protocol.Protocol;
import dev.muster.engine.protocol.Transfer;
import dev.muster.memory.Memory;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a file's shared pointer and its locks, at rank 0. It does not use the file system, which
 * may have no locks and no room for an extra file. A request holds its kind, the tag for its answer
 * and two arguments.
 */
final class SharedFileServer extends Task {
  static final int REQUEST_TAG = 0;
  static final List<RequestKind> REQUEST_KINDS = List.of(RequestKind.values());

  private static final int REQUEST_LONGS = 4;

  enum RequestKind {
    /** Adds to the pointer, and answers with what it was. */
    ADVANCE,
    SET,
    READ_LOCK,
    WRITE_LOCK,
    /** Names the lock by the tag that it was asked for with. */
    UNLOCK
  }

  private record Lock(int rank, int tag, boolean writes, long start, long end) {
    boolean excludes(Lock other) {
      return (writes || other.writes) && start < other.end && other.start < end;
    }
  }

  private final Communicator comm;
  private final Runnable onRemoteRequest;
  private final long[] request = new long[REQUEST_LONGS];
  private final Memory requestMemory = Memory.wrap(request);

  /**
   * The locks in the order of their requests, with whether each is held. None overtakes one that it
   * conflicts with.
   */
  private final Map<Lock, Boolean> locks = new LinkedHashMap<>();

  private @Nullable Transfer receive;
  private long pointer;
  private boolean stopped;

  SharedFileServer(Communicator comm, long pointer, Runnable onRemoteRequest) {
    this.onRemoteRequest = onRemoteRequest;
    this.comm = comm;
    this.pointer = pointer;
  }

  @Override
  protected void advance(Protocol protocol) {
    while (!stopped) {
      if (receive == null) {
        int any = Envelope.ANY_SOURCE;
        receive =
            protocol.receive(
                any, comm.ownEnvelope(REQUEST_TAG), any, requestMemory, 0, requestMemory.size());
      }
      if (!isDone(receive)) {
        return;
      }
      int rank = receive.source();
      receive.release();
      receive = null;
      if (rank != 0) {
        onRemoteRequest.run();
      }
      handle(
          protocol,
          rank,
          REQUEST_KINDS.get((int) request[0]),
          (int) request[1],
          request[2],
          request[3]);
    }
  }

  private void handle(Protocol protocol, int rank, RequestKind kind, int tag, long a, long b) {
    switch (kind) {
      case ADVANCE, SET -> {
        answer(protocol, rank, tag, pointer);
        pointer = kind == RequestKind.SET ? a : pointer + a;
      }
      case READ_LOCK, WRITE_LOCK -> {
        locks.put(new Lock(rank, tag, kind == RequestKind.WRITE_LOCK, a, b), false);
        grant(protocol);
      }
      case UNLOCK -> {
        locks.keySet().removeIf(lock -> lock.rank == rank && lock.tag == a);
        answer(protocol, rank, tag, 0);
        grant(protocol);
      }
    }
  }

  private void grant(Protocol protocol) {
    List<Lock> earlier = new ArrayList<>();
    for (Map.Entry<Lock, Boolean> entry : locks.entrySet()) {
      Lock lock = entry.getKey();
      if (!entry.getValue() && earlier.reversed().stream().noneMatch(lock::excludes)) {
        entry.setValue(true);
        answer(protocol, lock.rank, lock.tag, lock.tag);
      }
      earlier.add(lock);
    }
  }

  private void answer(Protocol protocol, int rank, int tag, long value) {
    Memory answer = Memory.wrap(new long[] {value});
    protocol
        .send(comm.group().peer(rank), comm.envelopeTo(rank, tag), 0, answer, 0, Long.BYTES, false)
        .release();
  }

  /** Stops the server. No rank may send a request afterwards. */
  @Override
  public void release() {
    stopped = true;
    if (receive != null) {
      receive.cancel();
      receive.release();
      receive = null;
    }
  }

  @Override
  public boolean isMet() {
    return stopped;
  }

  @Override
  public void describe(WaitDescription description) {
    // Nobody waits for it.
  }
}
