package dev.muster.context;

import dev.muster.check.Arguments;
import dev.muster.collective.Subgroup;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.group.GroupConstructors;
import dev.muster.group.ProcessGroup;
import dev.muster.group.SpecialRanks;
import dev.muster.topology.Topology;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What the calls on a communicator need to know of it: its context, its groups and its topology.
 *
 * <p>The <em>partners</em> are the ranks that a source, destination or root refers to. They are the
 * remote group of an intercommunicator, and otherwise the communicator's own group.
 */
public final class CommunicatorState {
  private final CommunicatorContext context;
  private final int boundary;
  private final int firstPartner;
  private final ProcessGroup group;
  private final ProcessGroup partners;
  private final Subgroup subgroup;
  private final @Nullable Subgroup remoteSubgroup;
  private final @Nullable Topology topology;

  /**
   * Divides a context into its groups.
   *
   * @param boundary the context's rank at which the second group begins; 0 for an intracommunicator
   */
  public CommunicatorState(CommunicatorContext context, int boundary, @Nullable Topology topology) {
    boolean inSecondGroup = context.rank() >= boundary;
    this.context = context;
    this.boundary = boundary;
    this.topology = topology;
    this.firstPartner = inSecondGroup ? 0 : boundary;
    if (boundary == 0) {
      this.subgroup = context.subgroup();
      this.remoteSubgroup = null;
      this.group = context.members();
      this.partners = group;
    } else {
      int first = inSecondGroup ? boundary : 0;
      int size = inSecondGroup ? context.size() - boundary : boundary;
      this.subgroup = context.subgroup(first, size);
      this.remoteSubgroup = context.subgroup(firstPartner, context.size() - size);
      this.group = context.members().select(IntStream.range(first, first + size));
      this.partners = GroupConstructors.difference(context.members(), group);
    }
  }

  public CommunicatorContext context() {
    return context;
  }

  /** See {@linkplain #CommunicatorState the constructor}. */
  public int boundary() {
    return boundary;
  }

  /** The context's rank of partner 0. */
  public int firstPartner() {
    return firstPartner;
  }

  /** This rank's number in its own group. */
  public int rank() {
    return subgroup.rank();
  }

  /** The size of this rank's own group. */
  public int size() {
    return subgroup.size();
  }

  public ProcessGroup group() {
    return group;
  }

  public ProcessGroup partners() {
    return partners;
  }

  /** This rank's own group, as the algorithms of collectives see it. */
  public Subgroup subgroup() {
    return subgroup;
  }

  /** As {@link #subgroup}, for the remote group; null for an intracommunicator. */
  public @Nullable Subgroup remoteSubgroup() {
    return remoteSubgroup;
  }

  public boolean isInter() {
    return remoteSubgroup != null;
  }

  public @Nullable Topology topology() {
    return topology;
  }

  /** Checks the root argument of a collective, and returns whether this rank is the root. */
  public boolean isRoot(int root) {
    if (isInter() && (root == SpecialRanks.ROOT || root == SpecialRanks.PROC_NULL)) {
      return root == SpecialRanks.ROOT;
    }
    Arguments.rank(ErrorClass.ROOT, "root", root, partners.size());
    return !isInter() && root == rank();
  }

  /** Refuses an intercommunicator, with a message that says it has no {@code feature}. */
  public void requireIntra(String feature) {
    if (isInter()) {
      throw new CallException(
          ErrorClass.COMM, "the communicator is an intercommunicator, which has no " + feature);
    }
  }
}
