package dev.muster.bootstrap.pmi;

import dev.muster.settings.Digits;
import java.util.ArrayList;
import java.util.List;

/** Reads PMI's map of ranks to hosts: blocks of (first host, hosts, ranks on each), repeated. */
final class ProcessMapping {
  static final String KEY = "PMI_process_mapping";

  private record Block(int firstHost, int hosts, int ranksOnEach) {}

  private ProcessMapping() {}

  /** The host of each rank; one host for all if the map has no block. */
  static int[] parse(String map, int size) {
    int[] hosts = new int[size];
    List<Block> blocks = blocks(map);
    int rank = 0;
    for (int next = 0; rank < size && !blocks.isEmpty(); next++) {
      Block block = blocks.get(next % blocks.size());
      for (int i = 0; i < (long) block.hosts() * block.ranksOnEach() && rank < size; i++) {
        hosts[rank++] = block.firstHost() + i / block.ranksOnEach();
      }
    }
    return hosts;
  }

  private static List<Block> blocks(String map) {
    List<Block> blocks = new ArrayList<>();
    for (String opened : map.split("\\(", -1)) {
      String[] fields = opened.substring(0, Math.max(0, opened.indexOf(')'))).split(",", -1);
      if (fields.length == 3) {
        Block block =
            new Block(
                Digits.parse(fields[0], 9), Digits.parse(fields[1], 9), Digits.parse(fields[2], 9));
        if (block.firstHost() >= 0 && block.hosts() > 0 && block.ranksOnEach() > 0) {
          blocks.add(block);
        }
      }
    }
    return blocks;
  }
}
