package dev.muster.bootstrap.pmi;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads PMI's map of ranks to hosts: blocks of (first host, hosts, ranks on each), repeated. */
final class ProcessMapping {
  static final String KEY = "PMI_process_mapping";

  private static final Pattern BLOCK =
      Pattern.compile("\\((\\d{1,9}),([1-9]\\d{0,8}),([1-9]\\d{0,8})\\)");

  private ProcessMapping() {}

  /** The host of each rank; one host for all if the map has no block. */
  static int[] parse(String map, int size) {
    int[] hosts = new int[size];
    int rank = 0;
    for (Matcher block = BLOCK.matcher(map); rank < size && (block.find() || block.find(0)); ) {
      int first = Integer.parseInt(block.group(1));
      int each = Integer.parseInt(block.group(3));
      long ranks = Long.parseLong(block.group(2)) * each;
      for (int i = 0; i < ranks && rank < size; i++) {
        hosts[rank++] = first + i / each;
      }
    }
    return hosts;
  }
}
