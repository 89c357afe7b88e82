package dev.muster.launcher.os;

import dev.muster.os.Libc;
import dev.muster.os.OsException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;

/**
 * An event loop over {@code poll(2)}. One thread waits for descriptors, and runs the tasks that
 * other threads give it.
 */
public final class Poller implements Executor, AutoCloseable {
  private static final int POLLIN = 1;
  private static final int POLLOUT = 4;

  /** A pollfd is an int and two shorts: the events wanted, and those returned. Little-endian. */
  private static final int POLLFD_BYTES = 8;

  private static final byte[] ONE = {1, 0, 0, 0, 0, 0, 0, 0};

  private final Descriptor wakeUp = Descriptor.eventCounter();
  private final Queue<Runnable> tasks = new ConcurrentLinkedQueue<>();
  private final List<Interest> interests = new ArrayList<>();
  private ByteBuffer table = NativeBuffers.lasting(0);

  private record Interest(Descriptor descriptor, int events, Runnable action) {}

  /** Has the polling thread run a task. Any thread may call this. */
  @Override
  public synchronized void execute(Runnable task) {
    if (wakeUp.isOpen()) {
      tasks.add(task);
      wakeUp.write(ONE, 0);
    }
  }

  /** Drops all tasks from now on. */
  @Override
  public synchronized void close() {
    wakeUp.close();
  }

  /** Runs an action if the descriptor becomes readable during the next {@link #poll} only. */
  public void whenReadable(Descriptor descriptor, Runnable action) {
    add(descriptor, POLLIN, action);
  }

  /** Runs an action if the descriptor becomes writable during the next {@link #poll} only. */
  public void whenWritable(Descriptor descriptor, Runnable action) {
    add(descriptor, POLLOUT, action);
  }

  private void add(Descriptor descriptor, int events, Runnable action) {
    if (descriptor.isOpen()) {
      interests.add(new Interest(descriptor, events, action));
    }
  }

  /** Waits, for ever if the timeout is negative, then runs what is ready. */
  public void poll(int timeoutMillis) {
    whenReadable(wakeUp, this::runTasks);
    if (table.capacity() < POLLFD_BYTES * interests.size()) {
      table = NativeBuffers.lasting(2 * POLLFD_BYTES * interests.size());
    }
    try {
      for (int i = 0; i < interests.size(); i++) {
        table.putInt(POLLFD_BYTES * i, interests.get(i).descriptor.number());
        table.putInt(POLLFD_BYTES * i + 4, interests.get(i).events);
      }
      int ready = Libc.call("poll", NativeBuffers.address(table), interests.size(), timeoutMillis);
      if (ready < 0 && ready != -Libc.EINTR) {
        throw new OsException(-ready);
      }
      for (int i = 0; i < interests.size(); i++) {
        Interest interest = interests.get(i);
        if (table.getInt(POLLFD_BYTES * i + 4) >>> 16 != 0 && interest.descriptor.isOpen()) {
          interest.action.run();
        }
      }
    } finally {
      interests.clear();
    }
  }

  private void runTasks() {
    wakeUp.read();
    for (Runnable task = tasks.poll(); task != null; task = tasks.poll()) {
      task.run();
    }
  }
}
