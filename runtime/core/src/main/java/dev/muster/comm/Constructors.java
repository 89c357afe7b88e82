package dev.muster.comm;

import static java.util.Objects.requireNonNull;

import dev.muster.collective.BlockLayout;
import dev.muster.collective.algorithm.allgather.AllGatherAlgorithms;
import dev.muster.collective.schedule.Schedule;
import dev.muster.collective.schedule.ScheduleExecution;
import dev.muster.datatype.Primitive;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.engine.operation.Operation;
import dev.muster.memory.Memory;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Comparator;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The collectives that make one communicator of another. Null is a rank's place in none. */
public final class Constructors {
  private final Communicator parent;
  private final Circle circle;

  Constructors(Communicator parent) {
    this.parent = parent;
    this.circle = parent.circle;
  }

  /** Where a group comes if both give {@link #merge} the same. The two groups must not clash. */
  enum Order {
    FIRST,
    SECOND,
    EITHER
  }

  /** A duplicate that is being made. */
  public record Duplication(Operation operation, Supplier<Communicator> result) {}

  public Communicator dup() {
    return startDup(true).result().get();
  }

  /** The result is to be asked for once, when the operation is complete. */
  public Duplication startDup(boolean blocking) {
    int[] contexts = new int[circle.size()];
    contexts[circle.rank()] = circle.shared.newContext();
    return new Duplication(
        circle.share("dup", contexts, blocking),
        () ->
            new Communicator(
                Circle.of(circle.shared, circle.members, circle.rank(), contexts),
                parent.boundary(),
                parent.topology()));
  }

  /** The ranks of our color, by key and then by rank. */
  public @Nullable Communicator split(int color, int key) {
    if (color < 0 && color != Communicator.UNDEFINED) {
      throw new CallException(
          ErrorClass.ARG, "color " + color + " is out of range: it is 0 or more, or UNDEFINED");
    }
    return split("split", color, key, _ -> null);
  }

  /** The ranks that have proven to share memory with this one. */
  public @Nullable Communicator splitByMemory(boolean takePart, int key) {
    Roster roster = circle.shared.roster;
    int lowest =
        IntStream.range(0, circle.size())
            .filter(rank -> roster.sharesMemoryWith(circle.peer(rank)))
            .findFirst()
            .orElseThrow();
    return split("splitType", takePart ? lowest : Communicator.UNDEFINED, key, _ -> null);
  }

  /** The ranks of a group. Ranks may give different groups, if those have no member in common. */
  public @Nullable Communicator create(Members group) {
    int[] ranks = ranksInParent(group);
    int place = group.rankOf(circle.peer(circle.rank()));
    return split("create", place < 0 ? Communicator.UNDEFINED : ranks[0], place, _ -> null);
  }

  /** As {@link #create}, but only the group's members call it. The tag tells such calls apart. */
  public @Nullable Communicator createAmong(Members group, int tag) {
    Arguments.tag(tag, false);
    int[] ranks = ranksInParent(group);
    int place = group.rankOf(circle.peer(circle.rank()));
    if (place < 0) {
      return null;
    }
    int[] contexts = new int[ranks.length];
    contexts[place] = circle.shared.newContext();
    ScheduleExecution execution = circle.shared.executions.take();
    BlockLayout blocks = BlockLayout.even(Schedule.OUTPUT, ranks.length, Integer.BYTES);
    AllGatherAlgorithms.write(
        execution.begin(circle.subgroup.subset(place, ranks)), blocks.at(place), blocks);
    execution.prepare(circle.aside(), tag, Memory.NONE, Memory.wrap(contexts));
    circle.shared.engine.start(execution);
    circle.shared.requests.await(execution);
    return linked(Circle.of(circle.shared, group, place, contexts), 0, null);
  }

  /** The first ranks, as many as the topology has, in their order. */
  public @Nullable Communicator arrange(int ranks, IntFunction<Topology> topologyOfRank) {
    if (ranks > parent.size()) {
      throw new CallException(
          ErrorClass.ARG,
          "the topology has "
              + ranks
              + " nodes, and the communicator only "
              + parent.size()
              + " ranks");
    }
    int color = parent.rank() < ranks ? 0 : Communicator.UNDEFINED;
    return split("create a topology", color, 0, topologyOfRank);
  }

  /** The part of a grid that this rank is in, once some dimensions are dropped. */
  public Communicator subGrid(Grid grid, boolean @Nullable [] remain) {
    Grid part = grid.keep(remain);
    return requireNonNull(split("sub", grid.sliceOf(requireNonNull(remain)), 0, _ -> part));
  }

  /** Both groups of an intercommunicator in one. The group that asks to be high comes second. */
  public Communicator merge(boolean high) {
    return requireNonNull(split("merge", 0, high ? 1 : 0, _ -> null));
  }

  /**
   * The intercommunicator of this group and another, whose leader the local leader reaches through
   * {@code bridge}. The bridge and the remote leader matter only at the local leader.
   */
  public Communicator bridge(int leader, Supplier<Communicator> bridge, int remoteLeader, int tag) {
    Arguments.tag(tag, false);
    return join(leader, Order.EITHER, ours -> swap(bridge.get(), remoteLeader, tag, ours));
  }

  /**
   * The intercommunicator of this group and another, which does the same.
   *
   * @param swap called at the leader: gives the other leader some bytes, and returns that one's. It
   *     is called again if the groups span jobs.
   */
  Communicator join(int leader, Order order, UnaryOperator<byte[]> swap) {
    parent.requireIntra("way to join a third group");
    Arguments.rank(ErrorClass.RANK, "the leader", leader, parent.size());
    Roster roster = circle.shared.roster;
    int[] contexts = new int[circle.size()];
    contexts[circle.rank()] = circle.shared.newContext();
    circle.share("join", contexts, true);
    // Its first byte says which group comes first; only the leaders can decide that alike.
    ByteBuffer answer =
        ByteBuffer.wrap(
            parent.fromRoot(
                leader,
                () -> {
                  byte[] ours = Side.encode(contexts, roster.export(parent.group()));
                  byte[] theirs = swap.apply(ours);
                  boolean lower = Arrays.compare(ours, theirs) < 0;
                  byte first =
                      (byte) (order == Order.FIRST || (order == Order.EITHER && lower) ? 1 : 0);
                  return ByteBuffer.allocate(1 + theirs.length).put(first).put(theirs).array();
                }));
    boolean first = answer.get() == 1;
    Side ours = new Side(parent.group(), contexts);
    Side theirs = Side.decode(answer, roster);
    if (theirs.group().peers().anyMatch(parent.group()::contains)) {
      throw new CallException(ErrorClass.COMM, "the two groups have a rank in common");
    }
    Side both = first ? ours.then(theirs) : theirs.then(ours);
    if (roster.spansJobs(both.group())) {
      Introductions.exchange(parent, leader, swap, theirs.group());
    }
    int rank = first ? parent.rank() : theirs.group().size() + parent.rank();
    return linked(
        Circle.of(circle.shared, both.group(), rank, both.contexts()),
        (first ? ours : theirs).group().size(),
        null);
  }

  private @Nullable Communicator split(
      String call, int color, int key, IntFunction<? extends @Nullable Topology> topologyOfRank) {
    int[] choices = new int[3 * circle.size()];
    choices[3 * circle.rank()] = color;
    choices[3 * circle.rank() + 1] = key;
    choices[3 * circle.rank() + 2] = circle.shared.newContext();
    circle.share(call, choices, true);
    if (color == Communicator.UNDEFINED) {
      return null;
    }
    int[] ranks =
        IntStream.range(0, circle.size())
            .filter(other -> choices[3 * other] == color)
            .boxed()
            .sorted(Comparator.comparingInt(other -> choices[3 * other + 1]))
            .mapToInt(Integer::intValue)
            .toArray();
    Circle chosen = circle.select(ranks, other -> choices[3 * other + 2]);
    return linked(chosen, 0, topologyOfRank.apply(chosen.rank()));
  }

  private static Communicator linked(Circle made, int boundary, @Nullable Topology topology) {
    Communicator communicator = new Communicator(made, boundary, topology);
    made.shared.ties.link(made);
    return communicator;
  }

  private int[] ranksInParent(Members group) {
    int[] ranks = group.peers().map(parent.group()::rankOf).toArray();
    for (int i = 0; i < ranks.length; i++) {
      if (ranks[i] < 0) {
        throw new CallException(
            ErrorClass.GROUP, "rank " + i + " of the group is not in the communicator");
      }
    }
    return ranks;
  }

  private static byte[] swap(Communicator bridge, int partner, int tag, byte[] ours) {
    Arguments.rank(ErrorClass.RANK, "remoteLeader", partner, bridge.partners().size());
    PointToPoint aside = bridge.pointToPoint().aside();
    Operation send =
        aside.startSend(Memory.wrap(ours), ours.length, Primitive.BYTE, partner, tag, false);
    Claim claim = aside.claim(partner, tag);
    byte[] theirs = claim.status((_, _, bytes) -> new byte[(int) bytes]);
    Requests requests = bridge.circle.shared.requests;
    requests.await(claim.startReceive(Memory.wrap(theirs), theirs.length, Primitive.BYTE));
    requests.await(send);
    return theirs;
  }
}
