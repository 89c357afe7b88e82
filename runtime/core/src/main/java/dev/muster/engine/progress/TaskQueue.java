package dev.muster.engine.progress;

import dev.muster.engine.protocol.Protocol;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** The tasks that have been woken, and wait to be advanced. */
final class TaskQueue {
  private final Protocol protocol;
  private final ArrayDeque<Task> ready = new ArrayDeque<>();
  private final Queue<Task> wokenOutside = new ConcurrentLinkedQueue<>();
  private volatile boolean anyWokenOutside;

  TaskQueue(Protocol protocol) {
    this.protocol = protocol;
  }

  void start(Task task) {
    assert task.queue == null : "the task is running already";
    task.queue = this;
    task.advance(protocol);
  }

  void add(Task task) {
    if (!task.queued) {
      task.queued = true;
      ready.addLast(task);
    }
  }

  /** As {@link #add}, for a thread that is not in the engine. */
  void addFromOutside(Task task) {
    wokenOutside.add(task);
    anyWokenOutside = true;
  }

  /**
   * Advances each ready task once, and returns whether there was any.
   *
   * @param programRunning whether the program is running its own code meanwhile
   */
  boolean advance(boolean programRunning) {
    if (anyWokenOutside) {
      anyWokenOutside = false;
      for (Task task = wokenOutside.poll(); task != null; task = wokenOutside.poll()) {
        add(task);
      }
    }
    boolean moved = false;
    for (int left = ready.size(); left > 0; left--) {
      Task task = ready.removeFirst();
      if (!task.queued) {
        continue; // it has stopped
      }
      if (programRunning && task.callsProgram()) {
        ready.addLast(task);
      } else {
        task.queued = false;
        task.advance(protocol);
        moved = true;
      }
    }
    return moved;
  }
}
