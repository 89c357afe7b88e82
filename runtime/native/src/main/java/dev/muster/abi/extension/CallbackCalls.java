package dev.muster.abi.extension;

import static java.util.Objects.requireNonNull;

import dev.muster.abi.argument.Pointers;
import dev.muster.abi.errhandler.Errhandler;
import dev.muster.abi.errhandler.ObjectWithErrhandler;
import dev.muster.abi.grequest.GrequestCalls;
import dev.muster.abi.process.Downcalls;
import dev.muster.abi.request.Request;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.LongFunction;
import java.util.function.ObjIntConsumer;

/** Generalized requests that are polled, and error handlers that have a state. */
public final class CallbackCalls {
  /** Each class starts a request with a given state. Its handle is its index plus 1. */
  private static final List<LongFunction<Request>> CLASSES = new CopyOnWriteArrayList<>();

  /**
   * The library does not count the objects that have a handler. The garbage collector finds the
   * unused ones, and their destructors run on the program's thread when it next creates one.
   */
  private static final ReferenceQueue<Object> UNUSED = new ReferenceQueue<>();

  private static final Map<Reference<?>, Runnable> DESTRUCTORS = new ConcurrentHashMap<>();

  private CallbackCalls() {}

  public static Request grequestStart(
      long query, long free, long cancel, long poll, long wait, long state) {
    return GrequestCalls.start(query, free, cancel, poll, wait, state);
  }

  public static synchronized int grequestClassCreate(
      long query, long free, long cancel, long poll, long wait) {
    CLASSES.add(state -> grequestStart(query, free, cancel, poll, wait, state));
    return CLASSES.size();
  }

  public static Request grequestClassAllocate(int handle, long state) {
    if (handle < 1 || handle > CLASSES.size()) {
      throw new CallException(
          ErrorClass.ARG, "greq_class did not come from MPIX_Grequest_class_create");
    }
    return CLASSES.get(handle - 1).apply(state);
  }

  public static Errhandler createErrhandler(long function, long destructor, long state) {
    Handler handler = new Handler(Pointers.checked(function, "the handler's function"), state);
    for (Reference<?> unused = UNUSED.poll(); unused != null; unused = UNUSED.poll()) {
      requireNonNull(DESTRUCTORS.remove(unused)).run();
    }
    if (destructor != 0) {
      DESTRUCTORS.put(
          new PhantomReference<>(handler, UNUSED), () -> Downcalls.call(destructor, state));
    }
    return Errhandler.calling(handler);
  }

  private record Handler(long function, long state)
      implements ObjIntConsumer<ObjectWithErrhandler> {
    @Override
    public void accept(ObjectWithErrhandler object, int code) {
      try {
        Downcalls.call(
            function, Downcalls.handle(object.handle()), Downcalls.errorCode(code), state);
      } finally {
        Reference.reachabilityFence(this);
      }
    }
  }
}
