package mpi;

import dev.muster.attribute.Attributes;
import dev.muster.check.Arguments;
import dev.muster.communicator.Communicator;
import dev.muster.datatype.packing.PackedData;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.engine.Engine;
import dev.muster.group.ProcessGroup;
import dev.muster.info.Hints;
import dev.muster.memory.Memory;
import dev.muster.rma.LocalBuffer;
import dev.muster.rma.RmaSynchronization;
import dev.muster.rma.Sharing;
import dev.muster.rma.TargetBuffer;
import dev.muster.rma.Window;
import dev.muster.session.OpenSession;
import java.lang.foreign.MemorySegment;
import java.nio.Buffer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A window: memory on each rank that the other ranks read and write without a call by its owner.
 *
 * <p>Accesses are made in an epoch, and are complete when it ends or is flushed. There are three
 * ways to open one. {@link #fence} separates epochs on all ranks. {@link #start} and {@link #post}
 * open an epoch among some ranks. {@link #lock} and {@link #lockAll} need no call by the target,
 * and work while it computes.
 *
 * <p>An assertion is 0 or a sum of modes such as {@link MPI#MODE_NOCHECK}.
 */
public final class Win implements Freeable {
  /** The handle of no window. */
  public static final int WIN_NULL = 0;

  /** The flavor of {@code MPI_Win_allocate}. */
  public static final int FLAVOR_PRIVATE = 0;

  /** The flavor of {@code MPI_Win_allocate_shared}. */
  public static final int FLAVOR_SHARED = 1;

  private static final int ASSERTIONS =
      MPI.MODE_NOCHECK
          | MPI.MODE_NOPRECEDE
          | MPI.MODE_NOPUT
          | MPI.MODE_NOSTORE
          | MPI.MODE_NOSUCCEED;

  private final Attributes<Freeable, Object> attributes =
      AttributeKeys.newAttributes(AttributeKeys.WIN, this);
  private final Hints hints = new Hints();
  private volatile @Nullable Window window;
  private volatile boolean sharedByAll;
  private volatile boolean noLocks;
  private volatile String name = "";
  private volatile @Nullable OpenSession session;
  private volatile Errhandler errhandler = Errhandler.RETURN;

  // ---- Creation and destruction -----------------------------------------------------------------

  /**
   * Creates a window of the first {@code size} elements of a buffer. It is collective.
   *
   * @param dispUnit how many of the buffer's elements a displacement of 1 stands for
   */
  public Win(@Nullable Buffer base, int size, int dispUnit, Info info, Comm comm) {
    this((Object) base, size, dispUnit, info, comm);
  }

  /**
   * Creates a window of the first {@code size} elements of an array or a {@code MemorySegment},
   * whose elements are bytes. It is collective.
   */
  public Win(@Nullable Object base, long size, int dispUnit, Info info, Comm comm) {
    open(
        info,
        comm,
        (engine, parent) ->
            Window.create(engine, parent, () -> Window.Part.of(Buffers.of(base), size, dispUnit)));
  }

  /**
   * Creates a window of {@code size} elements of the kind that {@code base} has. It uses {@code
   * base} if that is large enough, and no other rank can then load or store it. Otherwise it works
   * like {@link #allocate}, and {@link #getMemory} returns the memory. It is collective.
   *
   * @param flavor {@link #FLAVOR_PRIVATE} or {@link #FLAVOR_SHARED}, which act alike
   */
  public Win(int size, int dispUnit, Info info, Comm comm, Buffer base, int flavor) {
    open(
        info,
        comm,
        (engine, parent) ->
            WindowConstructors.onBufferOrAllocated(
                engine, parent, size, dispUnit, base, flavor, info));
  }

  private Win(long bytes, int dispUnit, Sharing sharing, Info info, Comm comm) {
    open(
        info,
        comm,
        (engine, parent) ->
            WindowConstructors.allocated(engine, parent, bytes, dispUnit, sharing, info));
  }

  /**
   * Creates a window of new memory, which is filled with zeros. {@link #getMemory} returns it. The
   * ranks of a host also reach each other's by {@link #sharedQuery}, unless shared memory is
   * scarce. It is collective.
   *
   * @param dispUnit how many bytes a displacement of 1 stands for
   */
  public static Win allocate(long bytes, int dispUnit, Info info, Comm comm) {
    return new Win(bytes, dispUnit, Sharing.WHERE_POSSIBLE, info, comm);
  }

  /**
   * Works like {@link #allocate}, but fails unless every rank can load and store every other's
   * memory. {@link Intracomm#splitType} makes a communicator of such ranks.
   */
  public static Win allocateShared(long bytes, int dispUnit, Info info, Comm comm) {
    Win win = new Win(bytes, dispUnit, Sharing.required(Info.hints(info)), info, comm);
    win.sharedByAll = true;
    return win;
  }

  /**
   * Creates a dynamic window, to which ranks {@linkplain #attach attach} memory. It is collective.
   */
  public Win(Info info, Comm comm) {

    open(info, comm, Window::createDynamic);
  }

  /** Adds the first {@code size} elements of a buffer to a dynamic window. */
  public void attach(Buffer base, int size) {
    attach((Object) base, size);
  }

  /** Works like the other {@code attach}, for an array or a {@code MemorySegment}. */
  public void attach(Object base, long size) {
    errhandler.run(() -> core().attach(base, Memory.wrap(Arguments.given("base", base)), size));
  }

  /** Removes a buffer from a dynamic window. It must be the same object that was attached. */
  public void detach(Buffer base) {
    detach((Object) base);
  }

  /** Works like the other {@code detach}, for an array or a {@code MemorySegment}. */
  public void detach(Object base) {
    errhandler.run(() -> core().detach(base));
  }

  /**
   * Returns the {@code targetDisp} at which other ranks find the first byte of an attached buffer.
   * It takes the place of {@code MPI_Get_address}.
   */
  public long getAddress(Object base) {
    return errhandler.get(() -> core().address(base));
  }

  /**
   * Frees the window, on which this rank must have no epoch open. If the window has allocated its
   * memory, any later use of that throws {@link IllegalStateException}. It is collective.
   */
  @Override
  public void free() {
    errhandler.run(() -> core().free());
    attributes.deleteAll();
    window = null;
  }

  // ---- Memory -----------------------------------------------------------------------------------

  /**
   * Returns this rank's memory in the window. It is empty for a dynamic window, and for one of a
   * {@code boolean[]}.
   */
  public MemorySegment getMemory() {
    return errhandler.get(() -> core().memory());
  }

  /**
   * Returns a rank's memory in the window, for this rank to load and store. It is empty if the two
   * ranks do not share it. {@link MPI#PROC_NULL} stands for the first rank that has any memory.
   */
  public MemorySegment sharedQuery(int rank) {
    return errhandler.get(() -> core().sharedQuery(rank).memory());
  }

  /**
   * Returns the memory of all ranks in a window from {@link #allocateShared}. Their parts follow
   * each other without a gap, unless the hint {@code alloc_shared_noncontig} was {@code true}.
   */
  public MemorySegment getSharedMemory() {
    return errhandler.get(
        () -> {
          Window present = core();
          if (!sharedByAll) {
            throw new CallException(ErrorClass.RMA_FLAVOR, "the window is not from allocateShared");
          }
          return present.sharedMemory();
        });
  }

  // ---- Communication ----------------------------------------------------------------------------

  /** Writes to a rank's window. The origin must not change until the access is complete. */
  public void put(
      @Nullable Buffer origin,
      int orgCount,
      Datatype orgType,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType) {
    put((Object) origin, orgCount, orgType, targetRank, targetDisp, targetCount, targetType);
  }

  /**
   * Works like the other {@code put}, for an array or a {@code MemorySegment}, and for counts of
   * any size.
   */
  public void put(
      @Nullable Object origin,
      long orgCount,
      Datatype orgType,
      int targetRank,
      long targetDisp,
      long targetCount,
      Datatype targetType) {
    errhandler.run(
        () ->
            core()
                .communication()
                .put(
                    local(origin, orgCount, orgType),
                    target(targetRank, targetDisp, targetCount, targetType)));
  }

  /** Works like {@code put}, with a request that is complete when the origin may be used again. */
  public Request rPut(
      @Nullable Buffer origin,
      int orgCount,
      Datatype orgType,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType) {
    return rPut(
        (Object) origin, orgCount, orgType, targetRank, targetDisp, targetCount, targetType);
  }

  /**
   * Works like the other {@code rPut}, for an array or a {@code MemorySegment}, and for counts of
   * any size.
   */
  public Request rPut(
      @Nullable Object origin,
      long orgCount,
      Datatype orgType,
      int targetRank,
      long targetDisp,
      long targetCount,
      Datatype targetType) {
    return new Request(
        errhandler.get(
            () ->
                core()
                    .communication()
                    .put(
                        local(origin, orgCount, orgType),
                        target(targetRank, targetDisp, targetCount, targetType))),
        errhandler);
  }

  /** Reads from a rank's window. The origin has the data once the access is complete. */
  public void get(
      @Nullable Buffer origin,
      int orgCount,
      Datatype orgType,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType) {
    get((Object) origin, orgCount, orgType, targetRank, targetDisp, targetCount, targetType);
  }

  /**
   * Works like the other {@code get}, for an array or a {@code MemorySegment}, and for counts of
   * any size.
   */
  public void get(
      @Nullable Object origin,
      long orgCount,
      Datatype orgType,
      int targetRank,
      long targetDisp,
      long targetCount,
      Datatype targetType) {
    errhandler.run(
        () ->
            core()
                .communication()
                .get(
                    local(origin, orgCount, orgType),
                    target(targetRank, targetDisp, targetCount, targetType)));
  }

  /** Works like {@code get}, with a request that is complete when the data has arrived. */
  public Request rGet(
      @Nullable Buffer origin,
      int orgCount,
      Datatype orgType,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType) {
    return rGet(
        (Object) origin, orgCount, orgType, targetRank, targetDisp, targetCount, targetType);
  }

  /**
   * Works like the other {@code rGet}, for an array or a {@code MemorySegment}, and for counts of
   * any size.
   */
  public Request rGet(
      @Nullable Object origin,
      long orgCount,
      Datatype orgType,
      int targetRank,
      long targetDisp,
      long targetCount,
      Datatype targetType) {
    return new Request(
        errhandler.get(
            () ->
                core()
                    .communication()
                    .get(
                        local(origin, orgCount, orgType),
                        target(targetRank, targetDisp, targetCount, targetType))),
        errhandler);
  }

  /**
   * Combines the origin into a rank's window with a predefined op, each element atomically. One
   * rank's accumulates to a target take effect in the order of the calls.
   */
  public void accumulate(
      @Nullable Buffer origin,
      int orgCount,
      Datatype orgType,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType,
      Op op) {
    accumulate(
        (Object) origin, orgCount, orgType, targetRank, targetDisp, targetCount, targetType, op);
  }

  /**
   * Works like the other {@code accumulate}, for an array or a {@code MemorySegment}, and for
   * counts of any size.
   */
  public void accumulate(
      @Nullable Object origin,
      long orgCount,
      Datatype orgType,
      int targetRank,
      long targetDisp,
      long targetCount,
      Datatype targetType,
      Op op) {
    errhandler.run(
        () ->
            core()
                .communication()
                .accumulate(
                    operand(origin, orgCount, orgType),
                    target(targetRank, targetDisp, targetCount, targetType),
                    Op.core(op)));
  }

  /**
   * Works like {@code accumulate}, with a request that is complete when the origin may be used
   * again.
   */
  public Request rAccumulate(
      @Nullable Buffer origin,
      int orgCount,
      Datatype orgType,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType,
      Op op) {
    return rAccumulate(
        (Object) origin, orgCount, orgType, targetRank, targetDisp, targetCount, targetType, op);
  }

  /**
   * Works like the other {@code rAccumulate}, for an array or a {@code MemorySegment}, and for
   * counts of any size.
   */
  public Request rAccumulate(
      @Nullable Object origin,
      long orgCount,
      Datatype orgType,
      int targetRank,
      long targetDisp,
      long targetCount,
      Datatype targetType,
      Op op) {
    return new Request(
        errhandler.get(
            () ->
                core()
                    .communication()
                    .accumulate(
                        operand(origin, orgCount, orgType),
                        target(targetRank, targetDisp, targetCount, targetType),
                        Op.core(op))),
        errhandler);
  }

  /**
   * Works like {@code accumulate}, and fetches what was there before. With {@link MPI#NO_OP} it is
   * an atomic read, and the origin is ignored.
   */
  public void getAccumulate(
      @Nullable Buffer origin,
      int orgCount,
      Datatype orgType,
      @Nullable Buffer result,
      int resultCount,
      Datatype resultType,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType,
      Op op) {
    getAccumulate(
        (Object) origin,
        orgCount,
        orgType,
        result,
        resultCount,
        resultType,
        targetRank,
        targetDisp,
        targetCount,
        targetType,
        op);
  }

  /**
   * Works like the other {@code getAccumulate}, for an array or a {@code MemorySegment}, and for
   * counts of any size.
   */
  public void getAccumulate(
      @Nullable Object origin,
      long orgCount,
      Datatype orgType,
      @Nullable Object result,
      long resultCount,
      Datatype resultType,
      int targetRank,
      long targetDisp,
      long targetCount,
      Datatype targetType,
      Op op) {
    errhandler.run(
        () ->
            core()
                .communication()
                .getAccumulate(
                    () -> operand(origin, orgCount, orgType),
                    local(result, resultCount, resultType),
                    target(targetRank, targetDisp, targetCount, targetType),
                    Op.core(op)));
  }

  /**
   * Works like {@code getAccumulate}, with a request that is complete when the data has arrived.
   */
  public Request rGetAccumulate(
      @Nullable Buffer origin,
      int orgCount,
      Datatype orgType,
      @Nullable Buffer result,
      int resultCount,
      Datatype resultType,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType,
      Op op) {
    return rGetAccumulate(
        (Object) origin,
        orgCount,
        orgType,
        result,
        resultCount,
        resultType,
        targetRank,
        targetDisp,
        targetCount,
        targetType,
        op);
  }

  /**
   * Works like the other {@code rGetAccumulate}, for an array or a {@code MemorySegment}, and for
   * counts of any size.
   */
  public Request rGetAccumulate(
      @Nullable Object origin,
      long orgCount,
      Datatype orgType,
      @Nullable Object result,
      long resultCount,
      Datatype resultType,
      int targetRank,
      long targetDisp,
      long targetCount,
      Datatype targetType,
      Op op) {
    return new Request(
        errhandler.get(
            () ->
                core()
                    .communication()
                    .getAccumulate(
                        () -> operand(origin, orgCount, orgType),
                        local(result, resultCount, resultType),
                        target(targetRank, targetDisp, targetCount, targetType),
                        Op.core(op))),
        errhandler);
  }

  /** Works like {@code getAccumulate}, for one element of a predefined type. */
  public void fetchAndOp(
      @Nullable Buffer origin,
      @Nullable Buffer result,
      Datatype type,
      int targetRank,
      int targetDisp,
      Op op) {
    fetchAndOp((Object) origin, result, type, targetRank, targetDisp, op);
  }

  /** Works like the other {@code fetchAndOp}, for arrays and {@code MemorySegment}s. */
  public void fetchAndOp(
      @Nullable Object origin,
      @Nullable Object result,
      Datatype type,
      int targetRank,
      long targetDisp,
      Op op) {
    errhandler.run(
        () ->
            core()
                .communication()
                .fetchAndOp(
                    operand(origin, 1, type).buffer(),
                    Buffers.of(result),
                    target(targetRank, targetDisp, 1, type),
                    Op.core(op)));
  }

  /** Fetches one element, and atomically replaces it by the origin if it equals {@code compare}. */
  public void compareAndSwap(
      Buffer origin, Buffer compare, Buffer result, Datatype type, int targetRank, int targetDisp) {
    compareAndSwap((Object) origin, compare, result, type, targetRank, targetDisp);
  }

  /** Works like the other {@code compareAndSwap}, for arrays and {@code MemorySegment}s. */
  public void compareAndSwap(
      Object origin,
      Object compare,
      Object result,
      Datatype type,
      int targetRank,
      long targetDisp) {
    errhandler.run(
        () ->
            core()
                .communication()
                .compareAndSwap(
                    Buffers.of(origin),
                    Buffers.of(compare),
                    Buffers.of(result),
                    target(targetRank, targetDisp, 1, type)));
  }

  // ---- Synchronization --------------------------------------------------------------------------

  /**
   * Completes all ranks' accesses since the last fence, and lets the next begin. It is collective.
   */
  public void fence(int assertion) {
    synchronize(calls -> calls.fence(!asserts(assertion, MPI.MODE_NOSUCCEED)));
  }

  /** Begins accesses to a group's ranks. Each takes effect once its target has posted. */
  public void start(Group group, int assertion) {
    synchronize(calls -> calls.start(members(group, assertion)));
  }

  /** Completes the accesses since {@link #start}. */
  public void complete() {
    synchronize(RmaSynchronization::complete);
  }

  /** Lets a group's ranks access this rank's window, each until it calls {@link #complete}. */
  public void post(Group group, int assertion) {
    synchronize(calls -> calls.post(members(group, assertion)));
  }

  /** Waits until all ranks that {@link #post} named have completed. */
  public void waitFor() {
    synchronize(RmaSynchronization::await);
  }

  /**
   * Does {@link #waitFor} and returns true if that needs no waiting. Otherwise it returns false.
   */
  public boolean test() {
    return errhandler.get(() -> core().synchronization().test());
  }

  /**
   * Waits for the lock of a rank's window, and begins accesses to it.
   *
   * @param lockType {@link MPI#LOCK_EXCLUSIVE} or {@link MPI#LOCK_SHARED}
   */
  public void lock(int lockType, int rank, int assertion) {
    requireLocks();
    synchronize(
        calls -> calls.lock(rank, isExclusive(lockType), asserts(assertion, MPI.MODE_NOCHECK)));
  }

  /** Completes the accesses to a rank, and gives up its lock. */
  public void unlock(int rank) {
    synchronize(calls -> calls.unlock(rank));
  }

  /** Begins accesses to every rank, under shared locks. It is not collective. */
  public void lockAll(int assertion) {
    requireLocks();
    synchronize(calls -> calls.lockAll(asserts(assertion, MPI.MODE_NOCHECK)));
  }

  /** Completes the accesses since {@link #lockAll}, and gives up the locks. */
  public void unlockAll() {
    synchronize(RmaSynchronization::unlockAll);
  }

  /** Completes the accesses to a locked rank, both at this rank and at the target. */
  public void flush(int rank) {
    synchronize(calls -> calls.flush(rank, false));
  }

  /** Works like {@link #flush}, for all ranks. */
  public void flushAll() {
    synchronize(calls -> calls.flushAll(false));
  }

  /**
   * Completes the accesses to a locked rank at this rank only, so that their buffers may be reused.
   */
  public void flushLocal(int rank) {
    synchronize(calls -> calls.flush(rank, true));
  }

  /** Works like {@link #flushLocal}, for all ranks. */
  public void flushLocalAll() {
    synchronize(calls -> calls.flushAll(true));
  }

  /**
   * Lets this thread see what other ranks have written to its window, and lets them see what it has
   * stored.
   */
  public void sync() {
    synchronize(RmaSynchronization::sync);
  }

  // ---- Group, attributes, hints and name --------------------------------------------------------

  /** Returns the ranks that share the window. */
  public Group getGroup() {
    return errhandler.get(() -> new Group(core().group(), session));
  }

  /** Creates a key for {@link #setAttr}. */
  public static int createKeyval() {
    return AttributeKeys.create(AttributeKeys.WIN);
  }

  /** Frees a key. It stays valid until the last attribute that has it is deleted. */
  public static void freeKeyval(int keyval) {
    AttributeKeys.free(AttributeKeys.WIN, keyval);
  }

  /** Attaches a value to the window, in this rank. */
  public void setAttr(int keyval, @Nullable Object value) {
    errhandler.run(() -> AttributeKeys.set(ifValid(attributes), keyval, value));
  }

  /**
   * Returns the attached value, or null. {@link MPI#WIN_SIZE} and {@link MPI#WIN_DISP_UNIT} are in
   * bytes, as an {@link Integer} if they fit in one. {@link MPI#WIN_BASE} is a {@link Long}, which
   * is 0 for memory on the heap.
   */
  public @Nullable Object getAttr(int keyval) {
    return errhandler.<@Nullable Object>get(
        () ->
            switch (keyval) {
              case MPI.WIN_BASE -> baseAddress();
              case MPI.WIN_SIZE -> narrow(core().bytes());
              case MPI.WIN_DISP_UNIT -> narrow(core().unit());
              default -> ifValid(attributes).get(keyval);
            });
  }

  /** Removes an attached value. */
  public void deleteAttr(int keyval) {
    errhandler.run(() -> ifValid(attributes).delete(keyval));
  }

  /** Returns a copy of the hints. */
  public Info getInfo() {
    return Info.of(ifValid(hints).toMap());
  }

  /** Adds hints. While {@code no_locks} is {@code true}, this rank can take no lock. */
  public void setInfo(Info info) {
    addHints(ifValid(info));
  }

  /** Returns the name, which is empty unless it was set. */
  public String getName() {
    return ifValid(name);
  }

  /** Names the window, in this rank. */
  public void setName(String name) {
    this.name = errhandler.get(() -> ifValid(Arguments.given("name", name)));
  }

  // ---- Error handling ---------------------------------------------------------------------------

  /** Sets the window's error handler. */
  public void setErrhandler(Errhandler errhandler) {
    this.errhandler = this.errhandler.get(() -> ifValid(Errhandler.checked(errhandler)));
  }

  /**
   * Returns the error handler. The default is {@link MPI#ERRORS_RETURN}, under which a call that
   * fails throws.
   */
  public Errhandler getErrhandler() {
    return ifValid(errhandler);
  }

  /** Passes an error code of the program's own to the error handler. */
  public void callErrhandler(int errorCode) {
    ifValid(errhandler).call(errorCode);
  }

  // ---- Translation of arguments -----------------------------------------------------------------

  private void open(Info info, Comm comm, BiFunction<Engine, Communicator, Window> constructor) {
    Communicator parent = Errors.get(() -> Comm.core("comm", comm));
    Window made = comm.get(() -> constructor.apply(ThisRank.core().engine(), parent));
    addHints(info);
    session = comm.session;
    window = made;
  }

  private void addHints(Info info) {
    hints.add(Info.hints(info));
    noLocks = "true".equals(hints.toMap().get("no_locks"));
  }

  private void requireLocks() {
    if (noLocks) {
      throw errhandler.raise(
          new CallException(ErrorClass.RMA_SYNC, "the window has the hint no_locks"));
    }
  }

  private long baseAddress() {
    MemorySegment memory = core().memory();
    return memory.isNative() ? memory.address() : 0;
  }

  private static Object narrow(long value) {
    if (value > Integer.MAX_VALUE) {
      return value;
    }
    return (int) value;
  }

  private Window core() {
    ThisRank.core();
    Window present = window;
    if (present == null) {
      throw new CallException(ErrorClass.WIN, "the window was freed");
    }
    return present;
  }

  private void synchronize(Consumer<RmaSynchronization> call) {
    errhandler.run(() -> call.accept(core().synchronization()));
  }

  private static ProcessGroup members(Group group, int assertion) {
    checkAssertion(assertion);
    return Group.core("group", group);
  }

  private static boolean asserts(int assertion, int mode) {
    checkAssertion(assertion);
    return (assertion & mode) != 0;
  }

  private static void checkAssertion(int assertion) {
    if ((assertion & ~ASSERTIONS) != 0) {
      throw new CallException(
          ErrorClass.ASSERT,
          "assertion " + assertion + " is not 0 or a sum of assertions such as MODE_NOCHECK");
    }
  }

  private static boolean isExclusive(int lockType) {
    if (lockType != MPI.LOCK_EXCLUSIVE && lockType != MPI.LOCK_SHARED) {
      throw new CallException(
          ErrorClass.LOCKTYPE, "lockType " + lockType + " is not LOCK_EXCLUSIVE or LOCK_SHARED");
    }
    return lockType == MPI.LOCK_EXCLUSIVE;
  }

  private <T> T ifValid(T value) {
    errhandler.run(this::core);
    return value;
  }

  private static LocalBuffer local(@Nullable Object buffer, long count, Datatype type) {
    return new LocalBuffer(Buffers.of(buffer), count, Datatype.core(type));
  }

  private static LocalBuffer operand(@Nullable Object buffer, long count, Datatype type) {
    LocalBuffer local = local(buffer, count, type);
    PackedData.checkOperand(local.buffer(), local.type());
    return local;
  }

  private static TargetBuffer target(int rank, long displacement, long count, Datatype type) {
    return new TargetBuffer(rank, displacement, count, Datatype.core(type));
  }
}
