package dev.muster.fabric.tcp.datapath;

import dev.muster.memory.Cursor;

/** A socket that takes every write, has nothing to read, and records its options. */
class OptionsOnlySocket implements DataSocket {
  boolean noDelay = true;
  int acknowledgements;

  @Override
  public boolean canUse(Cursor bytes) {
    return false;
  }

  @Override
  public int read(StagingBuffer staging, int from, int to) {
    return 0;
  }

  @Override
  public long read(Cursor target, long most) {
    return 0;
  }

  @Override
  public int write(StagingBuffer staging, int from, int to) {
    return to - from;
  }

  @Override
  public long write(StagingBuffer staging, int from, int to, Cursor rest) {
    return to - from + rest.remaining();
  }

  @Override
  public void setNoDelay(boolean on) {
    noDelay = on;
  }

  @Override
  public void setQuickAck(boolean on) {
    acknowledgements += on ? 1 : 0;
  }
}
