package dev.muster.group;

import dev.muster.engine.operation.PeerGroup;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An ordered set of processes, as {@code MPI_Group} is. It maps each rank to a <em>peer</em>, which
 * is the engine's number for a process. It is immutable.
 */
public final class ProcessGroup implements PeerGroup {
  public static final ProcessGroup EMPTY = of();

  /** The peer of each rank. It is null for the world, whose ranks are equal to their peers. */
  private final int @Nullable [] peers;

  private final int size;

  /** The rank of each peer, built on first use. */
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

  /** The rank of a peer in this group, or {@link SpecialRanks#UNDEFINED}. */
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
