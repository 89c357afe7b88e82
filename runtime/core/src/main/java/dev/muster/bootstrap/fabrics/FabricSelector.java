package dev.muster.bootstrap.fabrics;

import static java.util.Objects.requireNonNull;

import dev.muster.bootstrap.launch.LaunchContext;
import dev.muster.bootstrap.pmi.BusinessCard;
import dev.muster.bootstrap.pmi.Pmi;
import dev.muster.bootstrap.remote.InterJobFabric;
import dev.muster.diagnosis.DiagnosedException;
import dev.muster.diagnosis.RankEvent;
import dev.muster.diagnosis.RankObserver;
import dev.muster.fabric.Doorbell;
import dev.muster.fabric.Fabric;
import dev.muster.fabric.FabricRouter;
import dev.muster.fabric.Link;
import dev.muster.fabric.LocalDoorbell;
import dev.muster.fabric.shm.ShmFabric;
import dev.muster.fabric.tcp.TcpEndpoint;
import dev.muster.fabric.tcp.address.LocalAddresses;
import dev.muster.fabric.tcp.datapath.TcpFabric;
import dev.muster.fabric.verbs.VerbsEndpoint;
import dev.muster.fabric.verbs.datapath.FallbackFabric;
import dev.muster.fabric.verbs.datapath.VerbsFabric;
import dev.muster.fabric.verbs.failure.FallbackPolicy;
import dev.muster.os.Stopwatch;
import dev.muster.settings.FabricKind;
import dev.muster.settings.Setting;
import dev.muster.settings.Settings;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Sets up a rank's fabrics, and selects the one to each peer. It prefers shm, then verbs, where
 * they have been shown to work, and uses tcp for the rest.
 */
public final class FabricSelector implements FabricRouter, AutoCloseable {
  private static final long FLUSH_PAUSE_NANOS = 200_000;

  private final Pmi pmi;
  private final Settings settings;
  private final BusinessCardCache cards;
  private final RankObserver observer;
  private final Set<FabricKind> used = new HashSet<>();
  private final List<Fabric> fabrics = new ArrayList<>();
  private Doorbell doorbell = new LocalDoorbell();
  private @Nullable ShmFabric shm;
  private @Nullable Route[] shmRoutes = new Route[0];
  private @Nullable VerbsFabric verbs;
  private @Nullable TcpFabric tcp;
  private @Nullable FallbackPolicy fallbackPolicy;
  private @Nullable InterJobFabric interJobFabric;
  private @Nullable Map<Integer, CountingLink> counters;

  private FabricSelector(LaunchContext launch, Settings settings) {
    this.pmi = launch.pmi();
    this.settings = settings;
    this.observer = launch.observer();
    this.cards = new BusinessCardCache(pmi);
  }

  /**
   * Sets the fabrics up, together with all other ranks.
   *
   * @param credit the bytes of unexpected messages that this rank will hold for each sender
   * @throws DiagnosedException if the settings leave some rank out of reach
   */
  public static FabricSelector connect(LaunchContext launch, Settings settings, long credit) {
    FabricSelector selector = new FabricSelector(launch, settings);
    if (launch.pmi().size() > 1) {
      try {
        selector.setUp(launch, credit);
      } catch (IOException e) {
        throw new DiagnosedException(
            "TcpUnavailable", "The tcp fabric cannot be set up: " + e.getMessage() + ".", "");
      }
    }
    selector.interJobFabric = new InterJobFabric(launch, settings, credit, selector.doorbell);
    return selector;
  }

  private void setUp(LaunchContext launch, long credit) throws IOException {
    VerbsSetup verbsSetup = VerbsSetup.of(launch, settings);
    boolean mayListen = allowsTcp() || verbsSetup.endpoint() != null;
    boolean isOneHost = isOneHost(pmi.hosts());
    TcpEndpoint listener = null;
    try (ShmSetup shmSetup = new ShmSetup(launch, settings)) {
      // Listening takes tens of milliseconds, so a job on one host first tries to do without.
      if (mayListen && !(isOneHost && shmSetup.hasInbox())) {
        listener = new TcpEndpoint(settings);
      } else if (mayListen && settings.iface().isPresent()) {
        LocalAddresses.select(settings.iface()); // A wrong name is an error all the same.
      }
      String address = listener == null ? "" : listener.address().encode();
      String host = launch.placement().host();
      BusinessCard card =
          new BusinessCard(
              host, credit, shmSetup.token(), address, allowsTcp(), verbsSetup.state());
      pmi.put(BusinessCard.key(pmi.rank()), card.encode());
      pmi.barrier();
      shmSetup.attach(cards);
      pmi.barrier();
      shm = shmSetup.open();
      if (shm != null) {
        fabrics.add(shm);
        doorbell = shm.doorbell();
        routeNeighbours(shm);
      }
      int others = pmi.size() - 1 - pmi.absent().cardinality();
      boolean needsNetwork = shmNeighbours().size() < others;
      if (needsNetwork && !mayListen) {
        throw noFabricError();
      }
      if (isOneHost && !shmSetup.joinsAll(others)) {
        if (needsNetwork && listener == null) {
          listener = new TcpEndpoint(settings);
          pmi.put(BusinessCard.lateAddressKey(pmi.rank()), listener.address().encode());
        }
        pmi.barrier();
      }
      if (needsNetwork) {
        fabrics.add(openNetwork(launch, requireNonNull(listener), verbsSetup));
      }
    } finally {
      if (listener != null && tcp == null) {
        listener.close();
      }
      if (verbsSetup.endpoint() != null && verbs == null) {
        verbsSetup.endpoint().close();
      }
    }
  }

  private static boolean isOneHost(int[] hosts) {
    for (int host : hosts) {
      if (host != hosts[0]) {
        return false;
      }
    }
    return true;
  }

  /** Does now what would delay the first message. Telling the agent wakes it, on a rank's CPU. */
  private void routeNeighbours(ShmFabric fabric) {
    shmRoutes = new Route[pmi.size()];
    for (int peer : fabric.peers()) {
      shmRoutes[peer] = new Route(fabric.link(peer), cards.of(peer).credit());
    }
    reportUse(FabricKind.SHM);
  }

  /**
   * Does now what would delay the first message over tcp, as far as that needs no connection. The
   * first card takes longest to fetch. It may be called only within the engine.
   */
  void prepareTcp() {
    if (tcp == null || verbs != null) {
      return;
    }
    int peer = pmi.rank();
    do {
      peer = (peer + 1) % pmi.size();
    } while (sharesMemoryWith(peer));
    try {
      if (!pmi.absent().get(peer) && cards.of(peer).allowsTcp()) {
        cards.address(peer);
        reportUse(FabricKind.TCP);
      }
    } catch (DiagnosedException e) {
      // The first message to that rank meets it again, and reports it.
    }
  }

  private Fabric openNetwork(LaunchContext launch, TcpEndpoint listener, VerbsSetup verbsSetup)
      throws IOException {
    VerbsEndpoint device = verbsSetup.endpoint();
    fallbackPolicy = new FallbackPolicy(VerbsSetup.isRequired(settings), launch.reporter());
    if (verbsSetup.failure() != null) {
      fallbackPolicy.allowWithWarning(verbsSetup.failure());
    }
    if (device == null) {
      tcp = listener.open(pmi.rank(), cards, doorbell, launch.reporter(), null);
      return tcp;
    }
    verbs =
        device.open(
            pmi.rank(),
            doorbell,
            fallbackPolicy,
            negotiator -> {
              tcp = listener.open(pmi.rank(), cards, doorbell, launch.reporter(), negotiator);
              return new TcpFallback(tcp);
            });
    return verbs;
  }

  private boolean allowsTcp() {
    return settings.fabrics().contains(FabricKind.TCP);
  }

  private DiagnosedException noFabricError() {
    BitSet absent = pmi.absent();
    int other = absent.nextClearBit(0);
    while (other == pmi.rank() || shmNeighbours().contains(other)) {
      other = absent.nextClearBit(other + 1);
    }
    String setting = Setting.FABRICS.variable();
    return new DiagnosedException(
        "NoFabric",
        setting
            + " allows only shm, but "
            + cards.describe(other)
            + " shares no memory with this rank.",
        "Add tcp to " + setting + ", or run all ranks on one host.");
  }

  /** The fabric to the ranks of other jobs. */
  public InterJobFabric interJobFabric() {
    return requireNonNull(interJobFabric);
  }

  /** The fabric to the {@link #shmNeighbours}, if there are any. */
  @Nullable ShmFabric shm() {
    return shm;
  }

  /** The ranks that this one shares memory with. */
  public Set<Integer> shmNeighbours() {
    return shm == null ? Set.of() : shm.peers();
  }

  /**
   * The fabric that carries frames to another rank. Before they have connected, it is the one that
   * they will try.
   */
  public FabricKind fabricTo(int peer) {
    if (shmNeighbours().contains(peer)) {
      return FabricKind.SHM;
    }
    return bothHaveVerbs(peer) && !requireNonNull(verbs).hasFallenBack(peer)
        ? FabricKind.VERBS
        : FabricKind.TCP;
  }

  private boolean bothHaveVerbs(int peer) {
    return verbs != null && cards.of(peer).verbs() == BusinessCard.Verbs.READY;
  }

  @Override
  public List<Fabric> fabrics() {
    return fabrics;
  }

  @Override
  public Doorbell doorbell() {
    return doorbell;
  }

  @Override
  public Route route(int peer) {
    Route route = find(peer);
    if (counters == null) {
      return route;
    }
    CountingLink link = new CountingLink(route.link());
    counters.put(peer, link);
    return new Route(link, route.credit());
  }

  @Override
  public boolean sharesMemoryWith(int peer) {
    return peer < shmRoutes.length && shmRoutes[peer] != null;
  }

  private Route find(int peer) {
    if (sharesMemoryWith(peer)) {
      return requireNonNull(shmRoutes[peer]);
    }
    if (isRemote(peer)) {
      reportUse(FabricKind.TCP);
      return interJobFabric().route(peer);
    }
    Link link;
    if (bothHaveVerbs(peer)) {
      link = requireNonNull(verbs).link(peer); // it says what it sends on, once that is known
    } else {
      link = tcpLink(peer);
      reportUse(FabricKind.TCP);
    }
    return new Route(link, cards.of(peer).credit());
  }

  /** Counts the bytes that are sent to each peer. It must be called before the first send. */
  public void countBytes() {
    counters = new TreeMap<>();
  }

  /** Returns the bytes sent to each peer. It may be called only within the engine. */
  public Map<Integer, Long> bytesSent() {
    Map<Integer, Long> bytes = new TreeMap<>();
    requireNonNull(counters).forEach((peer, link) -> bytes.put(peer, link.bytes()));
    return bytes;
  }

  @Override
  public String describe(int peer) {
    return (isRemote(peer) ? interJobFabric().remotePeers() : cards).describe(peer);
  }

  @Override
  public PeerStatus status(int peer) {
    return isRemote(peer) ? interJobFabric().remotePeers().status(peer) : PeerStatus.SAME_JOB;
  }

  private boolean isRemote(int peer) {
    return peer >= pmi.size();
  }

  @Override
  public void closeRequested(int peer) {
    interJobFabric().peerFinalized(peer);
  }

  private Link tcpLink(int peer) {
    BusinessCard card = cards.of(peer);
    if (!allowsTcp() || !card.allowsTcp()) {
      throw new DiagnosedException(
          "NoFabric",
          "No fabric that both this rank and " + cards.describe(peer) + " allow joins them.",
          "Give every rank the same " + Setting.FABRICS.variable() + ".");
    }
    if (verbs != null && card.verbs() == BusinessCard.Verbs.NO_DEVICE) {
      requireNonNull(fallbackPolicy).peerHasNoDevice(cards.describe(peer));
    }
    return requireNonNull(tcp).link(peer);
  }

  private void reportUse(FabricKind fabric) {
    if (used.add(fabric)) {
      observer.send(new RankEvent.Uses(fabric.toString()));
    }
  }

  /**
   * Makes progress until the last frames have reached their peers' adapters: if a link were lost
   * under one, only this rank would learn of it. The wait is bounded, as a peer that needs no more
   * frames may have stopped taking them.
   *
   * @param afterProgress answers a question about a fabric within the engine, after making progress
   *     if the answer was no
   */
  public void flush(Predicate<BooleanSupplier> afterProgress) {
    if (verbs == null) {
      return;
    }
    Stopwatch waited = new Stopwatch();
    Duration limit = settings.connectTimeout().plus(settings.connectTimeout());
    while (!afterProgress.test(verbs::isFlushed) && !waited.hasReached(limit)) {
      LockSupport.parkNanos(FLUSH_PAUSE_NANOS);
    }
  }

  @Override
  public void close() {
    interJobFabric().close(); // first, as it rings a doorbell that may be in shared memory
    fabrics.forEach(Fabric::close);
  }

  private final class TcpFallback implements FallbackFabric {
    private final TcpFabric fabric;

    TcpFallback(TcpFabric fabric) {
      this.fabric = fabric;
    }

    @Override
    public Fabric fabric() {
      return fabric;
    }

    @Override
    public Link link(int peer) {
      return fabric.link(peer);
    }

    @Override
    public void sendsOn(FabricKind kind) {
      reportUse(kind);
    }

    @Override
    public void fellBack(int peer) {
      if (settings.debug() > 0) {
        System.err.println("muster: rank " + pmi.rank() + " now uses tcp to " + peer);
      }
    }
  }
}
