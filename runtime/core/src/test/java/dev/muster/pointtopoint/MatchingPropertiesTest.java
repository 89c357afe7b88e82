package dev.muster.pointtopoint;

import static dev.muster.datatype.Primitive.BYTE;
import static dev.muster.pointtopoint.PointToPoint.ANY_SOURCE;
import static dev.muster.pointtopoint.PointToPoint.ANY_TAG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.muster.communicator.CommunicatorConstructors;
import dev.muster.engine.operation.Operation;
import dev.muster.memory.Memory;
import dev.muster.rank.Rank;
import dev.muster.testing.ReceiveStatus;
import dev.muster.testing.Storage;
import dev.muster.testing.TestJob;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

/**
 * Rank 0 posts receives while the others send, in one random order that markers enforce. The model
 * is the standard's rule over two plain lists: the earliest that matches.
 */
class MatchingPropertiesTest {
  private static final int EVENTS = 120;
  private static final int[] LENGTHS = {0, 4, 100, 5000, 70_000, 300_000};
  private static final int MAX_LENGTH = 300_000;

  /** A send to rank 0 or a receive at it, on one of two communicators. */
  private record Event(int id, boolean isSend, int comm, int source, int tag, int length) {
    boolean accepts(Event send) {
      return comm == send.comm
          && (source == ANY_SOURCE || source == send.source)
          && (tag == ANY_TAG || tag == send.tag);
    }
  }

  /** The events, and for each receive the send that it must get and what a probe before it sees. */
  private static final class Model {
    final List<Event> events = new ArrayList<>();
    final Map<Event, Event> matches = new HashMap<>();
    final Map<Event, Event> probed = new HashMap<>();
    private final List<Event> posted = new ArrayList<>();
    private final List<Event> unexpected = new ArrayList<>();

    Model(int size, long seed) {
      Random random = new Random(seed);
      for (int i = 0; i < EVENTS; i++) {
        boolean isSend = random.nextBoolean();
        int source = !isSend && random.nextInt(3) == 0 ? ANY_SOURCE : random.nextInt(size);
        int tag = !isSend && random.nextInt(3) == 0 ? ANY_TAG : random.nextInt(3);
        add(isSend, random.nextInt(2), source, tag, LENGTHS[random.nextInt(LENGTHS.length)]);
      }
      while (!unexpected.isEmpty()) {
        add(false, unexpected.getFirst().comm(), ANY_SOURCE, ANY_TAG, 0);
      }
      while (!posted.isEmpty()) {
        Event receive = posted.getFirst();
        add(true, receive.comm(), Math.max(0, receive.source()), Math.max(0, receive.tag()), 4);
      }
    }

    private void add(boolean isSend, int comm, int source, int tag, int length) {
      Event event = new Event(events.size(), isSend, comm, source, tag, length);
      events.add(event);
      List<Event> others = isSend ? posted : unexpected;
      Event other =
          others.stream()
              .filter(candidate -> isSend ? candidate.accepts(event) : event.accepts(candidate))
              .findFirst()
              .orElse(null);
      if (other == null) {
        (isSend ? unexpected : posted).add(event);
      } else if (others.remove(other) && isSend) {
        matches.put(other, event);
      } else {
        matches.put(event, other);
        probed.put(event, other);
      }
    }
  }

  @Property(tries = 45, seed = "20261")
  void eachReceiveGetsTheMessageThatTheModelSays(
      @ForAll @IntRange(min = 1, max = 9) int size,
      @ForAll TestJob.Layout layout,
      @ForAll boolean littleCredit,
      @ForAll long seed) {
    Model model = new Model(size, seed);
    new TestJob(size, layout)
        .unexpectedBytes(littleCredit ? 0 : 64 << 20)
        .run(rank -> play(rank, model));
  }

  private static void play(Rank rank, Model model) {
    int me = rank.world().rank();
    PointToPoint markers = rank.world().pointToPoint();
    PointToPoint[] comms = {
      CommunicatorConstructors.dup(rank.world()).pointToPoint(),
      CommunicatorConstructors.dup(rank.world()).pointToPoint()
    };
    List<Operation> sends = new ArrayList<>();
    Map<Event, Operation> receives = new HashMap<>();
    Map<Event, byte[]> buffers = new HashMap<>();
    for (Event event : model.events) {
      PointToPoint comm = comms[event.comm()];
      if (event.isSend()) {
        if (me == 0) {
          sends.add(markers.startSend(null, 0, BYTE, event.source(), 0, false));
        }
        if (me == event.source()) {
          markers.receive(null, 0, BYTE, 0, 0, ReceiveStatus::new);
          Memory message = Memory.wrap(Storage.noise(event.length(), event.id()));
          boolean synchronous = event.id() % 5 == 0;
          sends.add(comm.startSend(message, event.length(), BYTE, 0, event.tag(), synchronous));
          sends.add(markers.startSend(null, 0, BYTE, 0, 1, false));
        }
        if (me == 0) {
          markers.receive(null, 0, BYTE, event.source(), 1, ReceiveStatus::new);
        }
      } else if (me == 0) {
        assertThat(comm.<ReceiveStatus>tryProbe(event.source(), event.tag(), ReceiveStatus::new))
            .isEqualTo(status(model.probed.get(event)));
        buffers.put(event, new byte[MAX_LENGTH]);
        Memory buffer = Memory.wrap(buffers.get(event));
        receives.put(
            event, comm.startReceive(buffer, MAX_LENGTH, BYTE, event.source(), event.tag()));
      }
    }
    receives.forEach(
        (receive, transfer) -> {
          Event send = model.matches.get(receive);
          assertThat(rank.requests().await(transfer, ReceiveStatus::new)).isEqualTo(status(send));
          assertArrayEquals(
              Arrays.copyOf(Storage.noise(send.length(), send.id()), MAX_LENGTH),
              buffers.get(receive));
        });
    sends.forEach(rank.requests()::await);
  }

  private static ReceiveStatus status(Event send) {
    return send == null ? null : new ReceiveStatus(send.source(), send.tag(), send.length());
  }
}
