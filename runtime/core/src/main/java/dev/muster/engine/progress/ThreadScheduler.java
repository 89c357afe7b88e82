package dev.muster.engine.progress;

import java.util.concurrent.locks.ReentrantLock;

/** The engine's clock, locks and threads. A simulation puts seeded ones in place of the JVM's. */
public interface ThreadScheduler {
  ThreadScheduler SYSTEM =
      new ThreadScheduler() {
        @Override
        public long nanoTime() {
          return System.nanoTime();
        }

        @Override
        public ReentrantLock newLock() {
          return new ReentrantLock(true);
        }

        @Override
        public void start(String name, Runnable work) {
          Thread.ofPlatform().daemon().name(name).start(work);
        }
      };

  long nanoTime();

  /** Returns a fair lock. With an unfair one, a thread that polls would keep all others out. */
  ReentrantLock newLock();

  /** Starts a thread that does not keep the process alive. */
  void start(String name, Runnable work);
}
