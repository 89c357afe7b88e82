package dev.muster.fabric.tcp.datapath;

import static java.util.Objects.requireNonNull;

import dev.muster.diagnosis.Diagnosis;
import dev.muster.fabric.FrameSink;
import dev.muster.fabric.Link;
import dev.muster.fabric.tcp.address.PeerDirectory;
import dev.muster.fabric.tcp.connect.TcpConnector;
import dev.muster.memory.Cursor;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * The link to one peer over tcp. Sends are blocked until the connection is made, and dropped after
 * it has ended.
 */
final class TcpLink implements Link {
  private static final int EAGER_LIMIT = 256 << 10;

  private final int peer;
  private final PeerDirectory directory;
  private final TcpConnector connector;
  private final NagleControl nagle;
  private @Nullable DataSocket socket;
  private @Nullable BurstAcknowledgement acknowledgement;
  private @Nullable FrameWriter writer;
  private @Nullable FrameReader reader;
  private boolean asked;
  private boolean full;
  private boolean ended;

  TcpLink(int peer, PeerDirectory directory, TcpConnector connector, NagleControl nagle) {
    this.nagle = nagle;
    this.peer = peer;
    this.directory = directory;
    this.connector = connector;
  }

  void connect(DataSocket socket, StagingBuffer out, StagingBuffer in) {
    this.socket = socket;
    acknowledgement = new BurstAcknowledgement(socket);
    writer = new FrameWriter(socket, out);
    reader = new FrameReader(peer, socket, in);
  }

  @Override
  public Outcome send(long word0, long word1, long word2, Cursor payload) {
    if (ended) {
      return Outcome.SENT;
    }
    if (writer == null) {
      if (!asked) {
        asked = true;
        connector.activateStandby(peer);
      }
      return Outcome.BLOCKED;
    }
    try {
      boolean inBurst =
          nagle.beforeWrite(requireNonNull(socket), payload.length(), System.nanoTime());
      Outcome outcome = writer.write(word0, word1, word2, payload, inBurst);
      nagle.afterWrite(System.nanoTime());
      full = outcome != Outcome.SENT;
      if (!full) {
        acknowledgement().cancel();
      }
      return outcome;
    } catch (IOException e) {
      if (!directory.isForRemoteJobs()) {
        lost(e);
      }
      return Outcome
          .SENT; // reading the rest of the stream will show whether the peer left in order
    }
  }

  boolean receive(FrameSink sink) {
    try {
      FrameReader frames = requireNonNull(reader);
      if (!frames.read(sink)) {
        return false;
      }
      if (frames.isInBurst()) {
        acknowledgement().owe(System.nanoTime());
      } else {
        acknowledgement().cancel();
      }
      return true;
    } catch (IOException e) {
      lost(e);
      return true;
    }
  }

  /** Only a connected link has one. */
  BurstAcknowledgement acknowledgement() {
    return requireNonNull(acknowledgement);
  }

  void end() {
    ended = true;
  }

  boolean hasEnded() {
    return ended;
  }

  /**
   * Whether a frame waits for room. {@link SocketWatcher} reads this on the event loop, and its
   * task there makes the value visible.
   */
  boolean isFull() {
    return full;
  }

  @Override
  public int eagerLimit() {
    return EAGER_LIMIT;
  }

  /** Within a job, no rank closes a socket until all have left Finalize's barrier. */
  private void lost(IOException cause) {
    ended = true;
    directory.lost(
        peer,
        new Diagnosis(
            Diagnosis.PEER_LOST,
            "The tcp connection to "
                + directory.describe(peer)
                + " was lost: "
                + cause.getMessage()
                + ".",
            ""));
  }
}
