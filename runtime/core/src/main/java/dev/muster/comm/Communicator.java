package dev.muster.comm;

import dev.muster.collective.Subgroup;
import dev.muster.datatype.Primitive;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.memory.Memory;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A group of ranks, whose messages no other communicator sees. In an intercommunicator they go to
 * and from a second, remote group.
 */
public final class Communicator {
  /** The color of a rank that wants no part of a split, and the rank of one outside a group. */
  public static final int UNDEFINED = -32766;

  /** What the root of an intercommunicator's collective gives as the root. */
  public static final int ROOT = -4;

  final Circle circle;
  final Subgroup subgroup;

  /** The remote group, if there is one. */
  final @Nullable Subgroup remote;

  /** Where in the circle our group begins, and the group that our messages go to. */
  final int groupStart;

  final int partnersStart;

  private final Members group;
  private final Members partners;
  private final @Nullable Topology topology;
  private final PointToPoint pointToPoint;
  private final Collectives collectives = new Collectives(this, true, false);

  /**
   * @param boundary where in the circle the second group begins; 0 for an intracommunicator
   */
  Communicator(Circle circle, int boundary, @Nullable Topology topology) {
    int size = circle.size();
    boolean second = circle.rank() >= boundary;
    this.circle = circle;
    this.topology = topology;
    this.groupStart = second ? boundary : 0;
    this.partnersStart = second ? 0 : boundary;
    if (boundary == 0) {
      this.subgroup = circle.subgroup;
      this.remote = null;
      this.group = circle.members;
      this.partners = circle.members;
    } else {
      int ours = second ? size - boundary : boundary;
      this.subgroup = circle.team(groupStart, ours);
      this.remote = circle.team(partnersStart, size - ours);
      this.group = circle.members.select(IntStream.range(groupStart, groupStart + ours));
      this.partners = Groups.difference(circle.members, group);
    }
    this.pointToPoint = new PointToPoint(circle, subgroup.rank(), partnersStart, partners);
    circle.shared.ties.bind(circle.members);
  }

  public int rank() {
    return subgroup.rank();
  }

  public int size() {
    return subgroup.size();
  }

  public Members group() {
    return group;
  }

  /** The group that messages go to: the remote one, or else our own. */
  public Members partners() {
    return partners;
  }

  public boolean isInter() {
    return remote != null;
  }

  public @Nullable Topology topology() {
    return topology;
  }

  public PointToPoint pointToPoint() {
    return pointToPoint;
  }

  /** Barriers, broadcasts and reductions, which are complete when they return. */
  public Collectives collectives() {
    return collectives;
  }

  /** As {@link #collectives()}; or else the same calls, which only start. */
  public Collectives collectives(boolean blocking) {
    return blocking ? collectives : new Collectives(this, false, false);
  }

  /** The collectives that move blocks. */
  public Exchanges exchanges(boolean blocking) {
    return new Exchanges(this, blocking, false);
  }

  /**
   * As {@link #collectives()}, for a step within another call. No call of the program's matches.
   */
  public Collectives libraryCollectives() {
    return new Collectives(this, true, true);
  }

  /** As {@link #libraryCollectives}. */
  public Exchanges libraryExchanges() {
    return new Exchanges(this, true, true);
  }

  /** The collectives that make other communicators. */
  public Constructors constructors() {
    return new Constructors(this);
  }

  /** Waits for every rank. Ranks of other jobs no longer depend on each other for this one. */
  public void disconnect() {
    if (circle.shared.roster.spansJobs(circle.members)) {
      circle.shared.ties.release(circle);
    } else {
      libraryCollectives().barrier();
    }
  }

  /** As {@link #disconnect}, for an end that needs no barrier within one job. */
  public void disconnectOtherJobs() {
    if (circle.shared.roster.spansJobs(circle.members)) {
      disconnect();
    }
  }

  /** The envelope under which a partner receives messages with this tag, for a task's own sends. */
  public long envelopeTo(int partner, int tag) {
    return circle.envelope(partnersStart + partner, Circle.MESSAGES, tag);
  }

  /** The envelope under which this rank receives messages with this tag. */
  public long ownEnvelope(int tag) {
    return circle.envelope(circle.rank(), Circle.MESSAGES, tag);
  }

  /**
   * Has the root of an intracommunicator do some work, and gives every rank its result. If the work
   * fails, every rank throws the same error. Collective.
   */
  public byte[] fromRoot(int root, Supplier<byte[]> work) {
    Arguments.rank(ErrorClass.ROOT, "root", root, size());
    byte[] bytes = new byte[0];
    int[] header = {0, 0}; // the length, and whether it is that of an error
    if (rank() == root) {
      try {
        bytes = work.get();
      } catch (CallException e) {
        bytes = e.encode();
        header[1] = 1;
      }
      header[0] = bytes.length;
    }
    libraryCollectives().broadcast(Memory.wrap(header), 2, Primitive.INT, root);
    bytes = rank() == root ? bytes : new byte[header[0]];
    libraryCollectives().broadcast(Memory.wrap(bytes), bytes.length, Primitive.BYTE, root);
    if (header[1] == 1) {
      throw CallException.decode(bytes);
    }
    return bytes;
  }

  int boundary() {
    return Math.max(groupStart, partnersStart);
  }

  /** Checks a collective's root, and returns whether it is this rank. */
  boolean isRoot(int root) {
    if (remote != null && (root == ROOT || root == PointToPoint.PROC_NULL)) {
      return root == ROOT;
    }
    Arguments.rank(ErrorClass.ROOT, "root", root, partners.size());
    return remote == null && root == rank();
  }

  void requireIntra(String what) {
    if (remote != null) {
      throw new CallException(
          ErrorClass.COMM, "the communicator is an intercommunicator, which has no " + what);
    }
  }
}
