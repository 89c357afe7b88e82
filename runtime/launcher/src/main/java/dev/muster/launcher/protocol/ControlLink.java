package dev.muster.launcher.protocol;

/** One direction between mpiexec and an agent. Messages keep their order, and nothing blocks. */
public interface ControlLink {
  void send(ControlMessage message);

  /** Ends the link. What was sent last may be lost. */
  void close();

  /** Whether the other end is a thread of this process. */
  default boolean isInProcess() {
    return false;
  }
}
