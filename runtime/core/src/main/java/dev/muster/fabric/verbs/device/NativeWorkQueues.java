package dev.muster.fabric.verbs.device;

import static dev.muster.fabric.verbs.ibv.VerbsAbi.*;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.fabric.verbs.failure.VerbsDiagnoses;
import dev.muster.fabric.verbs.ibv.LibraryLoader;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;

/**
 * The queues of a real adapter, used through {@code java.lang.foreign}. The functions that post and
 * poll are inline in verbs.h, so they are called by the provider's own pointers in the context.
 */
public final class NativeWorkQueues implements WorkQueues {
  private static final int BATCH = 16;

  /** All functions share one descriptor, as each takes the JVM tens of milliseconds to link. */
  private static final MethodHandle CALL =
      Linker.nativeLinker()
          .downcallHandle(
              FunctionDescriptor.of(JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG));

  private final RdmaDevice device;
  private final MemorySegment pollCq;
  private final MemorySegment notifyCq;
  private final MemorySegment postSend;
  private final MemorySegment postReceive;
  private final MemorySegment register;
  private final MemorySegment deregister;
  private final long send;
  private final long receive;
  private final long sge;
  private final long badRequest;
  private final long completions;

  /** Each thread that posts needs its own instance. */
  public NativeWorkQueues(RdmaDevice device) {
    this.device = device;
    this.pollCq = MemorySegment.ofAddress(CONTEXT_POLL_CQ.get(device.context));
    this.notifyCq = MemorySegment.ofAddress(CONTEXT_REQ_NOTIFY_CQ.get(device.context));
    this.postSend = MemorySegment.ofAddress(CONTEXT_POST_SEND.get(device.context));
    this.postReceive = MemorySegment.ofAddress(CONTEXT_POST_SRQ_RECV.get(device.context));
    LibraryLoader loader = device.libraries.loader();
    this.register = MemorySegment.ofAddress(loader.address(device.ibv, "ibv_reg_mr"));
    this.deregister = MemorySegment.ofAddress(loader.address(device.ibv, "ibv_dereg_mr"));
    this.send = device.allocate(STRUCT_BYTES);
    this.receive = device.allocate(STRUCT_BYTES);
    this.sge = device.allocate(STRUCT_BYTES);
    this.badRequest = device.allocate(Long.BYTES);
    this.completions = device.allocate(BATCH * WC_BYTES);
    SEND_SGE.set(send, sge);
    RECV_SGE.set(receive, sge);
    RECV_SGES.set(receive, 1);
  }

  @Override
  public long ownRegion() {
    return device.region;
  }

  @Override
  public long register(long address, int length, boolean toFill) {
    int access = toFill ? IBV_ACCESS_LOCAL_WRITE : IBV_ACCESS_REMOTE_READ;
    return call(register, device.protectionDomain, address, length, access);
  }

  @Override
  public void deregister(long region) {
    check("ibv_dereg_mr", call(deregister, region, 0, 0, 0));
  }

  @Override
  public int remoteKey(long region) {
    return MR_RKEY.getInt(region);
  }

  @Override
  public void postReceive(long id, long address, int length) {
    setSge(device.region, address, length);
    RECV_ID.set(receive, id);
    check("ibv_post_srq_recv", call(postReceive, device.receiveQueue, receive, badRequest, 0));
  }

  @Override
  public void postSend(long queuePair, long id, long address, int length, int immediate) {
    boolean inline = length > 0 && length <= device.inlineBytes;
    setSge(device.region, address, length);
    SEND_IMMEDIATE.set(send, immediate);
    // No entry at all for no bytes: to some adapters an entry of length 0 means 2 GiB.
    SEND_SGES.set(send, length > 0 ? 1 : 0);
    post(queuePair, id, IBV_WR_SEND_WITH_IMM, IBV_SEND_SIGNALED | (inline ? IBV_SEND_INLINE : 0));
  }

  @Override
  public void postRead(
      long queuePair, long id, long region, long address, int length, long remote, int key) {
    setSge(region, address, length);
    read(queuePair, id, remote, key, IBV_SEND_SIGNALED);
  }

  /** A read into the rank's own memory, which has a completion only if it fails. */
  public void postUnsignalledRead(
      long queuePair, long id, long address, int length, long remote, int key) {
    setSge(device.region, address, length);
    read(queuePair, id, remote, key, 0);
  }

  private void read(long queuePair, long id, long remote, int key, int flags) {
    SEND_SGES.set(send, 1);
    SEND_REMOTE.set(send, remote);
    SEND_RKEY.set(send, key);
    post(queuePair, id, IBV_WR_RDMA_READ, flags);
  }

  private void setSge(long region, long address, int length) {
    SGE_ADDRESS.set(sge, address);
    SGE_LENGTH.set(sge, length);
    SGE_LKEY.set(sge, MR_LKEY.get(region));
  }

  private void post(long queuePair, long id, int opcode, int flags) {
    SEND_ID.set(send, id);
    SEND_OPCODE.set(send, opcode);
    SEND_FLAGS.set(send, flags);
    check("ibv_post_send", call(postSend, queuePair, send, badRequest, 0));
  }

  @Override
  public void moveToErrorState(long queuePair) {
    new QueuePair(device, queuePair).moveToErrorState();
  }

  @Override
  public void notifyNext() {
    check("ibv_req_notify_cq", call(notifyCq, device.completionQueue, 0, 0, 0));
  }

  @Override
  public int poll() {
    int count = (int) call(pollCq, device.completionQueue, BATCH, completions, 0);
    if (count < 0) {
      throw new DiagnosedException(
          VerbsDiagnoses.callFailed("ibv_poll_cq", device.selected.port(), "it returned " + count));
    }
    return count;
  }

  @Override
  public long id(int completion) {
    return WC_ID.get(at(completion));
  }

  @Override
  public boolean succeeded(int completion) {
    return WC_STATUS.get(at(completion)) == IBV_WC_SUCCESS;
  }

  @Override
  public String error(int completion) {
    return device.ibv.ibv_wc_status_str(WC_STATUS.getInt(at(completion)));
  }

  @Override
  public int length(int completion) {
    return WC_LENGTH.getInt(at(completion));
  }

  @Override
  public int immediate(int completion) {
    return WC_IMMEDIATE.getInt(at(completion));
  }

  private long at(int completion) {
    return completions + (long) completion * WC_BYTES;
  }

  private void check(String function, long result) {
    device.check(function, (int) result);
  }

  private static long call(MemorySegment function, long a, long b, long c, long d) {
    try {
      return (long) CALL.invokeExact(function, a, b, c, d);
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable impossible) {
      throw new AssertionError(impossible);
    }
  }
}
