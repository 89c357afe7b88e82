package dev.muster.fabric.shm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.muster.datatype.Primitive;
import dev.muster.engine.operation.Operation;
import dev.muster.engine.operation.StatusFactory;
import dev.muster.fabric.NextFrame;
import dev.muster.memory.Memory;
import dev.muster.pointtopoint.PointToPoint;
import dev.muster.rank.Rank;
import dev.muster.request.RequestState;
import dev.muster.testing.TestJob;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A rank sends to itself through a ring, so that it is certain which messages have arrived. */
class DirectReceiveTest {
  private static final StatusFactory<String> STATUS = (_, tag, bytes) -> bytes + " with tag " + tag;

  private Rank rank;
  private PointToPoint self;

  private void withRing(Runnable test) {
    new TestJob(1, TestJob.Layout.SHM)
        .run(
            started -> {
              rank = started;
              self = rank.world().pointToPoint();
              try (ShmLoopback ring = new ShmLoopback(0, false)) {
                rank.engine()
                    .withLoopback(
                        ring.fabric(),
                        ring.link(),
                        () -> {
                          send(0, new byte[0]); // The first frame shows which ring is the sender's.
                          receive(0, new byte[0]);
                          test.run();
                        });
              }
            });
  }

  private void send(int tag, byte[] data) {
    self.send(Memory.wrap(data), data.length, Primitive.BYTE, 0, tag, false);
  }

  private String receive(int tag, byte[] data) {
    return self.receive(Memory.wrap(data), data.length, Primitive.BYTE, 0, tag, STATUS);
  }

  @Test
  void messageOfAnyEagerSizeIsReadFromTheRing() {
    withRing(
        () -> {
          long envelope = rank.world().ownEnvelope(PointToPoint.ANY_TAG);
          for (int bytes : new int[] {0, 1, 104, 105, 16_384, 16_385, 60_000}) {
            byte[] sent = new byte[bytes];
            byte[] seen = new byte[bytes + 1];
            new Random(bytes).nextBytes(sent);
            // Within the engine, the rank's periodic progress cannot take the message in first.
            rank.engine()
                .run(
                    protocol -> {
                      assertThat(
                              protocol.sendAtOnce(
                                  0, rank.world().ownEnvelope(7), 0, Memory.wrap(sent), 0, bytes))
                          .isTrue();
                      NextFrame message = protocol.awaitMessage(0, envelope, 0, 0);
                      message.copyTo(Memory.wrap(seen), 0);
                      protocol.received(0, message);
                      assertThat(protocol.awaitMessage(0, envelope, 0, 0)).isNull();
                    });
            assertThat(seen).isEqualTo(Arrays.copyOf(sent, bytes + 1));
          }
          send(7, new byte[3]);
          assertThat(receive(PointToPoint.ANY_TAG, new byte[9])).isEqualTo("3 with tag 7");
        });
  }

  @Test
  void messageInTheRingNeverOvertakesOneThatIsStored() {
    withRing(
        () -> {
          send(1, new byte[1]);
          rank.engine().poll();
          send(1, new byte[2]);
          assertThat(receive(1, new byte[9])).isEqualTo("1 with tag 1");
          assertThat(receive(1, new byte[9])).isEqualTo("2 with tag 1");
        });
  }

  @Test
  void receiveNeverOvertakesOneThatIsPosted() {
    withRing(
        () -> {
          Operation earlier =
              self.startReceive(
                  Memory.wrap(new byte[9]), 9, Primitive.BYTE, PointToPoint.ANY_SOURCE, 1);
          send(1, new byte[1]);
          send(1, new byte[2]);
          assertThat(receive(1, new byte[9])).isEqualTo("2 with tag 1");
          assertThat(rank.requests().await(earlier, STATUS)).isEqualTo("1 with tag 1");
        });
  }

  @Test
  void waitTakesOnlyTheMessageThatMatchingWouldGiveIt() {
    withRing(
        () -> {
          List<String> seen = new ArrayList<>();
          List<RequestState> posted = Stream.of(2, 1, 1, 3, 3).map(this::post).toList();
          int[] tags = {1, 2, 1, 3, 3};
          for (int i = 0; i < tags.length; i++) {
            send(tags[i], new byte[i]);
          }
          for (int i : new int[] {0, 2, 1, 4, 3}) {
            posted.get(i).complete(done -> seen.add(done.status(STATUS)));
          }
          RequestState alone = post(4);
          send(4, new byte[10]);
          assertThatThrownBy(() -> alone.complete(_ -> {})).hasMessageContaining("truncated");
          assertThat(seen)
              .containsExactly(
                  "1 with tag 2", "2 with tag 1", "0 with tag 1", "4 with tag 3", "3 with tag 3");
        });
  }

  private RequestState post(int tag) {
    return RequestState.of(
        rank.requests(), self.startReceive(Memory.wrap(new byte[9]), 9, Primitive.BYTE, 0, tag));
  }

  @Test
  void messageWithAnotherTagOrTooLongIsNotTakenForTheRightOne() {
    withRing(
        () -> {
          send(1, new byte[1]);
          send(2, new byte[2]);
          assertThat(receive(2, new byte[9])).isEqualTo("2 with tag 2");
          assertThat(receive(1, new byte[9])).isEqualTo("1 with tag 1");
          send(3, new byte[10]);
          assertThatThrownBy(() -> receive(3, new byte[9])).hasMessageContaining("truncated");
        });
  }
}
