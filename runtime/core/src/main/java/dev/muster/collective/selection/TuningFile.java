package dev.muster.collective.selection;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads and writes the file in which {@code muster tune} stores rows for a {@link TuningTable}.
 * docs/collective-algorithms.md has the format.
 */
public final class TuningFile {
  public static final int MAX_BYTES = 64 << 10;

  private static final String NAME = "muster-tuning";
  private static final String VERSION = "1";
  private static final String END = "end";
  private static final String NO_LIMIT = "max";
  private static final Pattern ROW =
      Pattern.compile("(\\w+) (\\d{1,9})-(\\d{1,9}|max) (\\d{1,18})-(\\d{1,18}|max)");

  private TuningFile() {}

  public static String format(List<TuningTable.Row> rows, String comment) {
    StringBuilder text = new StringBuilder(NAME + " " + VERSION + "\n");
    comment.lines().forEach(line -> text.append("# ").append(line).append('\n'));
    for (TuningTable.Row row : rows) {
      text.append(
          "%-30s %-10s %s\n"
              .formatted(
                  row.algorithm().name().toLowerCase(Locale.ROOT),
                  row.minRanks()
                      + "-"
                      + (row.maxRanks() == Integer.MAX_VALUE ? NO_LIMIT : row.maxRanks()),
                  row.minBytes()
                      + "-"
                      + (row.maxBytes() == Long.MAX_VALUE ? NO_LIMIT : row.maxBytes())));
    }
    return text + END + "\n";
  }

  /**
   * Reads all of a file, or nothing.
   *
   * @throws IllegalArgumentException with what is wrong, to follow the file's name in a sentence
   */
  public static List<TuningTable.Row> parse(String text) {
    if (text.contains("\0")) {
      throw new IllegalArgumentException("is not UTF-8 text");
    }
    List<TuningTable.Row> rows = new ArrayList<>();
    boolean begun = false;
    boolean ended = false;
    int number = 0;
    for (String whole : text.replace("\uFEFF", "").lines().toList()) {
      number++;
      String line =
          whole.replaceFirst("#.*", "").replaceAll("\\h+", " ").strip().toLowerCase(Locale.ROOT);
      if (line.isEmpty()) {
        continue;
      }
      if (!begun) {
        checkVersion(line);
        begun = true;
      } else if (ended) {
        throw new IllegalArgumentException("goes on after its \"end\", in line " + number);
      } else if (line.equals(END)) {
        ended = true;
      } else {
        rows.add(row(line, number));
      }
    }
    if (!ended) {
      throw new IllegalArgumentException("has been cut short: it has no line \"end\"");
    }
    return rows;
  }

  private static void checkVersion(String line) {
    if (!line.equals(NAME + " " + VERSION)) {
      throw new IllegalArgumentException(
          line.matches(NAME + " \\d{1,9}")
              ? "has version"
                  + line.substring(NAME.length())
                  + ", and this release reads "
                  + VERSION
              : "does not begin with \"" + NAME + " " + VERSION + "\"");
    }
  }

  private static TuningTable.Row row(String line, int number) {
    Matcher parts = ROW.matcher(line);
    if (!parts.matches()) {
      throw new IllegalArgumentException(
          "has no algorithm with ranges of ranks and bytes in line " + number);
    }
    Algorithm algorithm =
        Arrays.stream(Algorithm.values())
            .filter(one -> one.name().equalsIgnoreCase(parts.group(1)))
            .findFirst()
            .orElseThrow(
                () -> new IllegalArgumentException("has an unknown algorithm in line " + number));
    TuningTable.Row row =
        new TuningTable.Row(
            algorithm,
            Integer.parseInt(parts.group(2)),
            parts.group(3).equals(NO_LIMIT) ? Integer.MAX_VALUE : Integer.parseInt(parts.group(3)),
            Long.parseLong(parts.group(4)),
            parts.group(5).equals(NO_LIMIT) ? Long.MAX_VALUE : Long.parseLong(parts.group(5)));
    if (row.minRanks() > row.maxRanks() || row.minBytes() > row.maxBytes()) {
      throw new IllegalArgumentException("has a range that runs backwards in line " + number);
    }
    return row;
  }
}
