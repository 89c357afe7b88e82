package dev.muster.launcher.agent.rank;

import dev.muster.launcher.protocol.ControlLink;
import dev.muster.launcher.protocol.ControlMessage.Output;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Sends output while mpiexec has room for it. Without room the agent stops reading, the pipes fill,
 * and the ranks wait, as they would for a slow terminal.
 */
public final class OutputWindow {
  private final ControlLink link;
  private final AtomicLong credit;
  private long granted;

  public OutputWindow(ControlLink link) {
    this(link, new AtomicLong());
  }

  private OutputWindow(ControlLink link, AtomicLong credit) {
    this.link = link;
    this.credit = credit;
  }

  /** Returns a window that shares this one's credit, for the output of a spawned job. */
  public OutputWindow through(ControlLink other) {
    return new OutputWindow(other, credit);
  }

  public void grant(int bytes) {
    granted += bytes;
    credit.addAndGet(bytes);
  }

  /** The number of bytes that have been sent, including those of spawned jobs. */
  public long sent() {
    return granted - credit.get();
  }

  public boolean isOpen() {
    return credit.get() > 0;
  }

  void send(Output output) {
    credit.addAndGet(-output.bytes().length);
    link.send(output);
  }
}
