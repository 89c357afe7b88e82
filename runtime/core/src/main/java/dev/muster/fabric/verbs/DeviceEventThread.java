package dev.muster.fabric.verbs;

import static dev.muster.fabric.verbs.ibv.VerbsAbi.*;

import dev.muster.fabric.Doorbell;
import dev.muster.fabric.verbs.connect.FabricEvents;
import dev.muster.fabric.verbs.device.RdmaDevice;
import dev.muster.fabric.verbs.failure.VerbsDiagnoses;
import dev.muster.os.Libc;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * A thread that waits for the device's events. A completion rings the doorbell, on which the rank
 * sleeps for all its fabrics. A port that goes down is ignored here: a connection outlasts a short
 * loss, and reports a long one itself.
 */
final class DeviceEventThread implements AutoCloseable {
  private static final int COMPLETION = 0;
  private static final int DEVICE = 1;
  private static final int STOP = 2;

  private final RdmaDevice device;
  private final Doorbell doorbell;
  private final FabricEvents fabricEvents;
  private final int stop;
  private final long watched;
  private final long event;
  private final ExecutorService thread =
      Executors.newSingleThreadExecutor(
          Thread.ofPlatform().daemon().name("muster-verbs-events").factory());

  DeviceEventThread(RdmaDevice device, Doorbell doorbell, FabricEvents fabricEvents) {
    this.device = device;
    this.doorbell = doorbell;
    this.fabricEvents = fabricEvents;
    this.stop = Libc.call("eventfd", 0, EFD_CLOEXEC);
    device.check("eventfd", Math.min(stop, 0));
    this.watched = device.allocate(3 * POLL_BYTES);
    this.event = device.allocate(STRUCT_BYTES);
    watch(COMPLETION, CHANNEL_FD.getInt(device.completionChannel));
    watch(DEVICE, CONTEXT_ASYNC_FD.getInt(device.context));
    watch(STOP, stop);
    thread.execute(this::run);
  }

  private void watch(long index, int descriptor) {
    POLL_FD.set(watched + index * POLL_BYTES, descriptor);
    POLL_EVENTS.set(watched + index * POLL_BYTES, POLLIN);
  }

  private boolean isReady(long index) {
    return POLL_REVENTS.get(watched + index * POLL_BYTES) != 0;
  }

  private void run() {
    while (true) {
      if (Libc.call("poll", watched, 3, -1) <= 0) {
        continue; // a signal
      }
      if (isReady(STOP) || (isReady(DEVICE) && !takeDeviceEvent())) {
        return;
      }
      if (isReady(COMPLETION)
          && device.ibv.ibv_get_cq_event(device.completionChannel, event, event + 8) == 0) {
        doorbell.ring();
        device.ibv.ibv_ack_cq_events(device.completionQueue, 1);
      }
    }
  }

  /** Returns whether the device still works. */
  private boolean takeDeviceEvent() {
    int type = IBV_EVENT_DEVICE_FATAL;
    if (device.ibv.ibv_get_async_event(device.context, event) == 0) {
      type = EVENT_TYPE.getInt(event);
      device.ibv.ibv_ack_async_event(event);
    }
    if (type != IBV_EVENT_DEVICE_FATAL && type != IBV_EVENT_CQ_ERR && type != IBV_EVENT_SRQ_ERR) {
      return true;
    }
    String what = device.ibv.ibv_event_type_str(type);
    fabricEvents.put(
        new FabricEvents.Failed(VerbsDiagnoses.deviceLost(device.selected.port(), what)));
    return false;
  }

  @Override
  public void close() {
    Libc.call("eventfd_write", stop, 1);
    thread.close();
    Libc.call("close", stop);
  }
}
