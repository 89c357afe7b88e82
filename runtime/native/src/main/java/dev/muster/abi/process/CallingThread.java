package dev.muster.abi.process;

import static java.util.Objects.requireNonNull;

import dev.muster.abi.argument.Pointers;
import dev.muster.abi.argument.StringPointer;
import dev.muster.diagnosis.CallSite;
import dev.muster.diagnosis.CallSiteLocator;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A thread of the program that calls MPI, given by the address of its {@code struct muster_thread}.
 */
public record CallingThread(long address) {
  private static final int CALL = 0;
  private static final int FROM = 8;
  private static final int FROM_FORTRAN = 16;
  private static final int INSIDE = 24;

  private static final Map<Thread, CallingThread> ALL =
      Collections.synchronizedMap(new WeakHashMap<>());

  /** The library's own threads are treated as this one, since they only work for the program. */
  private static volatile @Nullable CallingThread main;

  static final CallSiteLocator LOCATOR =
      new CallSiteLocator() {
        @Override
        public CallSite locate(Thread thread) {
          return of(thread).site();
        }

        @Override
        public String call(Thread thread, boolean inEngine) {
          return of(thread).isInside() ? of(thread).call() : "";
        }
      };

  public static void register(long address) {
    ALL.put(Thread.currentThread(), new CallingThread(address));
    if (main == null) {
      becomeMain();
    }
  }

  static void becomeMain() {
    main = ALL.get(Thread.currentThread());
  }

  /** Whether the current thread is the program's, and not one of the library's own. */
  public static boolean isOfProgram() {
    return ALL.containsKey(Thread.currentThread());
  }

  public static CallingThread current() {
    return of(Thread.currentThread());
  }

  public static CallingThread of(Thread thread) {
    return ALL.getOrDefault(thread, requireNonNull(main));
  }

  private boolean isInside() {
    return Pointers.getLong(address + INSIDE) != 0;
  }

  public boolean isFortran() {
    return Pointers.getLong(address + FROM_FORTRAN) > 0;
  }

  /** Returns the name of the MPI function that the thread is in, or was in last. */
  public String call() {
    long name = Pointers.getLong(address + CALL);
    return name == 0 ? "" : new StringPointer(name, "call").read();
  }

  public CallSite site() {
    // libmpicxx gives its caller as libmpifort does, but negated.
    long binding = Math.abs(Pointers.getLong(address + FROM_FORTRAN));
    String line = SourceLines.of(binding != 0 ? binding : Pointers.getLong(address + FROM));
    return isInside()
        ? new CallSite(call(), line)
        : new CallSite("", "some point after its " + call() + " at " + line);
  }
}
