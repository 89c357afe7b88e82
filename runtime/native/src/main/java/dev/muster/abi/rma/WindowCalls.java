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
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.info.AllocationHints;
import dev.muster.rma.RmaSynchronization;
import dev.muster.rma.Sharing;
import dev.muster.rma.Window;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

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
    // The base is checked inside the collective, so that all ranks fail if one of them does.
    Window window =
        Window.create(
            ThisRank.core().engine(),
            comm.core(),
            () -> part(Buffers.windowBase(base, size), size, unit));
    return new Win(window, MPI_WIN_FLAVOR_CREATE, Buffers.start(base), info, comm);
  }

  public static Win winAllocate(long size, long unit, Info info, Comm comm, IntegerPointer base) {
    Window window = allocate(size, unit, Sharing.WHERE_POSSIBLE, info, comm, base);
    return new Win(window, MPI_WIN_FLAVOR_ALLOCATE, window.memory().address(), info, comm);
  }

  public static Win winAllocateShared(
      long size, long unit, Info info, Comm comm, IntegerPointer base) {
    Window window = allocate(size, unit, Sharing.required(info.hints()), info, comm, base);
    return new Win(window, MPI_WIN_FLAVOR_SHARED, window.memory().address(), info, comm);
  }

  private static Window allocate(
      long size, long unit, Sharing sharing, Info info, Comm comm, IntegerPointer base) {
    return Window.allocate(
        ThisRank.core().engine(),
        comm.core(),
        size,
        sharing,
        allocated -> {
          long address = allocated.ownPart(arena -> malloc(size, info, arena)).address();
          base.set(address);
          return part(address, size, unit);
        });
  }

  /** Unlike the arena's own allocation, it touches no page, and a sanitizer knows its bounds. */
  @SuppressWarnings("restricted")
  private static MemorySegment malloc(long size, Info info, Arena arena) {
    return MemorySegment.ofAddress(
            Downcalls.allocate(size, AllocationHints.alignment(info.hints())))
        .reinterpret(size, arena, memory -> Downcalls.free(memory.address()));
  }

  private static Window.Part part(long base, long size, long unit) {
    return Window.Part.of(
        Buffers.at(base), size, Math.clamp(unit, Integer.MIN_VALUE, Integer.MAX_VALUE));
  }

  public static void winSharedQuery(
      Win win, int rank, IntegerPointer size, IntegerPointer unit, IntegerPointer base) {
    Window.SharedPart part = win.core().sharedQuery(rank);
    size.set(part.memory().byteSize());
    unit.set(part.unit());
    base.set(part.memory().address());
  }

  public static Win winCreateDynamic(Info info, Comm comm) {
    return new Win(
        Window.createDynamic(ThisRank.core().engine(), comm.core()),
        MPI_WIN_FLAVOR_DYNAMIC,
        0,
        info,
        comm);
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

  public static Info winGetInfo(Win win) {
    return Info.of(win.hintsInUse());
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
