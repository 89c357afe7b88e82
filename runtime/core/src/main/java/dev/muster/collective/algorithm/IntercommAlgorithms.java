package dev.muster.collective.algorithm;

import dev.muster.collective.BlockLayout;
import dev.muster.collective.Subgroup;
import dev.muster.collective.algorithm.broadcast.BroadcastAlgorithms;
import dev.muster.collective.algorithm.reduce.ReduceAlgorithms;
import dev.muster.collective.algorithm.scatter.ScatterAlgorithms;
import dev.muster.collective.schedule.Schedule;
import org.jspecify.annotations.Nullable;

/**
 * Writes the schedules of the collectives on an intercommunicator. The schedule's subgroup is the
 * local group. A vector crosses between the groups once, by way of a group's rank 0. A block goes
 * straight to the rank that it is for.
 */
public final class IntercommAlgorithms {
  private IntercommAlgorithms() {}

  /** At the root, {@code root} is {@link Subgroup#NOT_A_MEMBER}. */
  public static void broadcast(Schedule schedule, Subgroup remote, long at, long bytes, int root) {
    Subgroup local = schedule.subgroup();
    if (root == Subgroup.NOT_A_MEMBER) {
      schedule.among(remote).send(0, at, bytes);
      return;
    }
    if (local.rank() == 0) {
      schedule.among(remote).receive(root, at, bytes);
      schedule.await();
    }
    BroadcastAlgorithms.write(schedule.among(local), at, bytes, 0);
  }

  /** At the root, {@code root} is {@link Subgroup#NOT_A_MEMBER}. */
  public static void reduce(
      Schedule schedule, Subgroup remote, long in, long out, long bytes, int root) {
    if (root == Subgroup.NOT_A_MEMBER) {
      schedule.among(remote).receive(0, out, bytes);
      return;
    }
    long sum = sumAtRankZero(schedule, in, bytes);
    if (schedule.rank() == 0) {
      schedule.among(remote).send(root, sum, bytes);
    }
  }

  public static void allReduce(Schedule schedule, Subgroup remote, long in, long out, long bytes) {
    swap(schedule, remote, sumAtRankZero(schedule, in, bytes), out, bytes);
    BroadcastAlgorithms.write(schedule, out, bytes, 0);
  }

  public static void reduceScatter(Schedule schedule, Subgroup remote, BlockLayout in, long out) {
    long theirs = schedule.scratch(schedule.rank() == 0 ? in.total() : 0);
    swap(schedule, remote, sumAtRankZero(schedule, in.at(0), in.total()), theirs, in.total());
    ScatterAlgorithms.write(schedule, in.packedAt(theirs), out, in.bytes(schedule.rank()), 0);
  }

  /**
   * Sends and receives a block for each remote rank, or for the root alone. Either {@code in} or
   * {@code out} may be null.
   */
  public static void exchange(
      Schedule schedule,
      Subgroup remote,
      @Nullable BlockLayout in,
      @Nullable BlockLayout out,
      int root) {
    schedule.among(remote);
    int first = root == Subgroup.NOT_A_MEMBER ? 0 : root;
    int count = root == Subgroup.NOT_A_MEMBER ? remote.size() : 1;
    for (int block = 0; out != null && block < count; block++) {
      schedule.receive(first + block, out.at(block), out.bytes(block));
    }
    for (int block = 0; in != null && block < count; block++) {
      schedule.send(first + block, in.at(block), in.bytes(block));
    }
  }

  private static long sumAtRankZero(Schedule schedule, long in, long bytes) {
    long sum = schedule.scratch(schedule.rank() == 0 ? bytes : 0);
    ReduceAlgorithms.write(schedule, in, sum, bytes, 0);
    schedule.await();
    return sum;
  }

  private static void swap(Schedule schedule, Subgroup remote, long ours, long theirs, long bytes) {
    Subgroup local = schedule.subgroup();
    if (local.rank() == 0) {
      schedule.among(remote).send(0, ours, bytes);
      schedule.receive(0, theirs, bytes);
      schedule.among(local).await();
    }
  }
}
