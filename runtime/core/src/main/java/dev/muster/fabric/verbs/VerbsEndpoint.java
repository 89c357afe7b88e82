package dev.muster.fabric.verbs;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.fabric.Doorbell;
import dev.muster.fabric.Negotiator;
import dev.muster.fabric.verbs.connect.FabricEvents;
import dev.muster.fabric.verbs.connect.VerbsConnector;
import dev.muster.fabric.verbs.datapath.FallbackFabric;
import dev.muster.fabric.verbs.datapath.RegisteredBuffers;
import dev.muster.fabric.verbs.datapath.VerbsFabric;
import dev.muster.fabric.verbs.device.NativeWorkQueues;
import dev.muster.fabric.verbs.device.RdmaDevice;
import dev.muster.fabric.verbs.failure.FallbackPolicy;
import dev.muster.settings.Settings;
import java.io.IOException;

/** A rank's open RDMA device, before it is known whether any peer needs it. */
public final class VerbsEndpoint implements AutoCloseable {
  /** Opens the fallback fabric, which from then on passes each new connection to the negotiator. */
  public interface FallbackFactory {
    FallbackFabric open(Negotiator negotiator) throws IOException;
  }

  private final RdmaDevice device;
  private final Settings settings;
  private final String host;

  /**
   * Opens the device that the settings lead to.
   *
   * @throws DiagnosedException with the cause, if this rank cannot use verbs
   */
  public VerbsEndpoint(Settings settings, String host, int peers) {
    this.device = VerbsHost.open(settings, host, peers);
    this.settings = settings;
    this.host = host;
  }

  /** Starts to accept connections from peers. The fabric takes over the device. */
  public VerbsFabric open(
      int rank, Doorbell doorbell, FallbackPolicy fallbackPolicy, FallbackFactory fallbackFactory)
      throws IOException {
    FabricEvents fabricEvents = new FabricEvents(doorbell);
    VerbsConnector connector =
        new VerbsConnector(rank, host, device, settings, fabricEvents, fallbackPolicy);
    FallbackFabric fallback = fallbackFactory.open(connector);
    DeviceEventThread events = new DeviceEventThread(device, doorbell, fabricEvents);
    return new VerbsFabric(
        rank,
        new RegisteredBuffers(device.buffers, device.budget),
        new NativeWorkQueues(device),
        fabricEvents,
        fallback,
        fallbackPolicy,
        () -> {
          connector.close();
          events.close();
          device.close();
        });
  }

  @Override
  public void close() {
    device.close();
  }
}
