package dev.muster.tool;

import dev.muster.communicator.Communicator;
import dev.muster.tool.ToolException.Reason;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The handles of one tool, which it can start, stop and reset together. */
public final class PerformanceSession {
  private final EngineObserver observer;
  private final Consumer<PerformanceSession> onFree;
  private final Set<PerformanceHandle> handles = new LinkedHashSet<>();
  private boolean freed;

  PerformanceSession(EngineObserver observer, Consumer<PerformanceSession> onFree) {
    this.observer = observer;
    this.onFree = onFree;
  }

  /** Returns a new handle. The communicator is ignored unless the variable is bound to one. */
  public PerformanceHandle allocate(
      PerformanceVariable variable, @Nullable Communicator communicator) {
    int[] peers = {0};
    if (variable.isBoundToCommunicator()) {
      if (communicator == null) {
        throw new ToolException(Reason.INVALID, variable.toolName() + " needs a communicator");
      }
      peers = communicator.partners().peers().toArray();
    }
    if (variable.category() == Category.MESSAGES) {
      observer.enable();
    }
    synchronized (this) {
      checkNotFreed();
      PerformanceHandle handle = new PerformanceHandle(variable, peers, observer.counts());
      handles.add(handle);
      return handle;
    }
  }

  /** Returns the handle, and fails unless it is one of this session's. */
  public synchronized PerformanceHandle own(PerformanceHandle handle) {
    checkNotFreed();
    if (!handles.contains(handle)) {
      throw new ToolException(Reason.INVALID_HANDLE, "the handle is not one of this session's");
    }
    return handle;
  }

  public synchronized void free(PerformanceHandle handle) {
    handles.remove(own(handle));
    handle.free();
  }

  /** Starts, stops or resets each handle whose variable is not continuous. */
  public synchronized void forAll(Consumer<PerformanceHandle> action) {
    checkNotFreed();
    handles.stream().filter(handle -> !handle.variable().isContinuous()).forEach(action);
  }

  /** Frees the session and its handles. */
  public synchronized void free() {
    checkNotFreed();
    freed = true;
    handles.forEach(PerformanceHandle::free);
    onFree.accept(this);
  }

  private void checkNotFreed() {
    if (freed) {
      throw new ToolException(Reason.INVALID_SESSION, "the session has been freed");
    }
  }
}
