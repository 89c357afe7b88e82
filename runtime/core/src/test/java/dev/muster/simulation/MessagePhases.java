package dev.muster.simulation;

import static dev.muster.datatype.Primitive.BYTE;
import static dev.muster.pointtopoint.PointToPoint.ANY_SOURCE;
import static dev.muster.pointtopoint.PointToPoint.ANY_TAG;
import static dev.muster.testing.Storage.contents;
import static dev.muster.testing.Storage.noise;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.muster.engine.operation.Operation;
import dev.muster.memory.Memory;
import dev.muster.pointtopoint.PointToPoint;
import dev.muster.pointtopoint.SendMode;
import dev.muster.testing.ReceiveStatus;
import dev.muster.testing.Storage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** Point-to-point phases of a random program, each with the outcome that the standard demands. */
final class MessagePhases {
  private static final int LENGTH_BITS = 13;
  private static final List<SendMode> MODES = List.of(SendMode.values());

  private record Message(int source, int dest, int tag, int length, long seed) {
    byte[] bytes() {
      return noise(length, seed);
    }
  }

  private record Received(ReceiveStatus status, Memory buffer) {}

  private final ProgramThread thread;
  private final PointToPoint own;

  /** All threads of a rank use it, so a tag is never a wildcard there. */
  private final PointToPoint world;

  private int nextTag;

  MessagePhases(ProgramThread thread, int firstTag) {
    this.thread = thread;
    this.own = thread.comm.pointToPoint();
    this.world = thread.rank.world.pointToPoint();
    this.nextTag = firstTag;
  }

  void runOne() {
    switch (thread.agreedChoice(8)) {
      case 0, 1, 2 -> single();
      case 3, 4 -> shuffled();
      case 5 -> wildcards();
      case 6 -> ring();
      default -> cancelled();
    }
  }

  private int anyRank() {
    return thread.agreed.nextInt(thread.size);
  }

  private Message message(int source, int dest, int tag) {
    return new Message(
        source, dest, tag, thread.agreedLength(LENGTH_BITS), thread.agreed.nextLong());
  }

  /** Starts a send in any mode, and spoils its buffer as soon as that is allowed. */
  private void send(PointToPoint calls, Message message, boolean mayBlock) {
    if (thread.me != message.source) {
      return;
    }
    Memory buffer = thread.storage().holding(message.bytes());
    SendMode mode = MODES.get(thread.own.nextInt(MODES.size()));
    Operation send =
        calls.prepareSend(buffer, message.length, BYTE, message.dest, message.tag, mode).get();
    if (mayBlock && thread.own.nextBoolean()) {
      thread.rank.requests.await(send);
      spoil(buffer);
    } else if (thread.own.nextInt(4) == 0) {
      thread.rank.requests.abandon(send);
    } else {
      thread.later(send, _ -> spoil(buffer));
    }
  }

  private static void spoil(Memory buffer) {
    Memory.copy(Storage.HEAP.empty((int) buffer.size()), 0, buffer, 0, buffer.size());
  }

  private static void check(Message expected, ReceiveStatus status, Memory buffer) {
    assertEquals(new ReceiveStatus(expected.source, expected.tag, expected.length), status);
    assertArrayEquals(Arrays.copyOf(expected.bytes(), (int) buffer.size()), contents(buffer));
  }

  private void receive(PointToPoint calls, Message message, int tag) {
    Memory buffer = thread.storage().empty(message.length + thread.own.nextInt(3));
    Operation receive = calls.startReceive(buffer, buffer.size(), BYTE, message.source, tag);
    thread.later(receive, status -> check(message, status, buffer));
  }

  /** One message, for which either end may block or probe. */
  private void single() {
    Message message = message(anyRank(), anyRank(), nextTag++);
    send(own, message, message.source != message.dest);
    if (thread.me != message.dest) {
      return;
    }
    int source = message.source;
    int tag = thread.own.nextBoolean() ? ANY_TAG : message.tag;
    Memory buffer = thread.storage().empty(message.length);
    switch (thread.own.nextInt(4)) {
      case 0 ->
          check(
              message,
              own.receive(buffer, message.length, BYTE, source, tag, ReceiveStatus::new),
              buffer);
      case 1 -> {
        assertEquals(
            new ReceiveStatus(source, message.tag, message.length),
            own.probe(source, tag, ReceiveStatus::new));
        receive(own, message, tag);
      }
      case 2 ->
          thread.later(
              own.matchingProbe(source, tag).startReceive(buffer, message.length, BYTE),
              status -> check(message, status, buffer));
      default -> receive(own, message, tag);
    }
  }

  /** A burst of messages, which are received in another order. */
  private void shuffled() {
    PointToPoint calls = thread.agreed.nextBoolean() ? own : world;
    List<Message> messages = new ArrayList<>();
    for (int left = thread.agreed.nextInt(12); left > 0; left--) {
      messages.add(message(anyRank(), anyRank(), nextTag++));
    }
    messages.forEach(message -> send(calls, message, false));
    Collections.shuffle(messages, thread.own);
    for (Message message : messages) {
      if (message.dest == thread.me) {
        receive(calls, message, message.tag);
      }
    }
  }

  /** Messages from any source. Those of one source go to the receives in the order of posting. */
  private void wildcards() {
    boolean anyTag = thread.agreed.nextBoolean();
    int dest = anyRank();
    int tag = nextTag++;
    List<Message> messages = new ArrayList<>();
    for (int left = thread.agreed.nextInt(8); left > 0; left--) {
      messages.add(message(anyRank(), dest, anyTag ? nextTag++ : tag));
    }
    messages.forEach(message -> send(own, message, false));
    if (thread.me == dest) {
      Received[] received = new Received[messages.size()];
      for (int i = 0; i < received.length; i++) {
        int index = i;
        Memory buffer = thread.storage().empty(1 << LENGTH_BITS);
        thread.later(
            own.startReceive(buffer, buffer.size(), BYTE, ANY_SOURCE, anyTag ? ANY_TAG : tag),
            status -> {
              received[index] = new Received(status, buffer);
              if (!Arrays.asList(received).contains(null)) {
                checkOrder(messages, received);
              }
            });
      }
      if (anyTag) {
        thread.completeAll();
      }
    }
    if (anyTag) { // or these receives could take the messages of the next phase
      thread.comm.collectives().barrier();
    }
  }

  private static void checkOrder(List<Message> unreceived, Received[] received) {
    for (Received one : received) {
      Message earliest =
          unreceived.stream()
              .filter(m -> m.source == one.status.source())
              .findFirst()
              .orElseThrow();
      unreceived.remove(earliest);
      check(earliest, one.status, one.buffer);
    }
  }

  private void ring() {
    int length = thread.agreedLength(LENGTH_BITS);
    long seed = thread.agreed.nextLong();
    int tag = nextTag++;
    int left = Math.floorMod(thread.me - 1, thread.size);
    int right = (thread.me + 1) % thread.size;
    Memory buffer = thread.storage().holding(noise(length, seed + thread.me));
    ReceiveStatus status =
        own.sendReceiveReplace(buffer, length, BYTE, right, tag, left, tag, ReceiveStatus::new);
    check(new Message(left, thread.me, tag, length, seed + left), status, buffer);
  }

  /** Both ends try to cancel. Either the message arrives whole, or neither end sees it. */
  private void cancelled() {
    int source = anyRank();
    int dest = (source + 1 + thread.agreed.nextInt(thread.size - 1)) % thread.size;
    Message message = message(source, dest, nextTag++);
    int verdictTag = nextTag++;
    boolean[] withdrawn = {false};
    if (thread.me == source) {
      Memory buffer = thread.storage().holding(message.bytes());
      Operation send =
          world.startSend(
              buffer, message.length, BYTE, dest, message.tag, thread.own.nextBoolean());
      thread.pause();
      withdrawn[0] = cancel(send);
      thread.rank.requests.finish(send);
      world.send(Memory.wrap(withdrawn), 1, BYTE, dest, verdictTag, false);
    } else if (thread.me == dest) {
      Memory buffer = thread.storage().empty(message.length);
      Operation receive = world.startReceive(buffer, message.length, BYTE, source, message.tag);
      thread.pause();
      boolean missed = cancel(receive);
      ReceiveStatus status = thread.rank.requests.await(receive, ReceiveStatus::new);
      world.receive(Memory.wrap(withdrawn), 1, BYTE, source, verdictTag, ReceiveStatus::new);
      if (withdrawn[0]) {
        assertEquals(true, missed, "a send that was cancelled has been received");
        assertEquals(null, world.tryProbe(source, message.tag, ReceiveStatus::new));
      } else if (missed) {
        receive(world, message, message.tag);
      } else {
        check(message, status, buffer);
      }
    }
  }

  private boolean cancel(Operation operation) {
    thread.rank.requests.cancel(() -> operation);
    thread.rank.requests.awaitCompletion(operation);
    return operation.isCancelled();
  }
}
