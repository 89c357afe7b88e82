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

  private final CollectiveSteps ranks;
  private final FileStorage disk;
  private final AccessMode mode;
  private final SharedFileClient arbitration;
  private final NonblockingAccessQueue errands;
  private final AtomicLong individual;
  private final ReentrantLock soleWriter = new ReentrantLock();
  private volatile FileView view = FileView.BYTES;
  private volatile boolean atomic;
  private volatile @Nullable Split split;

  DataAccess(Rank rank, CollectiveSteps ranks, FileStorage disk, AccessMode mode, long start) {
    this.ranks = ranks;
    this.disk = disk;
    this.mode = mode;
    this.arbitration = new SharedFileClient(rank, ranks.comm(), start);
    this.errands = new NonblockingAccessQueue(rank.engine());
    this.individual = new AtomicLong(start);
  }

  /** Returns the bytes that it moved. */
  public long independent(AccessArguments call) {
    return alone(placed(call, call.check(mode, view)));
  }

  /** Starts an access that needs no other rank's call. */
  public Operation start(AccessArguments call) {
    CheckedAccess passage = placed(call, call.check(mode, view));
    // A lock takes messages, which only the caller may send, and a confined arena is its own too.
    return errands.start(() -> alone(passage), !atomic && !passage.data().isConfined());
  }

  /** As {@link #independent}. With the shared pointer, the ranks' data lies in their order. */
  public long collective(AccessArguments call) {
    CheckedAccess checked =
        ranks.get(
            () -> {
              requireNoSplit();
              return call.check(mode, view);
            });
    CheckedAccess passage =
        call.pointer() == Pointer.SHARED
            ? ordered(checked)
            : ranks.get(() -> placed(call, checked));
    int window = atomic ? 0 : TwoPhaseIo.window(ranks, passage);
    return ranks.get(
        () ->
            window == 0
                ? alone(passage)
                : passage.represented(p -> TwoPhaseIo.move(ranks, disk, p, window)));
  }

  /** The first half of a split collective, which does all of its work. */
  public void begin(AccessArguments call) {
    split = new Split(call.writes(), call.pointer(), collective(call));
  }

  public long end(boolean writes, Pointer pointer) {
    Split begun = split;
    if (begun == null || begun.writes != writes || begun.pointer != pointer) {
      throw new CallException(ErrorClass.REQUEST, "the matching Begin has not been called");
    }
    split = null;
    return begun.bytes;
  }

  public long position() {
    mode.requireRandomAccess();
    return individual.get();
  }

  public long sharedPosition() {
    return arbitration.advance(0);
  }

  public void seek(long offset, Whence whence) {
    individual.set(sought(offset, whence, individual::get));
  }

  /** Collective. */
  public void seekShared(long offset, Supplier<Whence> whence) {
    Whence from = ranks.get(whence);
    ranks.same("offset", offset);
    ranks.same("whence", List.of(Whence.values()).indexOf(from));
    ranks.onFirst(() -> arbitration.set(sought(offset, from, () -> arbitration.advance(0))));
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

  void setAtomic(boolean atomic) {
    this.atomic = atomic;
  }

  /** Where in the file the shared pointer is. Collective. */
  long sharedByteOffset() {
    return ranks.fromFirst(() -> byteOffset(arbitration.advance(0)));
  }

  /** Collective. */
  void setView(FileView view) {
    this.view = view;
    individual.set(0);
    ranks.onFirst(() -> arbitration.set(0));
  }

  /** Waits for this rank's non-blocking accesses. */
  void settle() {
    errands.finish();
  }

  void close() {
    errands.close();
    arbitration.close();
  }

  private void requireNoSplit() {
    if (split != null) {
      throw new CallException(
          ErrorClass.REQUEST, "a split collective is under way; call its End first");
    }
  }

  private long sought(long offset, Whence whence, LongSupplier current) {
    mode.requireRandomAccess();
    long base =
        switch (whence) {
          case SET -> 0;
          case CURRENT -> current.getAsLong();
          case END -> view.end(disk.size());
        };
    if (offset < -base) {
      throw new CallException(
          ErrorClass.ARG, "offset " + offset + " leads before the start of the view");
    }
    long etype = base + Math.min(offset, FileView.MAX_OFFSET);
    view.position(etype, 0);
    return etype;
  }

  private CheckedAccess placed(AccessArguments call, CheckedAccess passage) {
    return switch (call.pointer()) {
      case EXPLICIT -> passage;
      case INDIVIDUAL -> passage.at(individual.getAndAdd(passage.etypes()));
      case SHARED -> passage.at(arbitration.advance(passage.etypes()));
    };
  }

  private CheckedAccess ordered(CheckedAccess passage) {
    long before = ranks.sumBefore(passage.etypes());
    long total = -ranks.least(-(before + passage.etypes()))[0];
    long start = ranks.fromFirst(() -> arbitration.advance(total));
    return ranks.get(() -> passage.at(start + before));
  }

  private long alone(CheckedAccess passage) {
    return passage.represented(p -> p.bytes() == 0 ? 0 : atomic ? atomically(p) : unlocked(p));
  }

  private long atomically(CheckedAccess passage) {
    FileView seen = passage.view();
    long start = seen.ascends() ? seen.offsetOf(passage.position()) : 0;
    long end = seen.ascends() ? seen.offsetOf(passage.end() - 1) + 1 : Long.MAX_VALUE;
    return arbitration.locked(
        passage.writes(),
        start,
        end,
        () -> {
          disk.revalidate();
          long moved = DataSieving.move(disk, passage, mode.has(AccessMode.UNIQUE_OPEN));
          if (passage.writes()) {
            disk.revalidate();
          }
          return moved;
        });
  }

  private long unlocked(CheckedAccess passage) {
    if (!passage.writes() || !mode.has(AccessMode.UNIQUE_OPEN) || ranks.comm().size() > 1) {
      return DataSieving.move(disk, passage, false);
    }
    soleWriter.lock();
    try {
      return DataSieving.move(disk, passage, true);
    } finally {
      soleWriter.unlock();
    }
  }
}
