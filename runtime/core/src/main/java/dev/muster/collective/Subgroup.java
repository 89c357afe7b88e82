package dev.muster.collective;

import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The ranks among which an algorithm runs: all of a collective's {@link Participants} or some of
 * them, numbered from 0.
 */
public final class Subgroup {
  /** The value of {@link #rank} in a process that does not belong to the subgroup. */
  public static final int NOT_A_MEMBER = -1;

  public static final Subgroup ALONE = new Subgroup(0, 1, IntUnaryOperator.identity(), null, true);

  /** Jobs may be tuned differently, so a subgroup that spans jobs uses the default tuning table. */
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
   * Returns the {@code size} participants from {@code first} on.
   *
   * @param hostOfMember gives two participants the same number if they share a host; all ranks must
   *     agree on which do
   */
  public static Subgroup of(
      int rank, int first, int size, IntUnaryOperator hostOfMember, boolean ofOneJob) {
    return new Subgroup(rank, size, index -> first + index, hostOfMember, ofOneJob);
  }

  /**
   * Returns some of this subgroup's ranks. The result has no {@linkplain #hosts hierarchy}, so no
   * two-level algorithm runs in it.
   */
  public Subgroup subset(int rank, int[] ranks) {
    return new Subgroup(rank, ranks.length, index -> member(ranks[index]), null, withinOneJob);
  }

  public int rank() {
    return rank;
  }

  public int size() {
    return size;
  }

  /** The number among the participants of one of this subgroup's ranks. */
  public int member(int index) {
    return members.applyAsInt(index);
  }

  /** How the ranks are spread over hosts. It is null if they are all on one, or each on its own. */
  public @Nullable HostHierarchy hosts() {
    IntUnaryOperator host = hostOfMember;
    if (host != null) {
      hostOfMember = null;
      hosts = HostHierarchy.of(this, IntStream.range(0, size).map(members).map(host).toArray());
    }
    return hosts;
  }
}
