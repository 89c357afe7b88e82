package dev.muster.abi;

import static dev.muster.abi.Abi.MPI_LOCK_EXCLUSIVE;
import static dev.muster.abi.Abi.MPI_LOCK_SHARED;
import static dev.muster.abi.Abi.MPI_MODE_NOCHECK;
import static dev.muster.abi.Abi.MPI_MODE_NOPRECEDE;
import static dev.muster.abi.Abi.MPI_MODE_NOPUT;
import static dev.muster.abi.Abi.MPI_MODE_NOSTORE;
import static dev.muster.abi.Abi.MPI_MODE_NOSUCCEED;
import static dev.muster.abi.Abi.MPI_WIN_FLAVOR_ALLOCATE;
import static dev.muster.abi.Abi.MPI_WIN_FLAVOR_CREATE;
import static dev.muster.abi.Abi.MPI_WIN_FLAVOR_DYNAMIC;
import static dev.muster.abi.Abi.MPI_WIN_FLAVOR_SHARED;

import dev.muster.check.Arguments;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.group.SpecialRanks;
import dev.muster.rma.RmaSynchronization;
import dev.muster.rma.Window;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;

/** Making and freeing windows, and their epochs. */
final class WindowCalls {
  static final boolean LOCAL = true;
  static final boolean REMOTE = false;

  private static final int ASSERTIONS =
      MPI_MODE_NOCHECK
          | MPI_MODE_NOSTORE
          | MPI_MODE_NOPUT
          | MPI_MODE_NOPRECEDE
          | MPI_MODE_NOSUCCEED;

  private WindowCalls() {}

  static Win winCreate(long base, long size, long unit, Info info, Comm comm) {
    Window window = open(comm, () -> Buffers.exposed(base, size), size, unit);
    return new Win(window, MPI_WIN_FLAVOR_CREATE, Buffers.start(base), info);
  }

  static Win winAllocate(long size, long unit, Info info, Comm comm, Numbers base) {
    LongSupplier allocating =
        () -> {
          base.set(Host.allocate(size));
          return base.get(0);
        };
    return new Win(open(comm, allocating, size, unit), MPI_WIN_FLAVOR_ALLOCATE, base.get(0), info);
  }

  static Win winAllocateShared(long size, long unit, Info info, Comm comm, Numbers base) {
    SharedMemory shared = new SharedMemory(comm.intra(), size, unit);
    long own = shared.address(comm.core().rank());
    Win win = new Win(open(comm, () -> own, size, unit), MPI_WIN_FLAVOR_SHARED, own, info);
    win.shared = shared;
    base.set(own);
    return win;
  }

  /** The base is asked for late, so that every rank hears if one has none. */
  private static Window open(Comm comm, LongSupplier base, long size, long unit) {
    return Window.create(
        Session.rank().engine(),
        comm.core(),
        () ->
            Window.Part.of(
                Buffers.at(base.getAsLong()),
                size,
                Math.clamp(unit, Integer.MIN_VALUE, Integer.MAX_VALUE)));
  }

  static void winSharedQuery(Win win, int rank, Numbers size, Numbers unit, Numbers base) {
    SharedMemory shared = win.shared;
    if (shared == null) {
      throw new CallException(
          ErrorClass.RMA_FLAVOR, "the window is not from MPI_Win_allocate_shared");
    }
    int owner =
        rank == SpecialRanks.PROC_NULL
            ? IntStream.range(0, shared.ranks())
                .filter(one -> shared.bytes(one) > 0)
                .findFirst()
                .orElse(0)
            : rank;
    Arguments.rank(ErrorClass.RANK, "rank", owner, shared.ranks());
    size.set(shared.bytes(owner));
    unit.set(shared.unit(owner));
    base.set(shared.address(owner));
  }

  static Win winCreateDynamic(Info info, Comm comm) {
    return new Win(
        Window.createDynamic(Session.rank().engine(), comm.core()),
        MPI_WIN_FLAVOR_DYNAMIC,
        0,
        info);
  }

  static void winAttach(Win win, long base, long size) {
    win.core().attachAt(Buffers.exposed(base, size), size);
  }

  static void winDetach(Win win, long base) {
    win.core().detachAt(base);
  }

  static void winFree(Numbers handle) {
    Win win = Win.HANDLES.getToFree(handle);
    win.free();
    Win.HANDLES.release(win, handle, 0);
  }

  static Group winGetGroup(Win win) {
    return Group.of(win.core().group());
  }

  static void winFence(int assertion, Win win) {
    epochs(win, assertion).fence((assertion & MPI_MODE_NOSUCCEED) == 0);
  }

  static void winStart(Group group, int assertion, Win win) {
    epochs(win, assertion).start(group.members);
  }

  static void winComplete(Win win) {
    epochs(win, 0).complete();
  }

  static void winPost(Group group, int assertion, Win win) {
    epochs(win, assertion).post(group.members);
  }

  static void winWait(Win win) {
    epochs(win, 0).await();
  }

  static boolean winTest(Win win) {
    return epochs(win, 0).test();
  }

  static void winLock(int type, int rank, int assertion, Win win) {
    if (type != MPI_LOCK_EXCLUSIVE && type != MPI_LOCK_SHARED) {
      throw new CallException(
          ErrorClass.LOCKTYPE,
          "lock_type " + type + " is not MPI_LOCK_EXCLUSIVE or MPI_LOCK_SHARED");
    }
    epochs(win, assertion)
        .lock(rank, type == MPI_LOCK_EXCLUSIVE, (assertion & MPI_MODE_NOCHECK) != 0);
  }

  static void winUnlock(int rank, Win win) {
    epochs(win, 0).unlock(rank);
  }

  static void winLockAll(int assertion, Win win) {
    epochs(win, assertion).lockAll((assertion & MPI_MODE_NOCHECK) != 0);
  }

  static void winUnlockAll(Win win) {
    epochs(win, 0).unlockAll();
  }

  static void flush(boolean local, int rank, Win win) {
    epochs(win, 0).flush(rank, local);
  }

  static void flushAll(boolean local, Win win) {
    epochs(win, 0).flushAll(local);
  }

  static void winSync(Win win) {
    epochs(win, 0).sync();
  }

  private static RmaSynchronization epochs(Win win, int assertion) {
    if ((assertion & ~ASSERTIONS) != 0) {
      throw new CallException(
          ErrorClass.ASSERT,
          "assert " + assertion + " is not 0 or a sum of MPI_MODE_NOCHECK and its kin");
    }
    return win.core().synchronization();
  }
}
