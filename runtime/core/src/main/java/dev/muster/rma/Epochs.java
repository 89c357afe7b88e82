package dev.muster.rma;

import static java.util.Objects.requireNonNull;

import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Tracks which epochs a rank has open on a window, and refuses the calls that they do not allow.
 */
final class Epochs {
  /** The state of an origin's lock on a target. */
  enum LockState {
    /** Under lockAll, a lock is asked for when its target is first used. */
    DEFERRED,
    TAKEN,
    /** The program passed {@code MPI_MODE_NOCHECK}, so no lock is requested. */
    NOCHECK
  }

  private final Map<Integer, LockState> locks = new HashMap<>();
  private @Nullable LockState allLocks;
  private @Nullable BitSet started;
  private boolean posted;

  /** A fence only opens an epoch if an access follows it. */
  private boolean fenced;

  private boolean accessedSinceFence;
  private boolean freed;

  void requireOpen() {
    if (freed) {
      throw new CallException(ErrorClass.WIN, "the window was freed");
    }
  }

  void fence(boolean opens) {
    requireNoLockOrStart("fence");
    require(!posted, "fence", "after post; call waitFor first");
    fenced = opens;
    accessedSinceFence = false;
  }

  void start(BitSet targets) {
    beginAccess("start");
    started = targets;
  }

  BitSet complete() {
    BitSet targets = started;
    require(targets != null, "complete", "with no start before it");
    started = null;
    return requireNonNull(targets);
  }

  void post() {
    require(!posted, "post", "after post; call waitFor first");
    requireNoFenceEpoch("post");
    posted = true;
  }

  void requirePosted(String call) {
    require(posted, call, "with no post before it");
  }

  void endExposure() {
    posted = false;
  }

  void lock(int rank, LockState state) {
    if (allLocks != null || locks.isEmpty()) {
      beginAccess("lock");
    }
    require(
        locks.putIfAbsent(rank, state) == null,
        "lock",
        "for rank " + rank + ", which this rank has already locked");
  }

  LockState unlock(int rank) {
    require(allLocks == null, "unlock", "after lockAll; call unlockAll");
    LockState state = locks.remove(rank);
    require(state != null, "unlock", "for rank " + rank + ", which this rank has not locked");
    return requireNonNull(state);
  }

  void lockAll(LockState state) {
    beginAccess("lockAll");
    allLocks = state;
  }

  /** Returns the ranks whose locks were taken. */
  Set<Integer> unlockAll() {
    require(allLocks != null, "unlockAll", "with no lockAll before it");
    Set<Integer> taken = Set.copyOf(locks.keySet());
    locks.clear();
    allLocks = null;
    return taken;
  }

  /** The ranks whose locks this one holds, or has asked for. */
  List<Integer> locked() {
    return locks.keySet().stream().filter(rank -> locks.get(rank) == LockState.TAKEN).toList();
  }

  void requireLock(String call, int rank) {
    if (allLocks == null && !locks.containsKey(rank)) {
      throw syncError(call, "for rank " + rank + ", which this rank has not locked");
    }
  }

  void requireAnyLock(String call) {
    require(allLocks != null || !locks.isEmpty(), call, "with no lock or lockAll before it");
  }

  /** Checks that a rank may be accessed, and returns whether its lock must be asked for first. */
  boolean access(int rank) {
    requireOpen();
    if (allLocks != null) {
      return allLocks == LockState.DEFERRED && locks.putIfAbsent(rank, LockState.TAKEN) == null;
    }
    if (fenced) {
      accessedSinceFence = true;
    } else if (started == null ? !locks.containsKey(rank) : !started.get(rank)) {
      throw new CallException(
          ErrorClass.RMA_SYNC,
          "no epoch is open to targetRank "
              + rank
              + (started == null
                  ? "; call fence, start, lock or lockAll first"
                  : ", which is not in the group that start was given"));
    }
    return false;
  }

  void free() {
    beginAccess("free");
    require(!posted, "free", "after post; call waitFor first");
    freed = true;
  }

  private void beginAccess(String call) {
    requireNoLockOrStart(call);
    requireNoFenceEpoch(call);
    fenced = false;
  }

  private void requireNoLockOrStart(String call) {
    require(allLocks == null, call, "after lockAll; call unlockAll first");
    require(locks.isEmpty(), call, "while this rank holds a lock; call unlock first");
    require(started == null, call, "after start; call complete first");
  }

  private void requireNoFenceEpoch(String call) {
    require(!accessedSinceFence, call, "after accesses that no fence has completed");
  }

  private void require(boolean allowed, String call, String when) {
    requireOpen();
    if (!allowed) {
      throw syncError(call, when);
    }
  }

  private CallException syncError(String call, String when) {
    requireOpen();
    return new CallException(ErrorClass.RMA_SYNC, call + " was called " + when);
  }
}
