package dev.muster.communicator;

import dev.muster.check.Arguments;
import dev.muster.context.CollectiveMode;
import dev.muster.context.CommunicatorContext;
import dev.muster.context.PeerLocations;
import dev.muster.context.RankResources;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.engine.operation.Operation;
import dev.muster.group.ProcessGroup;
import dev.muster.group.SpecialRanks;
import dev.muster.topology.Topology;
import java.util.Comparator;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The calls that make a communicator from the ranks of another: dup, split and create. They are
 * collective, and return null to a rank that is not in the new communicator.
 */
public final class CommunicatorConstructors {
  /**
   * A duplicate that is being made.
   *
   * @param result must be called once, after the operation is complete
   */
  public record Duplication(Operation operation, Supplier<Communicator> result) {}

  private CommunicatorConstructors() {}

  /** {@code MPI_Comm_dup}. */
  public static Communicator dup(Communicator parent) {
    return dup(parent, CollectiveMode.BLOCKING).result().get();
  }

  /** {@code MPI_Comm_idup}. */
  public static Duplication startDup(Communicator parent) {
    return dup(parent, CollectiveMode.NONBLOCKING);
  }

  private static Duplication dup(Communicator parent, CollectiveMode mode) {
    CommunicatorContext context = parent.context();
    int[] ids = new int[context.size()];
    ids[context.rank()] = context.resources().contextIds().allocate();
    return new Duplication(
        context.allGather("dup", ids, mode),
        () ->
            parent.duplicate(
                CommunicatorContext.of(
                    context.resources(), context.members(), context.rank(), ids)));
  }

  /** {@code MPI_Comm_split}: the ranks that give this color, ordered by key and then by rank. */
  public static @Nullable Communicator split(Communicator parent, int color, int key) {
    if (color < 0 && color != SpecialRanks.UNDEFINED) {
      throw new CallException(
          ErrorClass.ARG, "color " + color + " is out of range: it is 0 or more, or UNDEFINED");
    }
    return split(parent, "split", color, key, _ -> null);
  }

  /** {@code MPI_Comm_split_type}: the ranks that have proven to share memory with this one. */
  public static @Nullable Communicator splitByMemory(
      Communicator parent, boolean takePart, int key) {
    CommunicatorContext context = parent.context();
    PeerLocations peers = context.resources().peers();
    int lowest =
        IntStream.range(0, context.size())
            .filter(rank -> peers.sharesMemoryWith(context.peer(rank)))
            .findFirst()
            .orElseThrow();
    return split(parent, "splitType", takePart ? lowest : SpecialRanks.UNDEFINED, key, _ -> null);
  }

  /** {@code MPI_Comm_create}. Ranks may give different groups, if those have no common member. */
  public static @Nullable Communicator create(Communicator parent, ProcessGroup group) {
    int[] ranks = ranksInParent(parent, group);
    int place = group.rankOf(parent.group().peer(parent.rank()));
    return split(parent, "create", place < 0 ? SpecialRanks.UNDEFINED : ranks[0], place, _ -> null);
  }

  /** {@code MPI_Comm_create_group}: only the members call it, and the tag tells calls apart. */
  public static @Nullable Communicator createGroup(
      Communicator parent, ProcessGroup group, int tag) {
    Arguments.tag(tag, false);
    int[] ranks = ranksInParent(parent, group);
    int place = group.rankOf(parent.group().peer(parent.rank()));
    if (place < 0) {
      return null;
    }
    RankResources resources = parent.context().resources();
    int[] ids = new int[ranks.length];
    ids[place] = resources.contextIds().allocate();
    parent.context().allGatherAmong(ranks, place, tag, ids);
    return parent.derive(CommunicatorContext.of(resources, group, place, ids), 0, null);
  }

  /**
   * The split that most constructors come down to. One allgather gives every rank the color, the
   * key and the new context id of all the others. Its result is always an intracommunicator.
   *
   * @param call what {@code MUSTER_CHECK} compares between the ranks
   * @param topologyOfRank is given this rank's number in the new communicator
   */
  static @Nullable Communicator split(
      Communicator parent,
      String call,
      int color,
      int key,
      IntFunction<? extends @Nullable Topology> topologyOfRank) {
    CommunicatorContext context = parent.context();
    int[] choices = new int[3 * context.size()];
    choices[3 * context.rank()] = color;
    choices[3 * context.rank() + 1] = key;
    choices[3 * context.rank() + 2] = context.resources().contextIds().allocate();
    context.allGather(call, choices, CollectiveMode.INTERNAL);
    if (color == SpecialRanks.UNDEFINED) {
      return null;
    }
    int[] ranks =
        IntStream.range(0, context.size())
            .filter(other -> choices[3 * other] == color)
            .boxed()
            .sorted(Comparator.comparingInt(other -> choices[3 * other + 1]))
            .mapToInt(Integer::intValue)
            .toArray();
    CommunicatorContext chosen = context.select(ranks, other -> choices[3 * other + 2]);
    return parent.derive(chosen, 0, topologyOfRank.apply(chosen.rank()));
  }

  private static int[] ranksInParent(Communicator parent, ProcessGroup group) {
    int[] ranks = group.peers().map(parent.group()::rankOf).toArray();
    for (int i = 0; i < ranks.length; i++) {
      if (ranks[i] < 0) {
        throw new CallException(
            ErrorClass.GROUP, "rank " + i + " of the group is not in the communicator");
      }
    }
    return ranks;
  }
}
