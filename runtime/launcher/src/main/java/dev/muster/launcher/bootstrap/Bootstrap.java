package dev.muster.launcher.bootstrap;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.launcher.hosts.HostEntry;
import dev.muster.launcher.protocol.ControlReceiver;

/** A way to get the agents for one job. Once they are connected, all jobs run in the same way. */
public interface Bootstrap extends AutoCloseable {
  /**
   * Gets an agent on the host, and connects the receiver to it. Many threads call this at once. It
   * blocks, but has a deadline.
   *
   * @throws DiagnosedException naming the host and the cause
   */
  void connect(HostEntry host, ControlReceiver receiver) throws InterruptedException;

  /** Ends whatever was started. */
  @Override
  void close();
}
