package dev.muster.fabric.verbs.device;

import static dev.muster.fabric.verbs.ibv.VerbsAbi.*;

import dev.muster.os.Libc;
import dev.muster.settings.FabricKind;
import dev.muster.settings.Settings;
import java.lang.foreign.Arena;
import java.time.Duration;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** The queue pair of a reliable connection, and the changes of its state. */
public record QueuePair(RdmaDevice device, long address) {
  /** Not the usual 7, which Soft-RoCE takes to mean for ever. */
  private static final int RETRIES = 6;

  /** A receiver that has no buffer posted is computing, which it may do for any time. */
  private static final int RETRY_FOR_EVER = 7;

  /** 0.64 ms between those tries. */
  private static final int RECEIVER_NOT_READY_DELAY = 12;

  private static final int HOPS = 64;

  public int number() {
    return QP_NUM.getInt(address);
  }

  /**
   * Makes it ready to receive from the other end, and to send to it.
   *
   * @return null if it worked, or the kernel's error if there is no path, which on RoCE is resolved
   *     here
   */
  public @Nullable String connect(QueuePairInfo ours, QueuePairInfo theirs, Settings settings) {
    int toInit = IBV_QP_PKEY_INDEX | IBV_QP_PORT | IBV_QP_ACCESS_FLAGS;
    device.check("ibv_modify_qp", modify(IBV_QPS_INIT, toInit, this::describePort));
    int toReceive =
        IBV_QP_AV
            | IBV_QP_PATH_MTU
            | IBV_QP_DEST_QPN
            | IBV_QP_RQ_PSN
            | IBV_QP_MAX_DEST_RD_ATOMIC
            | IBV_QP_MIN_RNR_TIMER;
    int errno = modify(IBV_QPS_RTR, toReceive, to -> describePath(to, ours, theirs, settings));
    if (errno != 0) {
      return Libc.describe(errno);
    }
    int toSend =
        IBV_QP_SQ_PSN
            | IBV_QP_TIMEOUT
            | IBV_QP_RETRY_CNT
            | IBV_QP_RNR_RETRY
            | IBV_QP_MAX_QP_RD_ATOMIC;
    device.check(
        "ibv_modify_qp",
        modify(IBV_QPS_RTS, toSend, to -> describeSending(to, ours, theirs, settings)));
    return null;
  }

  private void describePort(long to) {
    ATTR_PKEY_INDEX.set(to, device.selected.pkeyIndex());
    ATTR_PORT.set(to, device.selected.port().number());
    ATTR_ACCESS.set(to, IBV_ACCESS_REMOTE_READ);
  }

  /** Fills in the struct that tells the adapter how to address the other end. */
  public void describePath(long to, QueuePairInfo ours, QueuePairInfo theirs, Settings settings) {
    ATTR_MTU.set(to, Math.min(ours.mtu(), theirs.mtu()));
    ATTR_DEST_QPN.set(to, theirs.queuePairNumber());
    ATTR_RQ_PSN.set(to, theirs.firstPsn());
    ATTR_READS_SERVED.set(to, ours.readsServed());
    ATTR_RNR_TIMER.set(to, RECEIVER_NOT_READY_DELAY);
    ATTR_AH_PORT.set(to, device.selected.port().number());
    ATTR_DLID.set(to, theirs.lid());
    ATTR_SL.set(to, settings.verbs().serviceLevel());
    if (ours.isRoutedTo(theirs)) {
      ATTR_IS_GLOBAL.set(to, 1);
      ATTR_DGID_HIGH.set(to, Long.reverseBytes(theirs.gidHigh()));
      ATTR_DGID_LOW.set(to, Long.reverseBytes(theirs.gidLow()));
      ATTR_SGID_INDEX.set(to, device.selected.gid().index());
      ATTR_HOP_LIMIT.set(to, HOPS);
      ATTR_TRAFFIC_CLASS.set(to, settings.verbs().trafficClass());
    }
  }

  private void describeSending(
      long to, QueuePairInfo ours, QueuePairInfo theirs, Settings settings) {
    ATTR_SQ_PSN.set(to, ours.firstPsn());
    ATTR_TIMEOUT.set(to, timeout(settings));
    ATTR_RETRIES.set(to, RETRIES);
    ATTR_RNR_RETRIES.set(to, RETRY_FOR_EVER);
    int issued = DEVICE_READS_ISSUED.getInt(device.deviceAttributes);
    ATTR_READS_ISSUED.set(to, Math.min(issued, theirs.readsServed()));
  }

  /**
   * The exponent of the timeout for an acknowledgement. A pair that may fall back to tcp gives its
   * link up soon. Any other must outlast a cut of the network as long as the host timeout.
   */
  static int timeout(Settings settings) {
    int soon = timeout(settings.connectTimeout());
    boolean required = settings.fabricsRequired() && settings.fabrics().contains(FabricKind.VERBS);
    // The last try is sent after RETRIES timeouts.
    long units = Math.ceilDiv(settings.hostTimeout().limit().toNanos(), RETRIES * 4096L);
    int outlasting = Math.min(31, Long.SIZE - Long.numberOfLeadingZeros(units - 1));
    return required ? Math.max(soon, outlasting) : soon;
  }

  /** The n for which all tries, of 4.096 µs times 2^n each, take at most half of a limit. */
  static int timeout(Duration limit) {
    long units = limit.toNanos() / 2 / (RETRIES + 1) / 4096;
    return Math.min(31, Long.SIZE - 1 - Long.numberOfLeadingZeros(units));
  }

  void moveToErrorState() {
    device.check("ibv_modify_qp", modify(IBV_QPS_ERR, 0, _ -> {}));
  }

  /** Whether the adapter has given up on it. */
  public boolean hasFailed() {
    try (Arena call = Arena.ofConfined()) {
      long attributes = call.allocate(STRUCT_BYTES, 8).address();
      long initial = call.allocate(STRUCT_BYTES, 8).address();
      device.check(
          "ibv_query_qp", device.ibv.ibv_query_qp(address, attributes, IBV_QP_STATE, initial));
      return ATTR_STATE.get(attributes) == IBV_QPS_ERR;
    }
  }

  private int modify(int state, int mask, LongConsumer describe) {
    try (Arena call = Arena.ofConfined()) {
      long attributes = call.allocate(STRUCT_BYTES, 8).address();
      ATTR_STATE.set(attributes, state);
      describe.accept(attributes);
      return device.ibv.ibv_modify_qp(address, attributes, IBV_QP_STATE | mask);
    }
  }
}
