package dev.muster.communicator;

import dev.muster.check.Arguments;
import dev.muster.context.CollectiveMode;
import dev.muster.context.CommunicatorContext;
import dev.muster.context.RankResources;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.engine.operation.Operation;
import dev.muster.group.ProcessGroup;
import dev.muster.group.SpecialRanks;
import dev.muster.topology.Topology;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The calls that make a communicator from the ranks of another: dup, split and create. They are
 * collective, and return null to a rank that is not in the new communicator. From an
 * intercommunicator they make another, or return null if one of its groups would be empty.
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
    return split(parent, "split", color, key);
  }

  /** {@code MPI_Comm_create}. Ranks may give different groups, if those have no common member. */
  public static @Nullable Communicator create(Communicator parent, ProcessGroup group) {
    int[] ranks = ranksInParent(parent, group);
    int place = group.rankOf(parent.group().peer(parent.rank()));
    int color = place < 0 ? SpecialRanks.UNDEFINED : parent.isInter() ? 0 : ranks[0];
    return split(parent, "create", color, place);
  }

  /** {@code MPI_Comm_create_group}: only the members call it, and the tag tells calls apart. */
  public static @Nullable Communicator createGroup(
      Communicator parent, ProcessGroup group, int tag) {
    parent.state().requireIntra("way to create a communicator that only some ranks call");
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

  /** The split whose result is of the parent's kind. */
  static @Nullable Communicator split(Communicator parent, String call, int color, int key) {
    if (!parent.isInter()) {
      return splitIntoIntra(parent, call, color, key, _ -> null);
    }
    SplitChoices choices = SplitChoices.gather(parent.context(), call, color, key);
    int boundary = parent.state().boundary();
    int[] first = choices.ranksWith(color, 0, boundary);
    int[] second = choices.ranksWith(color, boundary, parent.context().size());
    if (color == SpecialRanks.UNDEFINED || first.length == 0 || second.length == 0) {
      return null;
    }
    int[] ranks = IntStream.concat(Arrays.stream(first), Arrays.stream(second)).toArray();
    return parent.derive(parent.context().select(ranks, choices::contextId), first.length, null);
  }

  /**
   * The split whose result is an intracommunicator, even if the parent has two groups.
   *
   * @param call what {@code MUSTER_CHECK} compares between the ranks
   * @param topologyOfRank is given this rank's number in the new communicator
   */
  static @Nullable Communicator splitIntoIntra(
      Communicator parent,
      String call,
      int color,
      int key,
      IntFunction<? extends @Nullable Topology> topologyOfRank) {
    CommunicatorContext context = parent.context();
    SplitChoices choices = SplitChoices.gather(context, call, color, key);
    if (color == SpecialRanks.UNDEFINED) {
      return null;
    }
    CommunicatorContext chosen =
        context.select(choices.ranksWith(color, 0, context.size()), choices::contextId);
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
