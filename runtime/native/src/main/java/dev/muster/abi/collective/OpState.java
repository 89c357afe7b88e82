package dev.muster.abi.collective;

import dev.muster.abi.process.CallingThread;
import dev.muster.abi.process.Downcalls;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The extra state of an operation of MPIX_Op_create_x. Its destructor runs when the operation is
 * freed, unless a request may still use it. It then runs in a later call that creates or frees such
 * an operation, once nothing refers to this one.
 */
final class OpState {
  private static final ReferenceQueue<Object> UNUSED = new ReferenceQueue<>();
  private static final Map<Reference<?>, OpState> FREED = new ConcurrentHashMap<>();

  final long pointer;
  private final long destructor;
  private volatile boolean usedByRequest;

  OpState(long pointer, long destructor) {
    this.pointer = pointer;
    this.destructor = destructor;
  }

  /** Notes that the calling thread starts a reduction with it. */
  void use() {
    if (destructor != 0) {
      String call = CallingThread.current().call();
      if (call.startsWith("MPI_I") || call.contains("_init")) {
        usedByRequest = true;
      }
    }
  }

  void freed(Object op) {
    if (usedByRequest) {
      FREED.put(new WeakReference<>(op, UNUSED), this);
    } else if (destructor != 0) {
      Downcalls.call(destructor, pointer);
    }
    destroyUnused();
  }

  static void destroyUnused() {
    for (Reference<?> op = UNUSED.poll(); op != null; op = UNUSED.poll()) {
      OpState state = FREED.remove(op);
      if (state != null) {
        Downcalls.call(state.destructor, state.pointer);
      }
    }
  }
}
