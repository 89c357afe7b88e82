package dev.muster.fabric.verbs;

import static dev.muster.fabric.verbs.Abi.DEVICE_READS_SERVED;
import static dev.muster.fabric.verbs.Abi.IBV_MTU_256;
import static dev.muster.fabric.verbs.Abi.IBV_QPF_GRH_REQUIRED;
import static dev.muster.fabric.verbs.Abi.MR_RKEY;
import static dev.muster.fabric.verbs.Abi.PORT_FLAGS;
import static dev.muster.fabric.verbs.Abi.PORT_LID;
import static dev.muster.fabric.verbs.Abi.PORT_MTU;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.diagnosis.Diagnosis;
import dev.muster.fabric.Negotiator;
import dev.muster.fabric.Parley;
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
final class Connector implements Negotiator, AutoCloseable {
  private static final int SEQUENCE_NUMBERS = 1 << 24;

  final int rank;
  final String host;
  final Device device;
  final Settings settings;
  final NativeQueues queues;
  final Handover handover;
  final StepDown stepDown;

  /** Why a port was out of reach, so that its other ranks need not each be waited for. */
  final Map<String, Diagnosis> unreachable = new HashMap<>();

  final ScheduledThreadPoolExecutor thread =
      new ScheduledThreadPoolExecutor(
          1,
          Thread.ofPlatform().daemon().name("muster-verbs-connector").factory(),
          new ThreadPoolExecutor.DiscardPolicy());

  private final SplittableRandom random = new SplittableRandom();
  private final byte token = (byte) random.nextInt(1, 256);
  private int queuePairs;

  Connector(
      int rank,
      String host,
      Device device,
      Settings settings,
      Handover handover,
      StepDown stepDown) {
    this.rank = rank;
    this.host = host;
    this.device = device;
    this.settings = settings;
    this.queues = new NativeQueues(device);
    this.handover = handover;
    this.stepDown = stepDown;
    thread.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
    Proof.show(device, token);
  }

  @Override
  public void negotiate(int peer, Parley parley) {
    thread.execute(new Negotiation(this, peer, parley)::start);
  }

  /** Counts a new queue pair, and returns its index. */
  int admit() {
    if (queuePairs == device.connections) {
      long limit = device.budget.limit();
      throw new DiagnosedException(Causes.tooManyPeers(queuePairs, limit, limit < PinBudget.AMPLE));
    }
    return queuePairs++;
  }

  Offer offer(QueuePair pair) {
    Rail rail = device.rail;
    int mtu = PORT_MTU.getInt(device.portAttributes);
    int wanted = settings.verbs().mtu().orElse(4096) / 256;
    return new Offer(
        rail.port().kind() == Port.Kind.INFINIBAND,
        (PORT_FLAGS.get(device.portAttributes) & IBV_QPF_GRH_REQUIRED) != 0
            || settings.verbs().gidIndex().isPresent(),
        PORT_LID.getInt(device.portAttributes),
        rail.gid().high(),
        rail.gid().low(),
        Math.min(mtu, IBV_MTU_256 + Integer.numberOfTrailingZeros(wanted)),
        Math.min(SendQueueDepth.READS, DEVICE_READS_SERVED.getInt(device.deviceAttributes)),
        pair.number(),
        random.nextInt(SEQUENCE_NUMBERS),
        device.proofs.address(),
        MR_RKEY.getInt(device.region),
        token,
        "rank %d on %s (%s, %s)"
            .formatted(rank, host, rail.port().name(), rail.gid().address().getHostAddress()));
  }

  @Override
  public void close() {
    thread.close();
  }
}
