package dev.muster.os;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/**
 * Copies between this process and another with {@code process_vm_readv} and {@code
 * process_vm_writev}. That needs the right to trace the other, which Yama or seccomp may withhold.
 * It is for one thread at a time.
 */
public final class CrossMemoryAttach {
  private static final long LOCAL = 0;
  private static final long REMOTE = 16;
  private static final long WORD = 32;

  private final long pid;

  /** Two {@code iovec}s, and room for a word. */
  private final MemorySegment vectors = Arena.ofAuto().allocate(JAVA_LONG, 5);

  public CrossMemoryAttach(long pid) {
    this.pid = pid;
  }

  /** Whether the other process can be read, and has this value at an address. */
  public boolean holds(long remote, long value) {
    return read(remote, vectors.address() + WORD, Long.BYTES)
        && vectors.get(JAVA_LONG, WORD) == value;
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
      vectors.set(JAVA_LONG, LOCAL, local + done);
      vectors.set(JAVA_LONG, LOCAL + 8, bytes - done);
      vectors.set(JAVA_LONG, REMOTE, remote + done);
      vectors.set(JAVA_LONG, REMOTE + 8, bytes - done);
      long copied = syscall.call(pid, vectors.address() + LOCAL, 1, vectors.address() + REMOTE, 1);
      if (copied <= 0) {
        return false;
      }
      done += copied;
    }
    return true;
  }
}
