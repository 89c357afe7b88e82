package dev.muster.os;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Copies between this process and another with {@code process_vm_readv} and {@code
 * process_vm_writev}. That needs the right to trace the other, which Yama or seccomp may withhold.
 * It is for one thread at a time.
 */
public final class CrossMemoryAttach {
  private static final int LOCAL = 0;
  private static final int REMOTE = 16;
  private static final int WORD = 32;

  private final long pid;

  /** Two {@code iovec}s, and room for a word. */
  private final ByteBuffer vectors =
      ByteBuffer.allocateDirect(5 * Long.BYTES).order(ByteOrder.nativeOrder());

  private final long address = MemorySegment.ofBuffer(vectors).address();

  public CrossMemoryAttach(long pid) {
    this.pid = pid;
  }

  /** Whether the other process can be read, and has this value at an address. */
  public boolean holds(long remote, long value) {
    return read(remote, address + WORD, Long.BYTES) && vectors.getLong(WORD) == value;
  }

  /** Returns whether all the bytes were copied. */
  public boolean read(long remote, long local, long bytes) {
    return copy(Syscall.PROCESS_VM_READV, remote, local, bytes);
  }

  /** Returns whether all the bytes were copied. */
  public boolean write(long remote, long local, long bytes) {
    return copy(Syscall.PROCESS_VM_WRITEV, remote, local, bytes);
  }

  private boolean copy(Syscall syscall, long remote, long local, long bytes) {
    for (long done = 0; done < bytes; ) { // one call copies less than 2 GiB
      vectors.putLong(LOCAL, local + done);
      vectors.putLong(LOCAL + 8, bytes - done);
      vectors.putLong(REMOTE, remote + done);
      vectors.putLong(REMOTE + 8, bytes - done);
      long copied = syscall.call(pid, address + LOCAL, 1, address + REMOTE, 1);
      if (copied <= 0) {
        return false;
      }
      done += copied;
    }
    return true;
  }
}
