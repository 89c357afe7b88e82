package dev.muster.tool;

import dev.muster.tool.PerformanceVariable.VariableClass;
import dev.muster.tool.ToolException.Reason;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;

/** One session's view of a performance variable. Nothing that is done to it affects another. */
public final class PerformanceHandle {
  private final PerformanceVariable variable;
  private final int[] peers;

  /** Its lock guards this object too, so that a read and a reset are one step. */
  private final MessageCounts counts;

  /** A counter's values, less the present counts if it is started. */
  private final long[] offsets;

  private final AtomicLong mark = new AtomicLong();
  private boolean started;
  private boolean freed;

  PerformanceHandle(PerformanceVariable variable, int[] peers, MessageCounts counts) {
    this.variable = variable;
    this.peers = peers;
    this.counts = counts;
    this.offsets = new long[peers.length];
    this.started = variable.isContinuous();
    if (isMark()) {
      reset();
    }
  }

  public PerformanceVariable variable() {
    return variable;
  }

  /** How many values it has. */
  public int count() {
    return peers.length;
  }

  public void start() {
    setStarted(true);
  }

  public void stop() {
    setStarted(false);
  }

  private void setStarted(boolean on) {
    synchronized (counts) {
      long[] values = read();
      if (variable.isContinuous()) {
        throw new ToolException(
            Reason.PVAR_NO_STARTSTOP, variable.toolName() + " cannot be started or stopped");
      }
      started = on;
      write(values);
    }
  }

  public long[] read() {
    synchronized (counts) {
      checkNotFreed();
      long[] values = new long[peers.length];
      Arrays.setAll(values, i -> isMark() ? mark.get() : offsets[i] + running(i));
      return values;
    }
  }

  public void write(long... values) {
    synchronized (counts) {
      checkNotFreed();
      if (variable.isContinuous()) {
        throw new ToolException(
            Reason.PVAR_NO_WRITE, variable.toolName() + " cannot be written or reset");
      }
      if (values.length != count()) {
        throw new ToolException(
            Reason.INVALID,
            variable.toolName() + " has " + count() + " values, not " + values.length);
      }
      if (isMark()) {
        counts.stopRaising(mark);
        mark.set(values[0]);
        if (started) {
          counts.raise(mark);
        }
      } else {
        Arrays.setAll(offsets, i -> values[i] - running(i));
      }
    }
  }

  /** Sets a counter to 0, and a high-water mark to the present level. */
  public void reset() {
    synchronized (counts) {
      write(isMark() ? new long[] {counts.value(variable, 0)} : new long[count()]);
    }
  }

  public long[] readAndReset() {
    synchronized (counts) {
      long[] values = read();
      reset();
      return values;
    }
  }

  void free() {
    synchronized (counts) {
      counts.stopRaising(mark);
      freed = true;
    }
  }

  private long running(int index) {
    return started ? counts.value(variable, peers[index]) : 0;
  }

  private boolean isMark() {
    return variable.variableClass() == VariableClass.HIGHWATERMARK;
  }

  private void checkNotFreed() {
    if (freed) {
      throw new ToolException(Reason.INVALID_HANDLE, "the handle has been freed");
    }
  }
}
