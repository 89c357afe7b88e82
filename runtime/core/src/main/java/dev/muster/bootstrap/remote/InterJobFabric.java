package dev.muster.bootstrap.remote;

import static java.util.Objects.requireNonNull;

import dev.muster.bootstrap.launch.LaunchContext;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.DiagnosedException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.fabric.Doorbell;
import dev.muster.fabric.Fabric;
import dev.muster.fabric.FabricRouter;
import dev.muster.fabric.tcp.TcpEndpoint;
import dev.muster.fabric.tcp.datapath.TcpFabric;
import dev.muster.settings.FabricKind;
import dev.muster.settings.Setting;
import dev.muster.settings.Settings;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The tcp fabric to the ranks of other jobs. It has a port and tokens of its own, so that they
 * learn nothing that would let them into this job's fabric. It is opened when it is first needed.
 * The engine's guard covers it.
 */
public final class InterJobFabric {
  private final LaunchContext launch;
  private final Settings settings;
  private final long credit;
  private final Doorbell doorbell;
  private final RemotePeers remotePeers;
  private @Nullable TcpFabric fabric;
  private String businessCard = "";

  public InterJobFabric(LaunchContext launch, Settings settings, long credit, Doorbell doorbell) {
    this.launch = launch;
    this.settings = settings;
    this.credit = credit;
    this.doorbell = doorbell;
    this.remotePeers = new RemotePeers(launch.pmi());
  }

  public RemotePeers remotePeers() {
    return remotePeers;
  }

  /**
   * What another job's rank needs to reach this one, on one line.
   *
   * @param opened is given the fabric, if this call opens it
   * @throws CallException if there can be no fabric; the rank goes on
   */
  public String businessCard(Consumer<Fabric> opened) {
    if (fabric == null) {
      try {
        requireTcp();
        TcpEndpoint endpoint = new TcpEndpoint(settings);
        fabric = endpoint.open(launch.pmi().rank(), remotePeers, doorbell, launch.reporter(), null);
        businessCard = new RemoteBusinessCard(name(), credit, endpoint.address()).encode();
        opened.accept(fabric);
      } catch (IOException | DiagnosedException e) {
        throw new CallException(
            ErrorClass.OTHER,
            "rank %d on %s cannot talk to another job: %s"
                .formatted(launch.pmi().rank(), launch.placement().host(), e.getMessage()),
            e);
      }
    }
    return businessCard;
  }

  private void requireTcp() {
    if (!settings.fabrics().contains(FabricKind.TCP)) {
      String setting = Setting.FABRICS.variable();
      throw new DiagnosedException(
          "NoFabric",
          "its " + setting + " does not allow tcp, the only fabric between jobs.",
          "Add tcp to " + setting + ".");
    }
  }

  private String name() {
    String job = launch.spawnedJob().map(number -> "spawned job " + number).orElse("another job");
    return "rank %d of %s (pid %d on %s)"
        .formatted(
            launch.pmi().rank(), job, ProcessHandle.current().pid(), launch.placement().host());
  }

  /** The peers that this rank has a connection to, or is connecting to. */
  public List<Integer> linkedPeers() {
    return fabric == null ? List.of() : fabric.linkedPeers();
  }

  public FabricRouter.Route route(int peer) {
    return new FabricRouter.Route(
        requireNonNull(fabric).link(peer), remotePeers.businessCard(peer).credit());
  }

  public void peerFinalized(int peer) {
    remotePeers.finalized(peer);
    requireNonNull(fabric).end(peer);
  }

  public void close() {
    if (fabric != null) {
      fabric.close();
    }
  }
}
