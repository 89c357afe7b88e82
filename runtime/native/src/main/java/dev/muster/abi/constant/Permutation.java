package dev.muster.abi.constant;

import java.util.HashMap;
import java.util.Map;

/**
 * A one-to-one map of the ints that moves only a few of them. Since it is one-to-one, a value that
 * is no constant of one ABI becomes no constant of the other, and comes back unchanged.
 */
final class Permutation {
  private static final int HASH_MULTIPLIER = 0x9e3779b9;

  /** A hash table with linear probing. A slot whose key equals its value is empty. */
  private final int[] keys;

  private final int[] values;

  private Permutation(Map<Integer, Integer> moves) {
    keys = new int[Integer.highestOneBit(4 * moves.size() + 1)];
    values = new int[keys.length];
    for (Map.Entry<Integer, Integer> move : moves.entrySet()) {
      int slot = slotOf(move.getKey());
      keys[slot] = move.getKey();
      values[slot] = move.getValue();
    }
  }

  /** Returns the permutation that maps the first of each pair to the second. */
  static Permutation of(int... pairs) {
    Map<Integer, Integer> moves = new HashMap<>();
    Map<Integer, Integer> origins = new HashMap<>();
    for (int i = 0; i < pairs.length; i += 2) {
      moves.put(pairs[i], pairs[i + 1]);
      origins.put(pairs[i + 1], pairs[i]);
    }
    // The end of each chain of moves goes to that chain's start, which nothing else maps to.
    for (int end : origins.keySet()) {
      if (!moves.containsKey(end)) {
        int start = end;
        while (origins.containsKey(start)) {
          start = origins.get(start);
        }
        moves.put(end, start);
      }
    }
    return new Permutation(moves);
  }

  Permutation inverse() {
    Map<Integer, Integer> moves = new HashMap<>();
    for (int slot = 0; slot < keys.length; slot++) {
      if (keys[slot] != values[slot]) {
        moves.put(values[slot], keys[slot]);
      }
    }
    return new Permutation(moves);
  }

  int apply(int value) {
    int slot = slotOf(value);
    return keys[slot] == values[slot] ? value : values[slot];
  }

  /** Maps each bit that is set, as a value of its own. */
  int applyToBits(int bits) {
    int result = 0;
    for (int rest = bits; rest != 0; rest &= rest - 1) {
      result |= apply(Integer.lowestOneBit(rest));
    }
    return result;
  }

  private int slotOf(int key) {
    int slot = ((key * HASH_MULTIPLIER) >>> Short.SIZE) & (keys.length - 1);
    while (keys[slot] != values[slot] && keys[slot] != key) {
      slot = (slot + 1) & (keys.length - 1);
    }
    return slot;
  }
}
