package dev.muster.collective;

import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The ranks that an algorithm runs among: all of a {@link Participants}, or some. */
public final class Subgroup {
  /** The rank of one who looks at a team from outside. */
  public static final int NOT_A_MEMBER = -1;

  public static final Subgroup ALONE = new Subgroup(0, 1, IntUnaryOperator.identity(), null, true);

  /** Jobs may be tuned differently, so a team that spans them goes by the default table. */
  public final boolean withinOneJob;

  private final int rank;
  private final int size;
  private final IntUnaryOperator members;
  private @Nullable IntUnaryOperator hostOfMember;
  private @Nullable HostHierarchy hosts;

  private Subgroup(
      int rank,
      int size,
      IntUnaryOperator members,
      @Nullable IntUnaryOperator hostOfMember,
      boolean withinOneJob) {
    this.withinOneJob = withinOneJob;
    this.rank = rank;
    this.size = size;
    this.members = members;
    this.hostOfMember = hostOfMember;
  }

  /**
   * The crew's ranks from {@code first} on.
   *
   * @param hostOfMember gives two of the crew's ranks one number if they share a host; all ranks
   *     must agree on which do
   */
  public static Subgroup of(
      int rank, int first, int size, IntUnaryOperator hostOfMember, boolean ofOneJob) {
    return new Subgroup(rank, size, index -> first + index, hostOfMember, ofOneJob);
  }

  /** Some of this team's ranks, whose hosts no longer matter. */
  public Subgroup subset(int rank, int[] ranks) {
    return new Subgroup(rank, ranks.length, index -> member(ranks[index]), null, withinOneJob);
  }

  public int rank() {
    return rank;
  }

  public int size() {
    return size;
  }

  /** The crew's number for one of the team's ranks. */
  public int member(int index) {
    return members.applyAsInt(index);
  }

  /** How the team lies on its hosts; null if they are all on one, or each on its own. */
  public @Nullable HostHierarchy hosts() {
    IntUnaryOperator host = hostOfMember;
    if (host != null) {
      hostOfMember = null;
      hosts = HostHierarchy.of(this, IntStream.range(0, size).map(members).map(host).toArray());
    }
    return hosts;
  }
}
