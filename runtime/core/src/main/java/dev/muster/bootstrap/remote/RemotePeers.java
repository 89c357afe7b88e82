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
 * The table of peers in other jobs, whose numbers follow the world's. A peer is <i>connected</i> to
 * this rank while they share a communicator that has not been disconnected, and only then is its
 * loss a failure. Any thread may call.
 */
public final class RemotePeers implements PeerDirectory {
  private static final class RemotePeer {
    final GlobalRank globalRank;

    /** This is null if the peer has opened a connection, and its card has not arrived yet. */
    @Nullable RemoteBusinessCard businessCard;

    @Nullable Diagnosis loss;
    boolean finalized;
    long communicators;

    RemotePeer(GlobalRank globalRank) {
      this.globalRank = globalRank;
    }
  }

  private final Pmi pmi;
  private final List<RemotePeer> peers = new ArrayList<>();
  private final Map<GlobalRank, Integer> peerNumbers = new HashMap<>();

  /**
   * A rank's last frame follows the barrier of its job's Finalize, so it shows that the whole job
   * is finalizing.
   */
  private final Set<UUID> finalizedJobs = new HashSet<>();

  private volatile @Nullable UUID ownJob;

  RemotePeers(Pmi pmi) {
    this.pmi = pmi;
  }

  /**
   * Derives the job's id from its first rank's card. A launcher's name for a job may repeat on
   * another host, but the tokens on a card do not.
   */
  private UUID ownJob() {
    UUID known = ownJob;
    if (known != null) {
      return known;
    }
    UUID made =
        pmi.size() == 1
            ? UUID.randomUUID()
            : UUID.nameUUIDFromBytes((pmi.name() + firstCard()).getBytes(UTF_8));
    synchronized (this) {
      known = Objects.requireNonNullElse(ownJob, made);
      ownJob = known;
      return known;
    }
  }

  private String firstCard() {
    return pmi.get(BusinessCard.key(pmi.absent().nextClearBit(0)));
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
  public int peer(GlobalRank globalRank) {
    return globalRank.job().equals(ownJob()) ? globalRank.rank() : register(globalRank);
  }

  private synchronized int register(GlobalRank globalRank) {
    return peerNumbers.computeIfAbsent(
        globalRank,
        _ -> {
          peers.add(new RemotePeer(globalRank));
          return pmi.size() + peers.size() - 1;
        });
  }

  @Override
  public GlobalRank globalRank(int peer) {
    return isRemote(peer) ? get(peer).globalRank : new GlobalRank(ownJob(), peer);
  }

  /** Stores the text that {@link InterJobFabric#businessCard} returned at the peer. */
  public synchronized void setBusinessCard(int peer, String businessCard) {
    get(peer).businessCard = RemoteBusinessCard.decode(businessCard);
  }

  synchronized RemoteBusinessCard businessCard(int peer) {
    return requireNonNull(get(peer).businessCard, "the peer's business card has not arrived");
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

  /** Disconnects a peer from all communicators, and returns whether it was connected. */
  public synchronized boolean disconnect(int peer) {
    boolean connected = isConnected(peer);
    get(peer).communicators = 0;
    return connected;
  }

  @Override
  public synchronized void lost(int peer, Diagnosis how) {
    RemotePeer remote = get(peer);
    remote.finalized |= finalizedJobs.contains(remote.globalRank.job());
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

  public synchronized PeerStatus status(int peer) {
    if (get(peer).finalized) {
      return PeerStatus.CLOSED;
    }
    return finalizedJobs.contains(jobOf(peer)) ? PeerStatus.FINALIZING : PeerStatus.REMOTE_JOB;
  }

  /** Whether nothing more will come from a peer, because it has finalized or was lost. */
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
