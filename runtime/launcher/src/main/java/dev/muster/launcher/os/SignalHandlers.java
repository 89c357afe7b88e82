package dev.muster.launcher.os;

import static java.lang.invoke.MethodType.methodType;

import dev.muster.os.Libc;
import java.lang.invoke.LambdaConversionException;
import java.lang.invoke.LambdaMetafactory;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Catches signals. The JDK's only way to do so is {@code sun.misc.Signal}, which it supports, but
 * which javac warns of with no way to suppress it. Hence the reflection.
 */
public final class SignalHandlers {
  private static final Class<?> SIGNAL = type("sun.misc.Signal");
  private static final Class<?> HANDLER = type("sun.misc.SignalHandler");
  private static final Function<Consumer<Object>, Object> AS_HANDLER = adapter();

  private SignalHandlers() {}

  /** Runs the action, on a thread of its own, whenever the signal arrives. */
  public static void handle(Signal signal, Runnable action) {
    install(signal, AS_HANDLER.apply(_ -> action.run()));
  }

  /** Does what {@link #handle} does, unless this process was started with the signal ignored. */
  public static void handleUnlessIgnored(Signal signal, Runnable action) {
    if (install(signal, AS_HANDLER.apply(_ -> action.run())).equals(disposition("SIG_IGN"))) {
      ignore(signal);
    }
  }

  public static void ignore(Signal signal) {
    install(signal, disposition("SIG_IGN"));
  }

  /** Stops this process, whatever handles SIGTSTP, and returns on SIGCONT. */
  public static void stopUntilContinued() {
    if (ProcessHandle.current().pid() == 1) {
      // The first process of a container cannot stop itself, so only this thread waits.
      Semaphore continued = new Semaphore(0);
      Object handler = install(Signal.CONT, AS_HANDLER.apply(_ -> continued.release()));
      continued.acquireUninterruptibly();
      install(Signal.CONT, handler);
    } else if (Processes.mayBeInOrphanedGroup()) {
      Libc.call("raise", Signal.STOP.number()); // There the kernel discards SIGTSTP.
    } else {
      Object handler = install(Signal.TSTP, disposition("SIG_DFL"));
      Libc.call("raise", Signal.TSTP.number());
      install(Signal.TSTP, handler);
    }
  }

  private static Object disposition(String name) {
    try {
      return HANDLER.getField(name).get(null);
    } catch (ReflectiveOperationException impossible) {
      throw new LinkageError(name, impossible);
    }
  }

  /** Returns the handler that it replaces. */
  private static Object install(Signal signal, Object handler) {
    try {
      Method handle = SIGNAL.getMethod("handle", SIGNAL, HANDLER);
      return handle.invoke(
          null, SIGNAL.getConstructor(String.class).newInstance(signal.name()), handler);
    } catch (ReflectiveOperationException impossible) {
      throw new LinkageError(signal.name(), impossible);
    }
  }

  /**
   * Builds the adapter that javac would generate for {@code consumer::accept}. A {@code Proxy} is
   * slower to start.
   */
  private static Function<Consumer<Object>, Object> adapter() {
    try {
      MethodHandles.Lookup lookup = MethodHandles.lookup();
      MethodHandle factory =
          LambdaMetafactory.metafactory(
                  lookup,
                  "handle",
                  methodType(HANDLER, Consumer.class),
                  methodType(void.class, SIGNAL),
                  lookup.findVirtual(
                      Consumer.class, "accept", methodType(void.class, Object.class)),
                  methodType(void.class, SIGNAL))
              .getTarget();
      return consumer -> {
        try {
          return factory.invoke(consumer);
        } catch (Throwable impossible) {
          throw new LinkageError(HANDLER.getName(), impossible);
        }
      };
    } catch (ReflectiveOperationException | LambdaConversionException impossible) {
      throw new LinkageError(HANDLER.getName(), impossible);
    }
  }

  private static Class<?> type(String name) {
    try {
      return Class.forName(name);
    } catch (ClassNotFoundException missing) {
      throw new LinkageError("This JVM lacks the module jdk.unsupported.", missing);
    }
  }
}
