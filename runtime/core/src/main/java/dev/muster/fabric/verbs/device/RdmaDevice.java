package dev.muster.fabric.verbs.device;

import static dev.muster.fabric.verbs.device.PinBudget.PAGE;
import static dev.muster.fabric.verbs.ibv.VerbsAbi.*;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.fabric.verbs.discovery.SelectedPort;
import dev.muster.fabric.verbs.failure.VerbsDiagnoses;
import dev.muster.fabric.verbs.ibv.IbvFunctions;
import dev.muster.fabric.verbs.ibv.Libibverbs;
import dev.muster.fabric.verbs.ibv.NativeLibraries;
import dev.muster.os.Libc;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.LongConsumer;

/** An open RDMA device, with all that a rank's connections share. */
public final class RdmaDevice implements AutoCloseable {
  /** Adapters do not say how much they can inline, but refuse a queue pair that asks for more. */
  private static final int[] INLINE_BYTES = {124, 48, 0};

  public final NativeLibraries libraries;
  public final SelectedPort selected;
  public final PinBudget budget;
  public final IbvFunctions ibv;
  public final long context;
  final long protectionDomain;
  public final long completionChannel;
  public final long completionQueue;
  final long receiveQueue;
  public final long region;
  public final long deviceAttributes;
  public final long portAttributes;
  final int inlineBytes;
  public final MemorySegment buffers;

  /** Registered with the buffers, and laid out as {@link PathCheckLayout} says. */
  public final MemorySegment pathCheckMemory;

  public final int maxQueuePairs;

  private final Arena arena;
  private final Deque<Runnable> undo = new ArrayDeque<>();

  /**
   * Opens the device of a selected port.
   *
   * @throws DiagnosedException if it cannot be used
   */
  @SuppressWarnings("MustBeClosedChecker") // the arena is the last thing that close undoes
  public RdmaDevice(SelectedPort selected, int peers) {
    this.selected = selected;
    this.libraries = NativeLibraries.get();
    this.budget = PinBudget.under(Memlock.raise());
    this.maxQueuePairs = Math.min(peers, budget.connections());
    Libibverbs library = Libibverbs.open(libraries, selected.port());
    this.ibv = library.ibv();
    this.arena = Arena.ofShared();
    undo.push(arena::close);
    try {
      context = own("ibv_open_device", library.context(), ibv::ibv_close_device);
      deviceAttributes = allocate(STRUCT_BYTES);
      check("ibv_query_device", ibv.ibv_query_device(context, deviceAttributes));
      portAttributes = allocate(STRUCT_BYTES);
      check(
          "ibv_query_port", ibv.ibv_query_port(context, selected.port().number(), portAttributes));
      protectionDomain = own("ibv_alloc_pd", ibv.ibv_alloc_pd(context), ibv::ibv_dealloc_pd);
      MemorySegment pinned =
          arena.allocate(budget.bufferBytes() + PathCheckLayout.bytes(maxQueuePairs), PAGE);
      buffers = pinned.asSlice(0, budget.bufferBytes());
      pathCheckMemory = pinned.asSlice(budget.bufferBytes());
      region = register(pinned);
      completionChannel =
          own(
              "ibv_create_comp_channel",
              ibv.ibv_create_comp_channel(context),
              ibv::ibv_destroy_comp_channel);
      completionQueue = createCompletionQueue();
      receiveQueue = createReceiveQueue();
      inlineBytes = findInlineBytes();
    } catch (DiagnosedException e) {
      close();
      throw e;
    }
  }

  private long register(MemorySegment pinned) {
    int access = IBV_ACCESS_LOCAL_WRITE | IBV_ACCESS_REMOTE_READ;
    long made = ibv.ibv_reg_mr(protectionDomain, pinned.address(), pinned.byteSize(), access);
    return own("ibv_reg_mr", made, ibv::ibv_dereg_mr);
  }

  /**
   * Each work request holds a buffer or a user's region, or is part of a path check, so the queue
   * cannot overflow.
   */
  private long createCompletionQueue() {
    int entries =
        budget.receiveSlots()
            + budget.sendSlots()
            + budget.chunks()
            + budget.userRegions()
            + SendQueueDepth.PATH_CHECK_READS * maxQueuePairs;
    long made = ibv.ibv_create_cq(context, entries, 0, completionChannel, 0);
    return own("ibv_create_cq", made, ibv::ibv_destroy_cq);
  }

  private long createReceiveQueue() {
    long attributes = allocate(STRUCT_BYTES);
    SRQ_MAX_WR.set(attributes, budget.receiveSlots());
    SRQ_MAX_SGE.set(attributes, 1);
    return own(
        "ibv_create_srq", ibv.ibv_create_srq(protectionDomain, attributes), ibv::ibv_destroy_srq);
  }

  private int findInlineBytes() {
    for (int bytes : INLINE_BYTES) {
      long queuePair = tryQueuePair(bytes);
      if (queuePair != 0) {
        ibv.ibv_destroy_qp(queuePair);
        return bytes;
      }
    }
    throw failure("ibv_create_qp", libraries.loader().errno());
  }

  /** A new queue pair, which lasts as long as the device. */
  public QueuePair createQueuePair() {
    return new QueuePair(
        this, own("ibv_create_qp", tryQueuePair(inlineBytes), ibv::ibv_destroy_qp));
  }

  private long tryQueuePair(int inline) {
    try (Arena call = Arena.ofConfined()) {
      long attributes = call.allocate(STRUCT_BYTES, 8).address();
      INIT_TYPE.set(attributes, IBV_QPT_RC);
      INIT_SEND_CQ.set(attributes, completionQueue);
      INIT_RECV_CQ.set(attributes, completionQueue);
      INIT_SRQ.set(attributes, receiveQueue);
      INIT_MAX_SEND_WR.set(attributes, SendQueueDepth.TOTAL);
      INIT_MAX_SEND_SGE.set(attributes, 1);
      INIT_MAX_INLINE.set(attributes, inline);
      return ibv.ibv_create_qp(protectionDomain, attributes);
    }
  }

  /** Zeroed memory, which lasts as long as the device. */
  public long allocate(int bytes) {
    return arena.allocate(bytes, 8).address();
  }

  /**
   * Checks that a function has created an object, and arranges for {@link #close} to destroy it.
   */
  private long own(String function, long made, LongConsumer destroy) {
    if (made == 0) {
      throw failure(function, libraries.loader().errno());
    }
    undo.push(() -> destroy.accept(made));
    return made;
  }

  /** Throws if a function that returns its errno has failed. */
  public void check(String function, int result) {
    if (result != 0) {
      throw new DiagnosedException(
          VerbsDiagnoses.callFailed(function, selected.port(), Libc.describe(Math.abs(result))));
    }
  }

  private DiagnosedException failure(String function, int errno) {
    return new DiagnosedException(
        errno == ENOMEM && budget.limit() < Long.MAX_VALUE
            ? VerbsDiagnoses.memlockSpent(function, budget.limit())
            : VerbsDiagnoses.callFailed(function, selected.port(), Libc.describe(errno)));
  }

  @Override
  public void close() {
    while (!undo.isEmpty()) {
      undo.pop().run();
    }
  }
}
