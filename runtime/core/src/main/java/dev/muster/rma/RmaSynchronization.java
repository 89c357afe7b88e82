package dev.muster.rma;

import dev.muster.check.Arguments;
import dev.muster.communicator.Communicator;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.engine.Engine;
import dev.muster.engine.operation.Operation;
import dev.muster.group.ProcessGroup;
import dev.muster.group.SpecialRanks;
import dev.muster.rma.Epochs.LockState;
import dev.muster.rma.RmaCommand.Kind;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/**
 * The calls that open and close epochs. One that completes accesses throws the first error that a
 * target found in them, but only after it has done all its work, so no other rank is left waiting.
 */
public final class RmaSynchronization {
  private final Engine engine;
  private final Communicator comm;
  private final Epochs epochs;
  private final CommandSenders senders;
  private final WindowServer server;

  RmaSynchronization(
      Engine engine,
      Communicator comm,
      Epochs epochs,
      CommandSenders senders,
      WindowServer server) {
    this.engine = engine;
    this.comm = comm;
    this.epochs = epochs;
    this.senders = senders;
    this.server = server;
  }

  /**
   * This call is collective. {@code opens} is false if the program promises that no access follows.
   */
  public void fence(boolean opens) {
    List<Operation> flushes =
        engine.get(
            _ -> {
              epochs.fence(opens);
              return confirm(senders.used(), Kind.FLUSH);
            });
    flushes.forEach(engine::await);
    comm.collectives().barrier();
    finish(flushes);
  }

  /** It does not wait: a target holds the accesses back until it has posted. */
  public void start(ProcessGroup group) {
    BitSet targets = ranksOf(group);
    engine.run(
        _ -> {
          epochs.start(targets);
          targets.stream().forEach(rank -> senders.to(rank).sendUnconfirmed(Kind.START));
        });
  }

  public void complete() {
    startAndWait(() -> confirm(epochs.complete().stream().boxed().toList(), Kind.COMPLETE));
  }

  public void post(ProcessGroup group) {
    BitSet origins = ranksOf(group);
    engine.run(
        _ -> {
          epochs.post();
          server.post(origins);
        });
  }

  public void await() {
    engine.run(_ -> epochs.requirePosted("waitFor"));
    engine.await(server);
    engine.run(_ -> epochs.endExposure());
  }

  public boolean test() {
    engine.run(_ -> epochs.requirePosted("test"));
    boolean over = engine.test(server);
    if (over) {
      engine.run(_ -> epochs.endExposure());
    }
    return over;
  }

  /**
   * Returns with the lock held. With {@code noCheck}, the program promises no conflict and no lock
   * is taken.
   */
  public void lock(int rank, boolean exclusive, boolean noCheck) {
    startAndWaitFor(
        rank,
        () -> {
          epochs.lock(rank, noCheck ? LockState.NOCHECK : LockState.TAKEN);
          return noCheck ? List.of() : acquire(rank, exclusive);
        });
  }

  public void unlock(int rank) {
    startAndWaitFor(
        rank,
        () ->
            confirm(
                List.of(rank), epochs.unlock(rank) == LockState.TAKEN ? Kind.UNLOCK : Kind.FLUSH));
  }

  /**
   * Takes this rank's own lock, which guards its loads and stores. Each other lock is taken when
   * its target is first used.
   */
  public void lockAll(boolean noCheck) {
    startAndWait(
        () -> {
          epochs.lockAll(noCheck ? LockState.NOCHECK : LockState.DEFERRED);
          return epochs.access(comm.rank()) ? acquire(comm.rank(), false) : List.of();
        });
  }

  public void unlockAll() {
    startAndWait(
        () -> {
          Set<Integer> taken = epochs.unlockAll();
          return taken.isEmpty()
              ? confirm(senders.used(), Kind.FLUSH)
              : confirm(taken, Kind.UNLOCK);
        });
  }

  /** Completes the accesses to a rank. If {@code local}, it completes them only at the origin. */
  public void flush(int rank, boolean local) {
    startAndWaitFor(
        rank,
        () -> {
          epochs.requireLock(local ? "flushLocal" : "flush", rank);
          return flushes(List.of(rank), local);
        });
  }

  public void flushAll(boolean local) {
    startAndWait(
        () -> {
          epochs.requireAnyLock(local ? "flushLocalAll" : "flushAll");
          return flushes(senders.used(), local);
        });
  }

  /** Orders this thread's loads and stores with the accesses, loads and stores of other ranks. */
  public void sync() {
    VarHandle.fullFence();
    engine.poll();
  }

  private List<Operation> acquire(int rank, boolean exclusive) {
    senders.to(rank).sendUnconfirmed(exclusive ? Kind.LOCK_EXCLUSIVE : Kind.LOCK_SHARED);
    return confirm(List.of(rank), Kind.FLUSH);
  }

  private List<Operation> flushes(Collection<Integer> ranks, boolean local) {
    return local ? pendingOperations(ranks) : confirm(ranks, Kind.FLUSH);
  }

  private List<Operation> confirm(Collection<Integer> ranks, Kind kind) {
    ranks.forEach(rank -> senders.to(rank).confirm(kind));
    return pendingOperations(ranks);
  }

  private List<Operation> pendingOperations(Collection<Integer> ranks) {
    List<Operation> operations = new ArrayList<>(ranks.size());
    ranks.forEach(rank -> operations.add(senders.to(rank).operationFrom(0)));
    return operations;
  }

  private void startAndWaitFor(int rank, Supplier<List<Operation>> starting) {
    if (rank != SpecialRanks.PROC_NULL) {
      Arguments.rank(ErrorClass.RANK, "rank", rank, comm.size());
      startAndWait(starting);
    }
  }

  /** Starts operations under the guard, and completes them. */
  private void startAndWait(Supplier<List<Operation>> starting) {
    List<Operation> operations = engine.get(_ -> starting.get());
    operations.forEach(engine::await);
    finish(operations);
  }

  private void finish(List<Operation> operations) {
    CallException first = null;
    for (Operation operation : operations) {
      first = first == null ? operation.error() : first;
    }
    if (first != null) {
      operations.forEach(engine::release);
      throw first;
    }
  }

  private BitSet ranksOf(ProcessGroup group) {
    BitSet ranks = new BitSet();
    for (int member = 0; member < group.size(); member++) {
      int rank = comm.group().rankOf(group.peer(member));
      if (rank == SpecialRanks.UNDEFINED) {
        throw new CallException(
            ErrorClass.GROUP, "rank " + member + " of the group is not in the window's group");
      }
      ranks.set(rank);
    }
    return ranks;
  }
}
