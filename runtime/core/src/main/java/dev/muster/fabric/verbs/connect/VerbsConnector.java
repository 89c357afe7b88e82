package dev.muster.fabric.verbs.connect;

import static dev.muster.fabric.verbs.ibv.VerbsAbi.DEVICE_READS_SERVED;
import static dev.muster.fabric.verbs.ibv.VerbsAbi.IBV_MTU_256;
import static dev.muster.fabric.verbs.ibv.VerbsAbi.IBV_QPF_GRH_REQUIRED;
import static dev.muster.fabric.verbs.ibv.VerbsAbi.MR_RKEY;
import static dev.muster.fabric.verbs.ibv.VerbsAbi.PORT_FLAGS;
import static dev.muster.fabric.verbs.ibv.VerbsAbi.PORT_LID;
import static dev.muster.fabric.verbs.ibv.VerbsAbi.PORT_MTU;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.diagnosis.Diagnosis;
import dev.muster.fabric.NegotiationChannel;
import dev.muster.fabric.Negotiator;
import dev.muster.fabric.verbs.device.NativeWorkQueues;
import dev.muster.fabric.verbs.device.PinBudget;
import dev.muster.fabric.verbs.device.QueuePair;
import dev.muster.fabric.verbs.device.QueuePairInfo;
import dev.muster.fabric.verbs.device.RdmaDevice;
import dev.muster.fabric.verbs.device.SendQueueDepth;
import dev.muster.fabric.verbs.discovery.SelectedPort;
import dev.muster.fabric.verbs.discovery.VerbsPort;
import dev.muster.fabric.verbs.failure.FallbackPolicy;
import dev.muster.fabric.verbs.failure.VerbsDiagnoses;
import dev.muster.settings.Settings;
import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;

/**
 * Makes a rank's verbs connections, on a thread of its own: a peer that computes must still answer,
 * and the kernel can take a second to find that a route is missing. All its state, and that of each
 * {@link Negotiation}, belongs to that thread.
 */
public final class VerbsConnector implements Negotiator, AutoCloseable {
  private static final int SEQUENCE_NUMBERS = 1 << 24;

  final int rank;
  final String host;
  final RdmaDevice device;
  final Settings settings;
  final NativeWorkQueues queues;
  final FabricEvents fabricEvents;
  final FallbackPolicy fallbackPolicy;

  /** Why each remote port was out of reach, so that its other ranks need not each be waited for. */
  final Map<String, Diagnosis> unreachable = new HashMap<>();

  final ScheduledThreadPoolExecutor thread =
      new ScheduledThreadPoolExecutor(
          1,
          Thread.ofPlatform().daemon().name("muster-verbs-connector").factory(),
          new ThreadPoolExecutor.DiscardPolicy());

  private final SplittableRandom random = new SplittableRandom();
  private final byte token = (byte) random.nextInt(1, 256);
  private int queuePairs;

  public VerbsConnector(
      int rank,
      String host,
      RdmaDevice device,
      Settings settings,
      FabricEvents fabricEvents,
      FallbackPolicy fallbackPolicy) {
    this.rank = rank;
    this.host = host;
    this.device = device;
    this.settings = settings;
    this.queues = new NativeWorkQueues(device);
    this.fabricEvents = fabricEvents;
    this.fallbackPolicy = fallbackPolicy;
    thread.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
    PathCheck.publishToken(device, token);
  }

  @Override
  public void negotiate(int peer, NegotiationChannel channel) {
    thread.execute(new Negotiation(this, peer, channel)::start);
  }

  /** Counts a new queue pair, and returns its index. */
  int countQueuePair() {
    if (queuePairs == device.maxQueuePairs) {
      long limit = device.budget.limit();
      throw new DiagnosedException(
          VerbsDiagnoses.tooManyPeers(queuePairs, limit, limit < PinBudget.MAX_USEFUL_LIMIT));
    }
    return queuePairs++;
  }

  public QueuePairInfo describe(QueuePair queuePair) {
    SelectedPort selected = device.selected;
    int mtu = PORT_MTU.getInt(device.portAttributes);
    int wanted = settings.verbs().mtu().orElse(4096) / 256;
    return new QueuePairInfo(
        selected.port().kind() == VerbsPort.Kind.INFINIBAND,
        (PORT_FLAGS.get(device.portAttributes) & IBV_QPF_GRH_REQUIRED) != 0
            || settings.verbs().gidIndex().isPresent(),
        PORT_LID.getInt(device.portAttributes),
        selected.gid().high(),
        selected.gid().low(),
        Math.min(mtu, IBV_MTU_256 + Integer.numberOfTrailingZeros(wanted)),
        Math.min(SendQueueDepth.READS, DEVICE_READS_SERVED.getInt(device.deviceAttributes)),
        queuePair.number(),
        random.nextInt(SEQUENCE_NUMBERS),
        device.pathCheckMemory.address(),
        MR_RKEY.getInt(device.region),
        token,
        "rank %d on %s (%s, %s)"
            .formatted(
                rank, host, selected.port().name(), selected.gid().address().getHostAddress()));
  }

  @Override
  public void close() {
    thread.close();
  }
}
