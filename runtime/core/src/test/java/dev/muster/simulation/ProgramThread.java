package dev.muster.simulation;

import dev.muster.communicator.Communicator;
import dev.muster.engine.operation.Operation;
import dev.muster.request.Requests;
import dev.muster.testing.ReceiveStatus;
import dev.muster.testing.SimulatedRank;
import dev.muster.testing.Storage;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;

/**
 * One thread of a random program, with its requests. The threads of one communicator go through the
 * same phases, so they cannot deadlock. Each completes its requests when and how it likes.
 */
final class ProgramThread {
  private record Request(Operation operation, Consumer<ReceiveStatus> check) {}

  final SimulatedJob job;
  final SimulatedRank rank;
  final Communicator comm;
  final int me;
  final int size;

  /** Gives the same numbers in all ranks of the communicator, which must all draw alike. */
  final SplittableRandom agreed;

  /** Gives numbers that this thread alone knows. */
  final SplittableRandom own;

  private final long favouritesSeed;
  private final int shortening;
  private final List<Request> requests = new ArrayList<>();

  ProgramThread(SimulatedRank rank, Communicator comm, SimulatedJob job, long seed) {
    this.rank = rank;
    this.comm = comm;
    this.me = comm.rank();
    this.size = comm.size();
    this.job = job;
    this.agreed = new SplittableRandom(seed);
    this.own = new SplittableRandom(seed + 1 + me);
    this.favouritesSeed = agreed.nextLong();
    this.shortening = agreed.nextInt(7);
  }

  /**
   * One of some choices, alike in all ranks. Each program has a few that it makes again and again,
   * as most faults need the same call several times in a row.
   */
  int agreedChoice(int choices) {
    SplittableRandom favouriteRandom = new SplittableRandom(favouritesSeed + choices);
    int[] favourites =
        favouriteRandom.ints(favouriteRandom.nextInt(1, choices), 0, choices).toArray();
    return agreed.nextInt(8) == 0
        ? agreed.nextInt(choices)
        : favourites[agreed.nextInt(favourites.length)];
  }

  /** A number below a power of two, all of whose orders of magnitude are equally likely. */
  int agreedLength(int bits) {
    return agreed.nextInt(1 << agreed.nextInt(bits + 1 - shortening));
  }

  Storage storage() {
    return own.nextBoolean() ? Storage.HEAP : Storage.DIRECT;
  }

  /** Checks an operation's outcome when it has been completed. */
  void later(Operation operation, Consumer<ReceiveStatus> check) {
    requests.add(new Request(operation, check));
  }

  /** Stays away from MPI: mostly for a moment, and now and then for seconds. */
  void compute() {
    job.scheduler.sleep(
        own.nextInt(16) == 0 ? own.nextLong(2_000_000_000) : own.nextLong(1_000_000));
  }

  /** Does whatever a program may between two calls. */
  void pause() {
    while (own.nextInt(3) == 0) {
      if (requests.isEmpty() || own.nextInt(3) == 0) {
        compute();
      } else {
        completeOne();
      }
    }
  }

  void completeAll() {
    while (!requests.isEmpty()) {
      completeOne();
    }
  }

  private void completeOne() {
    Requests core = rank.requests;
    int index = own.nextInt(requests.size());
    switch (own.nextInt(3)) {
      case 0 -> core.awaitCompletion(requests.get(index).operation);
      case 1 ->
          index =
              core.firstComplete(
                  requests.stream().map(Request::operation).toArray(Operation[]::new), true);
      default -> {
        if (!core.test(requests.get(index).operation)) {
          return;
        }
      }
    }
    Request request = requests.remove(index);
    request.check.accept(core.await(request.operation, ReceiveStatus::new));
  }
}
