package dev.muster.launcher.options;

import java.util.Collection;
import java.util.Locale;

/** Finds the name that a user most likely meant. */
final class NearestName {
  /** No option is longer, so the rest of a word tells nothing. */
  private static final int MAX_LENGTH = 40;

  private NearestName() {}

  /** The first of the names that the fewest edits lead to, whatever the letter case. */
  static String find(String word, Collection<String> names) {
    String wanted = word.substring(0, Math.min(word.length(), MAX_LENGTH)).toLowerCase(Locale.ROOT);
    String nearest = "";
    int least = Integer.MAX_VALUE;
    for (String name : names) {
      // A name that was cut short is near, however much of it is missing.
      int edits =
          wanted.length() > 3 && name.startsWith(wanted) && !name.equals(wanted)
              ? 1
              : editDistance(wanted, name.toLowerCase(Locale.ROOT));
      if (edits < least) {
        nearest = name;
        least = edits;
      }
    }
    return nearest;
  }

  /** An edit adds, drops or replaces a letter, or swaps two neighbours. */
  private static int editDistance(String a, String b) {
    int[][] cost = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        if (i == 0 || j == 0) {
          cost[i][j] = i + j;
          continue;
        }
        int replaced = cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        cost[i][j] = Math.min(replaced, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
        }
      }
    }
    return cost[a.length()][b.length()];
  }
}
