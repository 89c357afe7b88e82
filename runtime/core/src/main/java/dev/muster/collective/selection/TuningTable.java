package dev.muster.collective.selection;

import dev.muster.collective.CollectiveKind;
import dev.muster.collective.Subgroup;
import java.util.ArrayList;
import java.util.List;

/**
 * Chooses the algorithm of a collective, which is that of the first row that fits the call. The
 * choice depends only on what all ranks know alike, and never on timing, so the same inputs and
 * placement give the same bits.
 */
@SuppressWarnings("EnumOrdinal") // An EnumMap is slow in the first tier.
public final class TuningTable {
  private static final long ANY = Long.MAX_VALUE;

  /**
   * From this many bytes for each rank, the bytes that a ring or a scatter saves outweigh its extra
   * rounds.
   */
  private static final long LONG = 32 << 10;

  /** Each collective's last row fits every call. */
  public static final TuningTable DEFAULT =
      new TuningTable(
          List.of(
              new Row(Algorithm.TWO_LEVEL_BARRIER, 1, 0, ANY),
              new Row(Algorithm.DISSEMINATION_BARRIER, 1, 0, ANY),
              new Row(Algorithm.TWO_LEVEL_BROADCAST, 1, 0, ANY),
              new Row(Algorithm.SCATTERED_BROADCAST, 8, LONG, ANY),
              new Row(Algorithm.BINOMIAL_BROADCAST, 1, 0, ANY),
              new Row(Algorithm.TWO_LEVEL_REDUCE, 1, 0, ANY),
              new Row(Algorithm.SCATTERED_REDUCE, 4, LONG, ANY),
              new Row(Algorithm.BINOMIAL_REDUCE, 1, 0, ANY),
              // Between two ranks a ring saves no bytes, only half of the arithmetic.
              new Row(Algorithm.RING_ALL_REDUCE, 3, LONG, ANY),
              new Row(Algorithm.RING_ALL_REDUCE, 1, 4 * LONG, ANY),
              new Row(Algorithm.TWO_LEVEL_ALL_REDUCE, 1, 0, ANY),
              new Row(Algorithm.RECURSIVE_DOUBLING_ALL_REDUCE, 1, 0, ANY),
              new Row(Algorithm.ROOTED_REDUCE_SCATTER, 8, 0, 256),
              new Row(Algorithm.PAIRWISE_REDUCE_SCATTER, 1, 0, ANY),
              new Row(Algorithm.ROOTED_REDUCE_SCATTER, 1, 0, ANY),
              new Row(Algorithm.BINOMIAL_GATHER, 16, 0, 1024),
              new Row(Algorithm.LINEAR_GATHER, 1, 0, ANY),
              new Row(Algorithm.BINOMIAL_SCATTER, 16, 0, 1024),
              new Row(Algorithm.LINEAR_SCATTER, 1, 0, ANY),
              new Row(Algorithm.RING_ALL_GATHER, 1, LONG, ANY),
              new Row(Algorithm.TWO_LEVEL_ALL_GATHER, 1, 0, ANY),
              new Row(Algorithm.BRUCK_ALL_GATHER, 1, 0, ANY),
              new Row(Algorithm.BRUCK_ALL_TO_ALL, 16, 0, 256),
              new Row(Algorithm.PAIRWISE_ALL_TO_ALL, 1, 0, ANY)));

  /** The rows that go ahead of the defaults on a host with at least twice as many ranks as CPUs. */
  public static final List<Row> OVERSUBSCRIBED =
      List.of(
          new Row(Algorithm.LINEAR_BARRIER, 3, 32, 0, ANY),
          new Row(Algorithm.LINEAR_ALL_REDUCE, 3, 32, 0, 4096));

  /**
   * A row fits a call on {@code minRanks} to {@code maxRanks} ranks, with {@code minBytes} to
   * {@code maxBytes} bytes for each rank. Those are the bytes of one rank's block, or of a vector
   * divided by the number of ranks.
   */
  public record Row(Algorithm algorithm, int minRanks, int maxRanks, long minBytes, long maxBytes) {
    public Row(Algorithm algorithm, int minRanks, long minBytes, long maxBytes) {
      this(algorithm, minRanks, Integer.MAX_VALUE, minBytes, maxBytes);
    }
  }

  private final List<Row> rows;
  private final Row[][] byCollective = new Row[CollectiveKind.values().length][];

  private TuningTable(List<Row> rows) {
    this.rows = rows;
    for (CollectiveKind collective : CollectiveKind.values()) {
      List<Row> own = new ArrayList<>();
      for (Row row : rows) {
        if (row.algorithm().collective() == collective) {
          own.add(row);
        }
      }
      byCollective[collective.ordinal()] = own.toArray(new Row[0]);
    }
  }

  /** This table, with some rows ahead of its own. */
  public TuningTable withFirst(List<Row> first) {
    List<Row> all = new ArrayList<>(first);
    all.addAll(rows);
    return new TuningTable(all);
  }

  public Algorithm choose(
      CollectiveKind collective, Subgroup subgroup, long bytesPerRank, boolean commutative) {
    for (Row row : byCollective[collective.ordinal()]) {
      if (subgroup.size() >= row.minRanks()
          && subgroup.size() <= row.maxRanks()
          && bytesPerRank >= row.minBytes()
          && bytesPerRank <= row.maxBytes()
          && row.algorithm().suits(subgroup, commutative)) {
        return row.algorithm();
      }
    }
    throw new IllegalStateException("no row fits " + collective);
  }
}
