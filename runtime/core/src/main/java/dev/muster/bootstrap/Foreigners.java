package dev.muster.bootstrap;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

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
public final class Foreigners implements PeerDirectory {
  private static final class Foreigner {
    final GlobalRank identity;

    /** Null while it has only called, ahead of its introduction. */
    @Nullable Passport passport;

    @Nullable Diagnosis loss;
    boolean finalized;
    long ties;

    Foreigner(GlobalRank identity) {
      this.identity = identity;
    }
  }

  private final Job job;
  private final List<Foreigner> table = new ArrayList<>();
  private final Map<GlobalRank, Integer> numbers = new HashMap<>();

  /** A rank's last frame follows the barrier of its job's Finalize, so it tells of all of them. */
  private final Set<UUID> finalizedJobs = new HashSet<>();

  private volatile @Nullable UUID ownJob;

  Foreigners(Job job) {
    this.job = job;
  }

  /** Launchers' names may repeat from host to host, but the tokens on a card do not. */
  private UUID ownJob() {
    UUID known = ownJob;
    if (known != null) {
      return known;
    }
    UUID made =
        job.size() == 1
            ? UUID.randomUUID()
            : UUID.nameUUIDFromBytes((job.name() + job.get(Card.key(0))).getBytes(UTF_8));
    synchronized (this) {
      known = Objects.requireNonNullElse(ownJob, made);
      ownJob = known;
      return known;
    }
  }

  public boolean isForeign(int peer) {
    return peer >= job.size();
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
    return identity.job().equals(ownJob()) ? identity.rank() : enter(identity);
  }

  private synchronized int enter(GlobalRank identity) {
    return numbers.computeIfAbsent(
        identity,
        _ -> {
          table.add(new Foreigner(identity));
          return job.size() + table.size() - 1;
        });
  }

  @Override
  public GlobalRank globalRank(int peer) {
    return isForeign(peer) ? get(peer).identity : new GlobalRank(ownJob(), peer);
  }

  /** Takes what {@link Frontier#passport} gave the peer. */
  public synchronized void introduce(int peer, String passport) {
    get(peer).passport = Passport.decode(passport);
  }

  synchronized Passport passport(int peer) {
    return requireNonNull(get(peer).passport, "the peer has not been introduced");
  }

  @Override
  public TcpAddress address(int peer) {
    return passport(peer).address();
  }

  @Override
  public synchronized String describe(int peer) {
    Passport passport = get(peer).passport;
    return passport == null ? "rank " + rankOf(peer) + " of another job" : passport.name();
  }

  @Override
  public boolean isForRemoteJobs() {
    return true;
  }

  public synchronized void changeTies(int peer, int change) {
    get(peer).ties += change;
  }

  public synchronized boolean isTied(int peer) {
    return get(peer).ties > 0;
  }

  /** Ends all ties to a peer, and returns whether there were any. */
  public synchronized boolean untie(int peer) {
    boolean tied = isTied(peer);
    get(peer).ties = 0;
    return tied;
  }

  @Override
  public synchronized void lost(int peer, Diagnosis how) {
    Foreigner foreigner = get(peer);
    foreigner.finalized |= finalizedJobs.contains(foreigner.identity.job());
    foreigner.loss =
        how.reason().equals(Diagnosis.PEER_LOST)
            ? new Diagnosis(
                how.reason(),
                how.evidence() + " It had neither disconnected nor called Finalize.",
                "The output of its job may say why.")
            : how;
    if (foreigner.ties > 0) {
      checkNotLost(peer);
    }
  }

  synchronized void finalized(int peer) {
    get(peer).finalized = true;
    finalizedJobs.add(jobOf(peer));
  }

  synchronized PeerStatus presence(int peer) {
    if (get(peer).finalized) {
      return PeerStatus.CLOSED;
    }
    return finalizedJobs.contains(jobOf(peer)) ? PeerStatus.FINALIZING : PeerStatus.REMOTE_JOB;
  }

  /** Whether nothing more will come from a peer, for a good reason or a bad one. */
  public synchronized boolean isGone(int peer) {
    return isForeign(peer) && (get(peer).finalized || get(peer).loss != null);
  }

  /** Throws {@link DiagnosedException} if a peer is gone, and did not finalize. */
  public synchronized void checkNotLost(int peer) {
    Foreigner foreigner = get(peer);
    if (foreigner.loss != null && !foreigner.finalized) {
      throw new DiagnosedException(foreigner.loss);
    }
  }

  private synchronized Foreigner get(int peer) {
    return table.get(peer - job.size());
  }
}
