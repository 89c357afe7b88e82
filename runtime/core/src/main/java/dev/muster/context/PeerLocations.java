package dev.muster.context;

import static java.util.Objects.requireNonNull;

import dev.muster.bootstrap.remote.RemotePeers;
import dev.muster.diagnosis.AwaitedMessage;
import dev.muster.diagnosis.RankEvent.Activity;
import dev.muster.group.ProcessGroup;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** Who the engine's peers are: where they run, and how to name them to another rank. */
public final class PeerLocations {
  /** Stands for a peer in a wait for a rank that is not known yet. */
  public static final int UNKNOWN_PEER = Integer.MAX_VALUE;

  private static final int ENCODED_BYTES = 2 * Long.BYTES + 2 * Integer.BYTES;

  /** Ranks of different jobs share no memory, so their hosts count as different. */
  private record Site(UUID job, int host) {}

  private final int self;
  private final int[] hosts;
  private final Set<Integer> shmNeighbours;
  private final RemotePeers remotePeers;
  private final Map<Integer, Site> remoteSites = new ConcurrentHashMap<>();
  private final Map<Site, Integer> firstPeerOfSite = new ConcurrentHashMap<>();

  /**
   * @param hosts the launcher's number for the host of each rank of the world
   */
  public PeerLocations(int self, int[] hosts, Set<Integer> shmNeighbours, RemotePeers remotePeers) {
    this.self = self;
    this.hosts = hosts;
    this.shmNeighbours = shmNeighbours;
    this.remotePeers = remotePeers;
  }

  public int self() {
    return self;
  }

  /** A hint for collectives. It proves nothing, but all ranks agree on which peers it equates. */
  int hostOf(int peer) {
    return remotePeers.isRemote(peer)
        ? -requireNonNull(firstPeerOfSite.get(siteOf(peer)))
        : hosts[peer];
  }

  public boolean sharesMemoryWith(int peer) {
    return peer == self || shmNeighbours.contains(peer);
  }

  public boolean spansJobs(ProcessGroup group) {
    return !remoteSites.isEmpty() && group.peers().anyMatch(remotePeers::isRemote);
  }

  /** A group in a form that any rank of any job can {@link #decode}. */
  public byte[] encode(ProcessGroup group) {
    ByteBuffer bytes = ByteBuffer.allocate(ENCODED_BYTES * group.size());
    for (int peer : group.peers().toArray()) {
      Site site = siteOf(peer);
      bytes.putLong(site.job.getMostSignificantBits()).putLong(site.job.getLeastSignificantBits());
      bytes.putInt(site.host).putInt(remotePeers.rankOf(peer));
    }
    return bytes.array();
  }

  /**
   * Numbers the members. Those of other jobs can be reached once their business cards are known.
   */
  public ProcessGroup decode(byte[] encoded) {
    ByteBuffer bytes = ByteBuffer.wrap(encoded);
    int[] peers = new int[encoded.length / ENCODED_BYTES];
    for (int i = 0; i < peers.length; i++) {
      Site site = new Site(new UUID(bytes.getLong(), bytes.getLong()), bytes.getInt());
      peers[i] = remotePeers.peer(site.job, bytes.getInt());
      if (remotePeers.isRemote(peers[i])) {
        firstPeerOfSite.putIfAbsent(site, peers[i]);
        remoteSites.put(peers[i], site);
      }
    }
    return ProcessGroup.of(peers);
  }

  /** Replaces the numbers of foreign peers, which mean nothing outside this rank, by names. */
  public Activity withRemoteNames(Activity at) {
    List<AwaitedMessage> named = at.awaited().stream().map(this::withRemoteName).toList();
    return new Activity(at.site(), at.seconds(), at.collective(), named);
  }

  private AwaitedMessage withRemoteName(AwaitedMessage one) {
    if (!remotePeers.isRemote(one.rank())) {
      return one;
    }
    String name = one.rank() == UNKNOWN_PEER ? "another job" : remotePeers.describe(one.rank());
    return new AwaitedMessage(one.sending(), AwaitedMessage.ANY, one.tag(), name);
  }

  private Site siteOf(int peer) {
    return remotePeers.isRemote(peer)
        ? requireNonNull(remoteSites.get(peer))
        : new Site(remotePeers.jobOf(peer), hosts[peer]);
  }
}
