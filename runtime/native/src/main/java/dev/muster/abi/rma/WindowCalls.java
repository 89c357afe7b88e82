package dev.muster.abi.rma;

import static dev.muster.abi.constant.Constants.MPI_LOCK_EXCLUSIVE;
import static dev.muster.abi.constant.Constants.MPI_LOCK_SHARED;
import static dev.muster.abi.constant.Constants.MPI_MODE_NOCHECK;
import static dev.muster.abi.constant.Constants.MPI_MODE_NOPRECEDE;
import static dev.muster.abi.constant.Constants.MPI_MODE_NOPUT;
import static dev.muster.abi.constant.Constants.MPI_MODE_NOSTORE;
import static dev.muster.abi.constant.Constants.MPI_MODE_NOSUCCEED;
import static dev.muster.abi.constant.Constants.MPI_WIN_FLAVOR_ALLOCATE;
import static dev.muster.abi.constant.Constants.MPI_WIN_FLAVOR_CREATE;
import static dev.muster.abi.constant.Constants.MPI_WIN_FLAVOR_DYNAMIC;
import static dev.muster.abi.constant.Constants.MPI_WIN_FLAVOR_SHARED;

import dev.muster.abi.argument.Buffers;
import dev.muster.abi.argument.IntegerPointer;
import dev.muster.abi.communicator.Comm;
import dev.muster.abi.group.Group;
import dev.muster.abi.info.Info;
import dev.muster.abi.process.Downcalls;
import dev.muster.abi.process.ThisRank;
import dev.muster.check.Arguments;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.group.SpecialRanks;
import dev.muster.rma.RmaSynchronization;
import dev.muster.rma.Window;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;

/** The calls that create, free and synchronize windows. */
public final class WindowCalls {
  public static final boolean LOCAL = true;
  public static final boolean REMOTE = false;

  private static final int ASSERTIONS =
      MPI_MODE_NOCHECK
          | MPI_MODE_NOSTORE
          | MPI_MODE_NOPUT
          | MPI_MODE_NOPRECEDE
          | MPI_MODE_NOSUCCEED;

  private WindowCalls() {}

  public static Win winCreate(long base, long size, long unit, Info info, Comm comm) {
    Window window = open(comm, () -> Buffers.windowBase(base, size), size, unit);
    return new Win(window, MPI_WIN_FLAVOR_CREATE, Buffers.start(base), info);
  }

  public static Win winAllocate(long size, long unit, Info info, Comm comm, IntegerPointer base) {
    LongSupplier allocating =
        () -> {
          base.set(Downcalls.allocate(size));
          return base.get(0);
        };
    return new Win(open(comm, allocating, size, unit), MPI_WIN_FLAVOR_ALLOCATE, base.get(0), info);
  }

  public static Win winAllocateShared(
      long size, long unit, Info info, Comm comm, IntegerPointer base) {
    SharedWindowMemory shared = new SharedWindowMemory(comm.intra(), size, unit);
    long own = shared.address(comm.core().rank());
    Win win = new Win(open(comm, () -> own, size, unit), MPI_WIN_FLAVOR_SHARED, own, info);
    win.shared = shared;
    base.set(own);
    return win;
  }

  /** The base is computed inside the collective, so that all ranks fail if one of them does. */
  private static Window open(Comm comm, LongSupplier base, long size, long unit) {
    return Window.create(
        ThisRank.core().engine(),
        comm.core(),
        () ->
            Window.Part.of(
                Buffers.at(base.getAsLong()),
                size,
                Math.clamp(unit, Integer.MIN_VALUE, Integer.MAX_VALUE)));
  }

  public static void winSharedQuery(
      Win win, int rank, IntegerPointer size, IntegerPointer unit, IntegerPointer base) {
    SharedWindowMemory shared = win.shared;
    if (shared == null) {
      throw new CallException(
          ErrorClass.RMA_FLAVOR, "the window is not from MPI_Win_allocate_shared");
    }
    int target =
        rank == SpecialRanks.PROC_NULL
            ? IntStream.range(0, shared.ranks())
                .filter(one -> shared.bytes(one) > 0)
                .findFirst()
                .orElse(0)
            : rank;
    Arguments.rank(ErrorClass.RANK, "rank", target, shared.ranks());
    size.set(shared.bytes(target));
    unit.set(shared.unit(target));
    base.set(shared.address(target));
  }

  public static Win winCreateDynamic(Info info, Comm comm) {
    return new Win(
        Window.createDynamic(ThisRank.core().engine(), comm.core()),
        MPI_WIN_FLAVOR_DYNAMIC,
        0,
        info);
  }

  public static void winAttach(Win win, long base, long size) {
    win.core().attachAt(Buffers.windowBase(base, size), size);
  }

  public static void winDetach(Win win, long base) {
    win.core().detachAt(base);
  }

  public static void winFree(IntegerPointer handle) {
    Win win = Win.HANDLES.getToFree(handle);
    win.free();
    Win.HANDLES.release(win, handle, 0);
  }

  public static Group winGetGroup(Win win) {
    return Group.of(win.core().group());
  }

  public static void winFence(int assertion, Win win) {
    synchronization(win, assertion).fence((assertion & MPI_MODE_NOSUCCEED) == 0);
  }

  public static void winStart(Group group, int assertion, Win win) {
    synchronization(win, assertion).start(group.members);
  }

  public static void winComplete(Win win) {
    synchronization(win, 0).complete();
  }

  public static void winPost(Group group, int assertion, Win win) {
    synchronization(win, assertion).post(group.members);
  }

  public static void winWait(Win win) {
    synchronization(win, 0).await();
  }

  public static boolean winTest(Win win) {
    return synchronization(win, 0).test();
  }

  public static void winLock(int type, int rank, int assertion, Win win) {
    if (type != MPI_LOCK_EXCLUSIVE && type != MPI_LOCK_SHARED) {
      throw new CallException(
          ErrorClass.LOCKTYPE,
          "lock_type " + type + " is not MPI_LOCK_EXCLUSIVE or MPI_LOCK_SHARED");
    }
    synchronization(win, assertion)
        .lock(rank, type == MPI_LOCK_EXCLUSIVE, (assertion & MPI_MODE_NOCHECK) != 0);
  }

  public static void winUnlock(int rank, Win win) {
    synchronization(win, 0).unlock(rank);
  }

  public static void winLockAll(int assertion, Win win) {
    synchronization(win, assertion).lockAll((assertion & MPI_MODE_NOCHECK) != 0);
  }

  public static void winUnlockAll(Win win) {
    synchronization(win, 0).unlockAll();
  }

  public static void flush(boolean local, int rank, Win win) {
    synchronization(win, 0).flush(rank, local);
  }

  public static void flushAll(boolean local, Win win) {
    synchronization(win, 0).flushAll(local);
  }

  public static void winSync(Win win) {
    synchronization(win, 0).sync();
  }

  private static RmaSynchronization synchronization(Win win, int assertion) {
    if ((assertion & ~ASSERTIONS) != 0) {
      throw new CallException(
          ErrorClass.ASSERT,
          "assert " + assertion + " is not 0 or a sum of assertions such as MPI_MODE_NOCHECK");
    }
    return win.core().synchronization();
  }
}
