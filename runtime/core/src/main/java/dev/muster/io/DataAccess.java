package dev.muster.io;

import dev.muster.datatype.Type;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.engine.operation.Operation;
import dev.muster.io.AccessArguments.Pointer;
import dev.muster.io.storage.AccessMode;
import dev.muster.io.storage.FileStorage;
import dev.muster.rank.Rank;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The reads and writes of an open file, with the view and the pointers that place them. */
public final class DataAccess {
  /** Where a seek counts from. */
  public enum Whence {
    SET,
    CURRENT,
    END
  }

  private record Split(boolean writes, Pointer pointer, long bytes) {}

  private final CollectiveSteps steps;
  private final FileStorage storage;
  private final AccessMode mode;
  private final FileConventions conventions;
  private final SharedFileClient sharedFile;
  private final NonblockingAccessQueue nonblocking;
  private final AtomicLong individual;
  private final ReentrantLock soleWriter = new ReentrantLock();
  private volatile FileView view = FileView.BYTES;
  private volatile FileHints hints;
  private volatile boolean atomic;
  private volatile @Nullable Split split;

  DataAccess(
      Rank rank,
      CollectiveSteps steps,
      FileStorage storage,
      AccessMode mode,
      FileConventions conventions,
      long start) {
    this.steps = steps;
    this.storage = storage;
    this.mode = mode;
    this.conventions = conventions;
    this.hints = new FileHints(steps.comm().size());
    this.sharedFile = new SharedFileClient(rank, steps.comm(), start);
    this.nonblocking = new NonblockingAccessQueue(rank.engine());
    this.individual = new AtomicLong(start);
  }

  /** Reads or writes without the other ranks, and returns the bytes that it moved. */
  public long independent(AccessArguments call) {
    return moveIndependently(atPointer(call, call.check(mode, view, conventions)));
  }

  /** Starts an access that needs no other rank's call. */
  public Operation start(AccessArguments call) {
    CheckedAccess checked = atPointer(call, call.check(mode, view, conventions));
    // Only the calling thread may send the messages of a lock, use a confined arena, or call the
    // program's conversions.
    return nonblocking.start(
        () -> moveIndependently(checked),
        !atomic && !checked.data().isConfined() && view.datarep() instanceof BuiltInDatarep);
  }

  /**
   * Reads or writes collectively. With the shared pointer, the data lies in the order of the ranks.
   */
  public long collective(AccessArguments call) {
    CheckedAccess checked =
        steps.get(
            () -> {
              requireNoSplit();
              return call.check(mode, view, conventions);
            });
    CheckedAccess access =
        call.pointer() == Pointer.SHARED
            ? inRankOrder(checked)
            : steps.get(() -> atPointer(call, checked));
    TwoPhaseIo.Plan plan = atomic ? null : TwoPhaseIo.plan(steps, access, hints);
    return steps.get(
        () ->
            plan == null
                ? moveIndependently(access)
                : access.withDatarep(p -> TwoPhaseIo.move(steps, storage, p, plan)));
  }

  /** The first half of a split collective, which does all of its work. */
  public void begin(AccessArguments call) {
    split = new Split(call.writes(), call.pointer(), collective(call));
  }

  public long end(boolean writes, Pointer pointer) {
    Split begun = split;
    if (begun == null || begun.writes != writes || begun.pointer != pointer) {
      throw new CallException(conventions.outOfTurn, "the matching Begin has not been called");
    }
    split = null;
    return begun.bytes;
  }

  public long position() {
    mode.requireRandomAccess();
    return individual.get();
  }

  public long sharedPosition() {
    return sharedFile.advance(0);
  }

  public void seek(long offset, Whence whence) {
    individual.set(seekTarget(offset, whence, individual::get));
  }

  /** This call is collective. */
  public void seekShared(long offset, Supplier<Whence> whence) {
    Whence from = steps.get(whence);
    steps.requireSame("offset", offset, conventions.notSame);
    steps.requireSame("whence", List.of(Whence.values()).indexOf(from), conventions.notSame);
    steps.onRankZero(() -> sharedFile.set(seekTarget(offset, from, () -> sharedFile.advance(0))));
  }

  /** Where in the file an etype of the view begins. */
  public long byteOffset(long etype) {
    return view.offsetOf(view.position(etype, 0));
  }

  public long extentInFile(Type type) {
    return view.datarep().stored(type).extent();
  }

  public boolean isAtomic() {
    return atomic;
  }

  FileHints hints() {
    return hints;
  }

  synchronized void addHints(Map<String, String> more) {
    hints = hints.with(more);
  }

  void setAtomic(boolean atomic) {
    this.atomic = atomic;
  }

  /** Returns the shared pointer as an offset in the file. This call is collective. */
  long sharedByteOffset() {
    return steps.fromRankZero(() -> byteOffset(sharedFile.advance(0)));
  }

  /** This call is collective. */
  void setView(FileView view) {
    this.view = view;
    individual.set(0);
    steps.onRankZero(() -> sharedFile.set(0));
  }

  /** Waits for this rank's non-blocking accesses. */
  void awaitNonblocking() {
    nonblocking.finish();
  }

  void close() {
    nonblocking.close();
    sharedFile.close();
  }

  private void requireNoSplit() {
    if (split != null) {
      throw new CallException(
          conventions.outOfTurn, "a split collective is under way; call its End first");
    }
  }

  private long seekTarget(long offset, Whence whence, LongSupplier current) {
    mode.requireRandomAccess();
    long base =
        switch (whence) {
          case SET -> 0;
          case CURRENT -> current.getAsLong();
          case END -> view.end(storage.size());
        };
    if (offset < -base) {
      throw new CallException(
          ErrorClass.ARG, "offset " + offset + " leads before the start of the view");
    }
    long etype = base + Math.min(offset, FileView.MAX_OFFSET);
    view.position(etype, 0);
    return etype;
  }

  private CheckedAccess atPointer(AccessArguments call, CheckedAccess checked) {
    return switch (call.pointer()) {
      case EXPLICIT -> checked;
      case INDIVIDUAL -> checked.at(individual.getAndAdd(checked.etypes()));
      case SHARED -> checked.at(sharedFile.advance(checked.etypes()));
    };
  }

  private CheckedAccess inRankOrder(CheckedAccess checked) {
    long before = steps.sumBefore(checked.etypes());
    long total = -steps.minima(-(before + checked.etypes()))[0];
    long start = steps.fromRankZero(() -> sharedFile.advance(total));
    return steps.get(() -> checked.at(start + before));
  }

  private long moveIndependently(CheckedAccess checked) {
    return checked.withDatarep(p -> p.bytes() == 0 ? 0 : atomic ? atomically(p) : unlocked(p));
  }

  private long atomically(CheckedAccess checked) {
    FileView seen = checked.view();
    long start = seen.ascends() ? seen.offsetOf(checked.position()) : 0;
    long end = seen.ascends() ? seen.offsetOf(checked.end() - 1) + 1 : Long.MAX_VALUE;
    return sharedFile.locked(
        checked.writes(),
        start,
        end,
        () -> {
          storage.revalidate();
          long moved = DataSieving.move(storage, checked, hints, mode.has(AccessMode.UNIQUE_OPEN));
          if (checked.writes()) {
            storage.revalidate();
          }
          return moved;
        });
  }

  private long unlocked(CheckedAccess checked) {
    if (!checked.writes() || !mode.has(AccessMode.UNIQUE_OPEN) || steps.comm().size() > 1) {
      return DataSieving.move(storage, checked, hints, false);
    }
    soleWriter.lock();
    try {
      return DataSieving.move(storage, checked, hints, true);
    } finally {
      soleWriter.unlock();
    }
  }
}
