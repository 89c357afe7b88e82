package dev.muster.abi.shortmessage;

import dev.muster.abi.argument.Buffers;
import dev.muster.abi.communicator.Comm;
import dev.muster.abi.request.Request;
import dev.muster.engine.matching.Envelope;
import dev.muster.engine.operation.Operation;
import dev.muster.engine.operation.StatusFactory;
import dev.muster.engine.operation.WaitDescription;
import dev.muster.engine.protocol.NativePeers;
import dev.muster.engine.protocol.Protocol;
import dev.muster.memory.RawMemory;
import dev.muster.request.RequestState;
import dev.muster.request.Requests;

/**
 * The receives that C has given the program handles for, and that the engine does not know of. Each
 * is a {@code struct receive} of short_messages.h, and two counts come before their array.
 */
final class DeferredReceives {
  private static final int OLDEST = 0;
  private static final int NEXT = 8;
  private static final int ARRAY = 16;
  private static final int COUNT = 128;

  private static final int STATE = 0;
  private static final int COMM = 8;
  private static final int PEER = 16;
  private static final int ENVELOPE = 24;
  private static final int SOURCE = 32;
  private static final int BUFFER = 40;
  private static final int LENGTH = 48;
  private static final int RECEIVE_BYTES = 56;

  static final int BYTES = ARRAY + COUNT * RECEIVE_BYTES;

  private static final int FREE = 0;
  private static final int POSTED = 1;
  private static final int COMPLETE = 2;
  private static final int IN_JAVA = 3;

  private final long address;
  private final Requests requests;
  private final int firstHandle;

  /** A receive that C has completed. */
  private record Received(int source, int tag, long bytes) implements Operation {
    @Override
    public boolean isMet() {
      return true;
    }

    @Override
    public void describe(WaitDescription description) {
      // It awaits nothing.
    }

    @Override
    public <S> S status(StatusFactory<S> statusFactory) {
      return statusFactory.of(source, tag, bytes);
    }
  }

  DeferredReceives(long address, Requests requests) {
    this.address = address;
    this.requests = requests;
    this.firstHandle =
        Request.HANDLES.reserve(
            COUNT, index -> RawMemory.setLong(at(address, index) + STATE, FREE));
  }

  private static long at(long address, long number) {
    return address + ARRAY + (number & (COUNT - 1)) * RECEIVE_BYTES;
  }

  int firstHandle() {
    return firstHandle;
  }

  boolean areAny() {
    return RawMemory.getLongVolatile(address + OLDEST) != RawMemory.getLong(address + NEXT);
  }

  /**
   * Posts them in their order, and gives each handle its request. Only for code within the engine.
   */
  void post(Protocol protocol) {
    long next = RawMemory.getLong(address + NEXT);
    for (long number = RawMemory.getLong(address + OLDEST); number < next; number++) {
      long receive = at(address, number);
      long state = RawMemory.getLong(receive + STATE);
      if (state == POSTED || state == COMPLETE) {
        RawMemory.setLong(receive + STATE, IN_JAVA);
        Operation operation = state == POSTED ? post(protocol, receive) : received(receive);
        Request.HANDLES.adopt(
            new Request(
                RequestState.of(requests, operation),
                Comm.forErrors(Routes.handleAt(receive + COMM))),
            (int) number & (COUNT - 1));
      }
    }
    RawMemory.setLongRelease(address + OLDEST, next);
  }

  private static Operation post(Protocol protocol, long receive) {
    return protocol.receive(
        NativePeers.id(RawMemory.getLong(receive + PEER)),
        RawMemory.getLong(receive + ENVELOPE),
        (int) RawMemory.getLong(receive + SOURCE),
        Buffers.at(RawMemory.getLong(receive + BUFFER)),
        0,
        RawMemory.getLong(receive + LENGTH));
  }

  private static Operation received(long receive) {
    return new Received(
        (int) RawMemory.getLong(receive + SOURCE),
        Envelope.tag(RawMemory.getLong(receive + ENVELOPE)),
        RawMemory.getLong(receive + LENGTH));
  }

  /** Adds a receive with the tag 0 as C does, and returns its handle. No other may be under way. */
  long add(long route, long buffer, long bytes) {
    long number = RawMemory.getLong(address + NEXT);
    long receive = at(address, number);
    RawMemory.setLong(receive + STATE, POSTED);
    RawMemory.setLong(receive + COMM, RawMemory.getLong(route + Routes.COMM));
    RawMemory.setLong(receive + PEER, RawMemory.getLong(route + Routes.PEER));
    RawMemory.setLong(receive + ENVELOPE, RawMemory.getLong(route + Routes.RECEIVE_ENVELOPE));
    RawMemory.setLong(receive + SOURCE, RawMemory.getLong(route + Routes.RANK));
    RawMemory.setLong(receive + BUFFER, buffer);
    RawMemory.setLong(receive + LENGTH, bytes);
    RawMemory.setLong(address + NEXT, number + 1);
    return firstHandle + (number & (COUNT - 1));
  }
}
