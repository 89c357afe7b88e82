package dev.muster.settings;

import java.util.BitSet;
import java.util.HexFormat;

/**
 * How mpiexec tells the ranks that use sessions which others have exited without starting MPI. The
 * value is there after the first PMI barrier of such a rank.
 */
public final class AbsentRanks {
  public static final String KEY = "muster-absent";

  private static final String PREFIX = "0x";

  private AbsentRanks() {}

  public static String encode(BitSet ranks) {
    return PREFIX + HexFormat.of().formatHex(ranks.toByteArray());
  }

  public static BitSet decode(String value) {
    return BitSet.valueOf(HexFormat.of().parseHex(value.substring(PREFIX.length())));
  }
}
