package mpi;

import dev.muster.tool.PerformanceHandle;
import dev.muster.tool.PerformanceSession;

/**
 * One {@link Tool}'s view of a performance variable. A counter begins at 0, and is started. A
 * variable that shows a present level or size can only be read.
 */
public final class Measurement implements Freeable {
  private final PerformanceSession session;
  private final PerformanceHandle handle;

  Measurement(PerformanceSession session, PerformanceHandle handle) {
    this.session = session;
    this.handle = handle;
    if (!handle.variable().isContinuous()) {
      handle.start();
    }
  }

  /** Returns the one value, or one for each rank if the variable is bound to a communicator. */
  public long[] read() {
    return Tool.get(handle::read);
  }

  /**
   * Works like {@link #read}, and in the same step sets a counter to 0, or a high-water mark to the
   * present level.
   */
  public long[] readAndReset() {
    return Tool.get(handle::readAndReset);
  }

  /** Stops counting, and keeps the values. */
  public void stop() {
    Tool.run(handle::stop);
  }

  /** Goes on counting after {@link #stop}. */
  public void start() {
    Tool.run(handle::start);
  }

  /** Ends the measurement. */
  @Override
  public void free() {
    Tool.run(() -> session.free(handle));
  }
}
