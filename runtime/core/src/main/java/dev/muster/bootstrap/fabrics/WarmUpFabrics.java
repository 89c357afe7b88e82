package dev.muster.bootstrap.fabrics;

import dev.muster.fabric.Fabric;
import dev.muster.fabric.Loopback;
import dev.muster.fabric.shm.ShmFabric;
import dev.muster.fabric.shm.ShmLoopback;
import dev.muster.fabric.tcp.datapath.TcpFabric;
import dev.muster.fabric.tcp.datapath.TcpLoopback;
import dev.muster.settings.Settings;
import org.jspecify.annotations.Nullable;

/** What a rank's warm-up needs of its fabrics. */
public final class WarmUpFabrics {
  /** A neighbour that only opens sessions never says that it is ready. */
  private static final long MAX_WAIT_NANOS = 100_000_000;

  private final FabricSelector selector;
  private final Settings settings;
  private final int self;

  public WarmUpFabrics(FabricSelector selector, Settings settings, int self) {
    this.selector = selector;
    this.settings = settings;
    this.self = self;
  }

  public Loopback openShm() {
    return new ShmLoopback(self, settings.singleCopy());
  }

  /** See {@link FabricSelector#prepareTcp}. */
  public void prepareTcp() {
    selector.prepareTcp();
  }

  /**
   * Returns null unless tcp is the way to some peers, and this host lets a rank connect to itself.
   */
  public @Nullable Loopback openTcp() {
    for (Fabric fabric : selector.fabrics()) {
      if (fabric instanceof TcpFabric tcp) {
        return TcpLoopback.open(tcp, self);
      }
    }
    return null;
  }

  /** Tells the ranks that share memory with this one that it is about to return from Init. */
  public void announceReady() {
    ShmFabric shm = selector.shm();
    if (shm != null) {
      shm.announceReady();
    }
  }

  /** Waits a short while for all those to say the same, or else the first message would. */
  @SuppressWarnings("ThreadPriorityCheck") // a yield only lends the CPU; nothing depends on it
  public void awaitNeighbours() {
    ShmFabric shm = selector.shm();
    long start = System.nanoTime();
    while (shm != null && !shm.arePeersReady() && System.nanoTime() - start < MAX_WAIT_NANOS) {
      Thread.yield();
    }
  }
}
