package dev.muster.launcher.bootstrap.batch;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.launcher.hosts.TextFile;
import dev.muster.launcher.protocol.Limits;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Expands the compressed lists in Slurm's variables. A list's size is checked before it is made.
 */
final class SlurmList {
  private static final int NAME_LENGTH = 253;
  private static final Pattern PIECE = Pattern.compile("([\\w.-]++)|\\[([^\\]]*+)]|,");
  private static final Pattern RANGE = Pattern.compile("(\\d{1,18})(?:-(\\d{1,18}))?");
  private static final Pattern REPEAT = Pattern.compile("(\\d{1,9})(?:\\(x(\\d{1,9})\\))?");

  private final String variable;
  private final String text;

  SlurmList(String variable, String text) {
    this.variable = variable;
    this.text = text.strip();
  }

  /** Reads a list such as {@code login,r[1-2]n[08-10,12]}. */
  List<String> names() {
    List<String> names = new ArrayList<>();
    List<List<String>> pieces = new ArrayList<>();
    long count = 1;
    String list = text + ",";
    Matcher piece = PIECE.matcher(list);
    for (int at = 0; at < list.length(); at = piece.end()) {
      require(piece.region(at, list.length()).lookingAt() && pieces.size() <= NAME_LENGTH);
      if (piece.group().equals(",")) {
        require(!pieces.isEmpty());
        combine("", pieces, names);
        pieces.clear();
        count = 1;
      } else {
        pieces.add(piece.group(1) != null ? List.of(piece.group(1)) : numbers(piece.group(2)));
        count *= pieces.getLast().size();
        requireRoom(names.size() + count);
      }
    }
    return names;
  }

  /** Reads a list of counts such as {@code 4(x2),1}. */
  List<Integer> counts() {
    List<Integer> counts = new ArrayList<>();
    for (String item : text.split(",", -1)) {
      Matcher repeat = REPEAT.matcher(item);
      require(repeat.matches());
      int times = repeat.group(2) == null ? 1 : Integer.parseInt(repeat.group(2));
      requireRoom((long) counts.size() + times);
      counts.addAll(Collections.nCopies(times, Integer.parseInt(repeat.group(1))));
    }
    return counts;
  }

  private void combine(String start, List<List<String>> pieces, List<String> names) {
    require(start.length() <= NAME_LENGTH && !start.startsWith("-"));
    if (pieces.isEmpty()) {
      names.add(start);
      return;
    }
    for (String next : pieces.getFirst()) {
      combine(start + next, pieces.subList(1, pieces.size()), names);
    }
  }

  /** Each number is as wide as the start of its range. */
  private List<String> numbers(String ranges) {
    List<String> numbers = new ArrayList<>();
    for (String item : ranges.split(",", -1)) {
      Matcher range = RANGE.matcher(item);
      require(range.matches());
      long low = Long.parseLong(range.group(1));
      long high = range.group(2) == null ? low : Long.parseLong(range.group(2));
      require(low <= high);
      requireRoom(numbers.size() + high - low + 1);
      for (long number = low; number <= high; number++) {
        String digits = Long.toString(number);
        numbers.add("0".repeat(Math.max(0, range.group(1).length() - digits.length())) + digits);
      }
    }
    return numbers;
  }

  private void require(boolean wellFormed) {
    if (!wellFormed) {
      throw error("is not a list as Slurm writes one");
    }
  }

  private void requireRoom(long count) {
    if (count > Limits.RANKS) {
      throw error("has more than " + Limits.RANKS + " entries");
    }
  }

  private DiagnosedException error(String what) {
    return new DiagnosedException(
        "BadHosts",
        variable + " " + what + ": " + TextFile.quote(text) + ".",
        "Leave it as Slurm sets it, or give -bootstrap ssh and -hosts.");
  }
}
