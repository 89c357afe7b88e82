package dev.muster.fabric.tcp.datapath;

import static dev.muster.fabric.tcp.datapath.BurstAcknowledgement.DELAY_NANOS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.fabric.FrameSink;
import dev.muster.memory.Cursor;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class BurstAcknowledgementTest {
  private static final FrameSink DISCARD =
      new FrameSink() {
        @Override
        public Cursor begin(int peer, long word0, long word1, long word2, long payloadLength) {
          return new Cursor();
        }

        @Override
        public void end(int peer) {}
      };

  private long lengthWord;
  private final TcpLink link = new TcpLink(0, null, null, new NagleControl());
  private final OptionsOnlySocket socket =
      new OptionsOnlySocket() {
        @Override
        public int read(StagingBuffer staging, int from, int to) {
          staging.header[3] = lengthWord;
          staging.storeHeader();
          return StagingBuffer.HEADER_BYTES;
        }
      };

  @BeforeEach
  void connect() {
    link.connect(socket, new StagingBuffer(), new StagingBuffer());
  }

  @Test
  void itIsSentOnceAndLaterFramesDoNotPutItOff() {
    BurstAcknowledgement acknowledgement = link.acknowledgement();
    acknowledgement.owe(0);
    acknowledgement.owe(DELAY_NANOS - 1);
    acknowledgement.sendIfDue(DELAY_NANOS - 1);
    assertThat(socket.acknowledgements).isZero();
    acknowledgement.sendIfDue(DELAY_NANOS);
    assertThat(socket.acknowledgements).isOne();
    acknowledgement.sendIfDue(9 * DELAY_NANOS);
    assertThat(socket.acknowledgements).isOne();
  }

  @Test
  void itIsOwedFromAMarkedFrameUntilAPlainOneOrAReply() {
    assertThat(isOwedAfter(0)).isFalse();
    assertThat(isOwedAfter(StagingBuffer.IN_BURST)).isTrue();
    assertThat(isOwedAfter(0)).isFalse();
    assertThat(isOwedAfter(StagingBuffer.IN_BURST)).isTrue();
    link.send(0, 0, 0, new Cursor());
    assertThat(link.acknowledgement().isOwed()).isFalse();
  }

  private boolean isOwedAfter(long word) {
    lengthWord = word;
    link.receive(DISCARD);
    return link.acknowledgement().isOwed();
  }
}
