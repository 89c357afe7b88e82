package dev.muster.group;

import dev.muster.engine.operation.PeerGroup;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A group: the engine's peer for each rank. It never changes. */
public final class ProcessGroup implements PeerGroup {
  public static final ProcessGroup EMPTY = of();

  /** Null for the world, whose ranks are the peers themselves. */
  private final int @Nullable [] peers;

  private final int size;
  private volatile @Nullable Map<Integer, Integer> ranks;

  private ProcessGroup(int @Nullable [] peers, int size) {
    this.peers = peers;
    this.size = size;
  }

  public static ProcessGroup world(int size) {
    return new ProcessGroup(null, size);
  }

  public static ProcessGroup of(int... peers) {
    return new ProcessGroup(peers, peers.length);
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public int peer(int rank) {
    return peers == null ? rank : peers[rank];
  }

  public IntStream peers() {
    return IntStream.range(0, size).map(this::peer);
  }

  /** A peer's rank, or {@link SpecialRanks#UNDEFINED}. */
  public int rankOf(int peer) {
    if (peers == null) {
      return peer < size ? peer : SpecialRanks.UNDEFINED;
    }
    Map<Integer, Integer> index = ranks;
    if (index == null) {
      index = new HashMap<>();
      for (int rank = 0; rank < size; rank++) {
        index.put(peers[rank], rank);
      }
      ranks = index;
    }
    return index.getOrDefault(peer, SpecialRanks.UNDEFINED);
  }

  public boolean contains(int peer) {
    return rankOf(peer) != SpecialRanks.UNDEFINED;
  }

  /** The group of some of these ranks, in the order given. */
  public ProcessGroup select(IntStream chosen) {
    return of(chosen.map(this::peer).toArray());
  }
}
