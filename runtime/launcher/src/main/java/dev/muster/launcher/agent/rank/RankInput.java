package dev.muster.launcher.agent.rank;

import dev.muster.launcher.os.Descriptor;
import dev.muster.launcher.os.Poller;
import dev.muster.launcher.protocol.ControlLink;
import dev.muster.launcher.protocol.ControlMessage.InputTaken;

/** Rank 0's stdin. mpiexec reads no more of its own until the last piece is in the pipe. */
public final class RankInput {
  private final Descriptor pipe;
  private final ControlLink link;
  private byte[] pending = new byte[0];
  private int written;

  public RankInput(Descriptor pipe, ControlLink link) {
    this.pipe = pipe;
    this.link = link;
  }

  /** Queues bytes for the pipe. An empty array means the end of the input. */
  public void offer(byte[] bytes) {
    pending = bytes;
    written = 0;
    if (bytes.length == 0) {
      pipe.close();
    }
  }

  public void watch(Poller poller) {
    if (written < pending.length) {
      poller.whenWritable(pipe, this::write);
    }
  }

  private void write() {
    int count = pipe.write(pending, written);
    if (count < 0) {
      pipe.close();
      return;
    }
    written += count;
    if (written == pending.length) {
      link.send(new InputTaken());
    }
  }
}
