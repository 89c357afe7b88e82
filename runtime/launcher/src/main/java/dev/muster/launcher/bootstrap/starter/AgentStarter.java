package dev.muster.launcher.bootstrap.starter;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.launcher.hosts.HostEntry;
import java.net.InetSocketAddress;

/** A way to start an agent on a host and give it the secret. */
public interface AgentStarter {
  /**
   * Returns where the host's agent listens. Many threads call this at once. It has a deadline.
   *
   * @throws DiagnosedException naming the host and the cause
   */
  InetSocketAddress start(HostEntry host) throws InterruptedException;

  /** Removes the files that it made, if any. */
  default void cleanUp() {}
}
