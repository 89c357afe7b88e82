package dev.muster.io;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * The hints of an open file, which is immutable. Those that have an effect have ROMIO's names, and
 * always have a value, which is the one in use. Others are only kept for the program to read back.
 */
final class FileHints {
  /** Whether to use an optimisation. */
  enum Choice {
    AUTOMATIC,
    ENABLE,
    DISABLE
  }

  private static final String BUFFER_SIZE = "cb_buffer_size";
  private static final String NODES = "cb_nodes";
  private static final String COLLECTIVE_READ = "romio_cb_read";
  private static final String COLLECTIVE_WRITE = "romio_cb_write";
  private static final String SIEVE_READ = "romio_ds_read";
  private static final String SIEVE_WRITE = "romio_ds_write";
  private static final String READ_BUFFER_SIZE = "ind_rd_buffer_size";
  private static final String WRITE_BUFFER_SIZE = "ind_wr_buffer_size";
  private static final Set<String> CHOICES = Set.of("automatic", "enable", "disable");
  private static final int MIN_BUFFER_BYTES = 4096;
  private static final int MAX_BUFFER_BYTES = 128 << 20;

  private final int ranks;
  private final Map<String, String> values = new LinkedHashMap<>();

  /** The defaults, for a file that this many ranks have opened. */
  FileHints(int ranks) {
    this.ranks = ranks;
    values.put(BUFFER_SIZE, Integer.toString(4 << 20));
    values.put(NODES, Integer.toString(ranks));
    values.put(COLLECTIVE_READ, "automatic");
    values.put(COLLECTIVE_WRITE, "automatic");
    values.put(SIEVE_READ, "automatic");
    values.put(SIEVE_WRITE, "automatic");
    values.put(READ_BUFFER_SIZE, Integer.toString(1 << 20));
    values.put(WRITE_BUFFER_SIZE, Integer.toString(1 << 20));
  }

  /** These hints and some more. A value that means nothing is ignored, as the standard says. */
  FileHints with(Map<String, String> more) {
    FileHints all = new FileHints(ranks);
    all.values.putAll(values);
    more.forEach(all::put);
    return all;
  }

  private void put(String key, String value) {
    String word = value.strip().toLowerCase(Locale.ROOT);
    switch (key) {
      case NODES -> putNumber(key, word, 1, ranks);
      case BUFFER_SIZE, READ_BUFFER_SIZE, WRITE_BUFFER_SIZE ->
          putNumber(key, word, MIN_BUFFER_BYTES, MAX_BUFFER_BYTES);
      case COLLECTIVE_READ, COLLECTIVE_WRITE, SIEVE_READ, SIEVE_WRITE -> {
        if (CHOICES.contains(word)) {
          values.put(key, word);
        }
      }
      default -> values.put(key, value);
    }
  }

  private void putNumber(String key, String word, int least, int most) {
    if (word.matches("0*[1-9][0-9]{0,17}")) {
      values.put(key, Integer.toString(Math.clamp(Long.parseLong(word), least, most)));
    }
  }

  Map<String, String> toMap() {
    return Collections.unmodifiableMap(values);
  }

  /** The most that a rank reads or writes at a time in a collective call. */
  int windowBytes() {
    return number(BUFFER_SIZE);
  }

  /** How many ranks read and write for all in a collective call. */
  int aggregators() {
    return number(NODES);
  }

  /** Whether the ranks of a collective call exchange their blocks. */
  Choice twoPhase(boolean writes) {
    return "false".equalsIgnoreCase(values.get("collective_buffering"))
        ? Choice.DISABLE
        : choice(writes ? COLLECTIVE_WRITE : COLLECTIVE_READ);
  }

  /** Whether an independent call moves the gaps between its blocks too. */
  Choice sieving(boolean writes) {
    return choice(writes ? SIEVE_WRITE : SIEVE_READ);
  }

  /** The most that an independent call reads or writes at a time. */
  int chunkBytes(boolean writes) {
    return number(writes ? WRITE_BUFFER_SIZE : READ_BUFFER_SIZE);
  }

  private int number(String key) {
    return Integer.parseInt(values.getOrDefault(key, ""));
  }

  private Choice choice(String key) {
    return Choice.valueOf(values.getOrDefault(key, "").toUpperCase(Locale.ROOT));
  }
}
