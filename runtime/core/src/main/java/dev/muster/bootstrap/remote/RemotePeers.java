package dev.muster.bootstrap.remote;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.muster.bootstrap.pmi.BusinessCard;
import dev.muster.bootstrap.pmi.Pmi;
import dev.muster.diagnosis.DiagnosedException;
import dev.muster.diagnosis.Diagnosis;
import dev.muster.fabric.FabricRouter.PeerStatus;
import dev.muster.fabric.tcp.address.GlobalRank;
import dev.muster.fabric.tcp.address.PeerDirectory;
import dev.muster.fabric.tcp.address.TcpAddress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The table of peers in other jobs, whose numbers follow the world's. A peer is <i>tied</i> to this
 * rank by each communicator of both that has not been disconnected, and only then is its loss a
 * failure. Any thread may call.
 */
public final class RemotePeers implements PeerDirectory {
  private static final class RemotePeer {
    final GlobalRank identity;

    /** Null while it has only called, ahead of its introduction. */
    @Nullable RemoteBusinessCard businessCard;

    @Nullable Diagnosis loss;
    boolean finalized;
    long communicators;

    RemotePeer(GlobalRank identity) {
      this.identity = identity;
    }
  }

  private final Pmi pmi;
  private final List<RemotePeer> peers = new ArrayList<>();
  private final Map<GlobalRank, Integer> peerNumbers = new HashMap<>();

  /** A rank's last frame follows the barrier of its job's Finalize, so it tells of all of them. */
  private final Set<UUID> finalizedJobs = new HashSet<>();

  private volatile @Nullable UUID ownJob;

  RemotePeers(Pmi pmi) {
    this.pmi = pmi;
  }

  /** Launchers' names may repeat from host to host, but the tokens on a card do not. */
  private UUID ownJob() {
    UUID known = ownJob;
    if (known != null) {
      return known;
    }
    UUID made =
        pmi.size() == 1
            ? UUID.randomUUID()
            : UUID.nameUUIDFromBytes((pmi.name() + pmi.get(BusinessCard.key(0))).getBytes(UTF_8));
    synchronized (this) {
      known = Objects.requireNonNullElse(ownJob, made);
      ownJob = known;
      return known;
    }
  }

  public boolean isRemote(int peer) {
    return peer >= pmi.size();
  }

  /** The job of any peer, by an id that every rank has for it. */
  public UUID jobOf(int peer) {
    return globalRank(peer).job();
  }

  /** The rank of any peer in its own world. */
  public int rankOf(int peer) {
    return globalRank(peer).rank();
  }

  /** The number of any rank of any job. */
  public int peer(UUID itsJob, int rank) {
    return peer(new GlobalRank(itsJob, rank));
  }

  @Override
  public int peer(GlobalRank identity) {
    return identity.job().equals(ownJob()) ? identity.rank() : register(identity);
  }

  private synchronized int register(GlobalRank identity) {
    return peerNumbers.computeIfAbsent(
        identity,
        _ -> {
          peers.add(new RemotePeer(identity));
          return pmi.size() + peers.size() - 1;
        });
  }

  @Override
  public GlobalRank globalRank(int peer) {
    return isRemote(peer) ? get(peer).identity : new GlobalRank(ownJob(), peer);
  }

  /** Takes what {@link InterJobFabric#businessCard} gave the peer. */
  public synchronized void setBusinessCard(int peer, String businessCard) {
    get(peer).businessCard = RemoteBusinessCard.decode(businessCard);
  }

  synchronized RemoteBusinessCard businessCard(int peer) {
    return requireNonNull(get(peer).businessCard, "the peer has not been introduced");
  }

  @Override
  public TcpAddress address(int peer) {
    return businessCard(peer).address();
  }

  @Override
  public synchronized String describe(int peer) {
    RemoteBusinessCard businessCard = get(peer).businessCard;
    return businessCard == null ? "rank " + rankOf(peer) + " of another job" : businessCard.name();
  }

  @Override
  public boolean isForRemoteJobs() {
    return true;
  }

  public synchronized void countCommunicators(int peer, int change) {
    get(peer).communicators += change;
  }

  public synchronized boolean isConnected(int peer) {
    return get(peer).communicators > 0;
  }

  /** Ends all ties to a peer, and returns whether there were any. */
  public synchronized boolean disconnect(int peer) {
    boolean connected = isConnected(peer);
    get(peer).communicators = 0;
    return connected;
  }

  @Override
  public synchronized void lost(int peer, Diagnosis how) {
    RemotePeer remote = get(peer);
    remote.finalized |= finalizedJobs.contains(remote.identity.job());
    remote.loss =
        how.reason().equals(Diagnosis.PEER_LOST)
            ? new Diagnosis(
                how.reason(),
                how.evidence() + " It had neither disconnected nor called Finalize.",
                "The output of its job may say why.")
            : how;
    if (remote.communicators > 0) {
      checkNotLost(peer);
    }
  }

  synchronized void finalized(int peer) {
    get(peer).finalized = true;
    finalizedJobs.add(jobOf(peer));
  }

  public synchronized PeerStatus presence(int peer) {
    if (get(peer).finalized) {
      return PeerStatus.CLOSED;
    }
    return finalizedJobs.contains(jobOf(peer)) ? PeerStatus.FINALIZING : PeerStatus.REMOTE_JOB;
  }

  /** Whether nothing more will come from a peer, for a good reason or a bad one. */
  public synchronized boolean isGone(int peer) {
    return isRemote(peer) && (get(peer).finalized || get(peer).loss != null);
  }

  /** Throws {@link DiagnosedException} if a peer is gone, and did not finalize. */
  public synchronized void checkNotLost(int peer) {
    RemotePeer remote = get(peer);
    if (remote.loss != null && !remote.finalized) {
      throw new DiagnosedException(remote.loss);
    }
  }

  private synchronized RemotePeer get(int peer) {
    return peers.get(peer - pmi.size());
  }
}
