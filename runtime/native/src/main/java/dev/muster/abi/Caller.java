package dev.muster.abi;

import static java.util.Objects.requireNonNull;

import dev.muster.diagnosis.CallSite;
import dev.muster.diagnosis.CallSiteLocator;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** A thread of the program, by the address of its {@code struct muster_thread}. */
record Caller(long address) {
  private static final int CALL = 0;
  private static final int FROM = 8;
  private static final int FROM_FORTRAN = 16;
  private static final int INSIDE = 24;

  private static final Map<Thread, Caller> ALL = Collections.synchronizedMap(new WeakHashMap<>());

  /** Stands in for a thread of our own, which only works on the program's behalf. */
  private static volatile @Nullable Caller main;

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

  static void register(long address) {
    ALL.put(Thread.currentThread(), new Caller(address));
    if (main == null) {
      becomeMain();
    }
  }

  static void becomeMain() {
    main = ALL.get(Thread.currentThread());
  }

  static Caller current() {
    return of(Thread.currentThread());
  }

  static Caller of(Thread thread) {
    return ALL.getOrDefault(thread, requireNonNull(main));
  }

  boolean isMain() {
    return equals(main);
  }

  private boolean isInside() {
    return Words.get(address + INSIDE) != 0;
  }

  boolean isFortran() {
    return Words.get(address + FROM_FORTRAN) != 0;
  }

  /** The function that it is in, or was in last. */
  String call() {
    long name = Words.get(address + CALL);
    return name == 0 ? "" : new Text(name, "call").read();
  }

  CallSite site() {
    String line = SourceLines.of(Words.get(address + (isFortran() ? FROM_FORTRAN : FROM)));
    return isInside()
        ? new CallSite(call(), line)
        : new CallSite("", "some point after its " + call() + " at " + line);
  }
}
