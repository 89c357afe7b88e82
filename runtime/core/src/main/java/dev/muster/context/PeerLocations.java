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

/**
 * Knows the job and the host of each of the engine's peers. Peer numbers mean nothing outside this
 * rank, so it also translates groups to and from a form that other ranks understand.
 */
public final class PeerLocations {
  /** Stands for the peer in a wait for a remote rank that is not known yet, as in an accept. */
  public static final int UNKNOWN_PEER = Integer.MAX_VALUE;

  private static final int ENCODED_BYTES = 2 * Long.BYTES + 2 * Integer.BYTES;

  /**
   * A host as one job uses it. Ranks of different jobs share no memory, so their hosts count as
   * different.
   */
  private record JobHost(UUID job, int host) {}

  private final int self;
  private final int[] hosts;
  private final Set<Integer> shmNeighbours;
  private final RemotePeers remotePeers;
  private final Map<Integer, JobHost> remoteHosts = new ConcurrentHashMap<>();
  private final Map<JobHost, Integer> firstPeerOfHost = new ConcurrentHashMap<>();

  /**
   * Starts with the ranks of the world.
   *
   * @param hosts the launcher's number for the host of each rank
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

  /**
   * A number for a peer's host, as a hint for collectives. Ranks may have different numbers, but
   * all agree on which peers have equal ones.
   */
  int hostOf(int peer) {
    return remotePeers.isRemote(peer)
        ? -requireNonNull(firstPeerOfHost.get(jobHostOf(peer)))
        : hosts[peer];
  }

  /** Whether the launcher put two peers of one job on one host. */
  public boolean shareHost(int peer, int other) {
    return hostOf(peer) == hostOf(other);
  }

  public boolean shareJob(int peer, int other) {
    return remotePeers.jobOf(peer).equals(remotePeers.jobOf(other));
  }

  /** An order on which the ranks of all jobs agree. Within a job, it is that of the world. */
  public boolean precedes(int peer, int other) {
    return shareJob(peer, other)
        ? remotePeers.rankOf(peer) < remotePeers.rankOf(other)
        : remotePeers.jobOf(peer).compareTo(remotePeers.jobOf(other)) < 0;
  }

  public boolean sharesMemoryWith(int peer) {
    return peer == self || shmNeighbours.contains(peer);
  }

  public boolean spansJobs(ProcessGroup group) {
    return !remoteHosts.isEmpty() && group.peers().anyMatch(remotePeers::isRemote);
  }

  /** Encodes a group, so that any rank of any job can {@link #decode} it. */
  public byte[] encode(ProcessGroup group) {
    ByteBuffer bytes = ByteBuffer.allocate(ENCODED_BYTES * group.size());
    for (int peer : group.peers().toArray()) {
      JobHost jobHost = jobHostOf(peer);
      bytes
          .putLong(jobHost.job.getMostSignificantBits())
          .putLong(jobHost.job.getLeastSignificantBits());
      bytes.putInt(jobHost.host).putInt(remotePeers.rankOf(peer));
    }
    return bytes.array();
  }

  /**
   * Decodes a group, and gives a peer number to each member that has none. A member of a remote job
   * cannot be reached until its business card has arrived too.
   */
  public ProcessGroup decode(byte[] encoded) {
    ByteBuffer bytes = ByteBuffer.wrap(encoded);
    int[] peers = new int[encoded.length / ENCODED_BYTES];
    for (int i = 0; i < peers.length; i++) {
      JobHost jobHost = new JobHost(new UUID(bytes.getLong(), bytes.getLong()), bytes.getInt());
      peers[i] = remotePeers.peer(jobHost.job, bytes.getInt());
      if (remotePeers.isRemote(peers[i])) {
        firstPeerOfHost.putIfAbsent(jobHost, peers[i]);
        remoteHosts.put(peers[i], jobHost);
      }
    }
    return ProcessGroup.of(peers);
  }

  /** Replaces the numbers of remote peers, which mean nothing outside this rank, by their names. */
  public Activity withRemoteNames(Activity at) {
    List<AwaitedMessage> named = at.awaited().stream().map(this::withRemoteName).toList();
    return new Activity(at.site(), at.seconds(), at.collective(), named);
  }

  private AwaitedMessage withRemoteName(AwaitedMessage message) {
    if (!remotePeers.isRemote(message.rank())) {
      return message;
    }
    String name =
        message.rank() == UNKNOWN_PEER ? "another job" : remotePeers.describe(message.rank());
    return new AwaitedMessage(message.sending(), AwaitedMessage.ANY, message.tag(), name);
  }

  private JobHost jobHostOf(int peer) {
    return remotePeers.isRemote(peer)
        ? requireNonNull(remoteHosts.get(peer))
        : new JobHost(remotePeers.jobOf(peer), hosts[peer]);
  }
}
