package dev.muster.memory;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs code when somebody else's confined arena is closed, before any of its memory is freed.
 *
 * <p>An arena runs its actions, of which freeing is one, from the newest to the oldest. A confined
 * one has an exception: it keeps its oldest action in a field of its own, and runs that first. No
 * public method gets ahead of it, so the two actions change places in the JDK's private fields. A
 * trial on an arena of our own shows whether the order is right on the JDK at hand. Where it is
 * not, the action comes just after the oldest: correct programs must run there too.
 */
final class ArenaCloseActions {
  private ArenaCloseActions() {}

  /** Only the thread that owns the arena may call this. */
  static void addFirst(MemorySegment.Scope scope, Runnable action) {
    if (Confined.RUNS_FIRST) {
      Confined.addFirst(scope, action);
    } else {
      add(scope, action);
    }
  }

  @SuppressWarnings("restricted")
  private static void add(MemorySegment.Scope scope, Runnable action) {
    MemorySegment _ = MemorySegment.NULL.reinterpret(new ScopeOnly(scope), _ -> action.run());
  }

  /** The JDK takes an arena to add an action to its scope, but a segment reveals only the scope. */
  private record ScopeOnly(MemorySegment.Scope scope) implements Arena {
    @Override
    public MemorySegment allocate(long byteSize, long byteAlignment) {
      throw new UnsupportedOperationException();
    }

    @Override
    public void close() {
      throw new UnsupportedOperationException();
    }
  }

  /** The fields that hold a confined scope's actions, and the oldest of them. */
  private record Fields(VarHandle actions, VarHandle oldest, VarHandle newest, VarHandle next) {}

  /**
   * This is a class of its own, so that only a program with a confined buffer pays for the
   * reflection.
   */
  private static final class Confined {
    private static final String PACKAGE = "jdk.internal.foreign.";
    private static final @Nullable Fields FIELDS = find();
    static final boolean RUNS_FIRST = provesOrder();

    private Confined() {}

    static void addFirst(MemorySegment.Scope scope, Runnable action) {
      add(scope, action);
      Fields fields = FIELDS;
      if (fields == null) {
        return;
      }
      Object actions = fields.actions.get(scope);
      Object added = fields.newest.get(actions);
      if (added != null) {
        Object oldest = fields.oldest.getAndSet(actions, added);
        fields.next.set(oldest, fields.next.getAndSet(added, null));
        fields.newest.set(actions, oldest);
      }
    }

    private static boolean provesOrder() {
      List<Integer> order = new ArrayList<>();
      try (Arena arena = Arena.ofConfined()) {
        add(arena.scope(), () -> order.add(1));
        add(arena.scope(), () -> order.add(2));
        addFirst(arena.scope(), () -> order.add(0));
      }
      return order.size() == 3 && order.getFirst() == 0;
    }

    /** Returns null on a JDK that has no such fields. */
    private static @Nullable Fields find() {
      try {
        Class<?> scope = Class.forName(PACKAGE + "MemorySessionImpl");
        Class<?> list = Class.forName(PACKAGE + "MemorySessionImpl$ResourceList");
        Class<?> action = Class.forName(PACKAGE + "MemorySessionImpl$ResourceList$ResourceCleanup");
        Class<?> confined = Class.forName(PACKAGE + "ConfinedSession$ConfinedResourceList");
        Lookup lookup = lookupIn(scope);
        return new Fields(
            lookup.findVarHandle(scope, "resourceList", list),
            lookup.findVarHandle(confined, "cache", action),
            lookup.findVarHandle(list, "fst", action),
            lookup.findVarHandle(action, "next", action));
      } catch (ReflectiveOperationException | RuntimeException e) {
        return null;
      }
    }

    /**
     * A lookup with private access. Module {@code jdk.unsupported} gives it without any JVM option.
     */
    private static Lookup lookupIn(Class<?> type) throws ReflectiveOperationException {
      Class<?> factory = Class.forName("sun.reflect.ReflectionFactory");
      Constructor<?> constructor =
          (Constructor<?>)
              factory
                  .getMethod("newConstructorForSerialization", Class.class, Constructor.class)
                  .invoke(
                      factory.getMethod("getReflectionFactory").invoke(null),
                      Lookup.class,
                      Lookup.class.getDeclaredConstructor(Class.class));
      return (Lookup) constructor.newInstance(type);
    }
  }
}
