package dev.muster.rma;

import dev.muster.check.Arguments;
import dev.muster.communicator.Communicator;
import dev.muster.communicator.CommunicatorConstructors;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.engine.Engine;
import dev.muster.group.ProcessGroup;
import dev.muster.group.SpecialRanks;
import dev.muster.memory.ElementType;
import dev.muster.memory.Memory;
import java.lang.foreign.MemorySegment;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Memory of each rank of a communicator, which the others may access. Any thread may use it. */
public final class Window {
  private final Engine engine;
  private final Communicator comm;
  private final WindowSizes sizes;

  /** This rank's part. It is null in a dynamic window. */
  private final @Nullable Part part;

  private final @Nullable AllocatedMemory allocated;
  private final Epochs epochs = new Epochs();
  private final WindowServer server;
  private final RmaCommunication communication;
  private final RmaSynchronization synchronization;

  /** Runs if the program calls Finalize without freeing the window. */
  private final Runnable beforeFinalize;

  /** A rank's part of a window: the start of a buffer, with sizes in bytes. */
  public record Part(Memory memory, long bytes, long unit) {
    /** Checks a size and a unit that count the buffer's elements. */
    public static Part of(@Nullable Memory buffer, long size, int unit) {
      long bytes = WindowMemory.checkedBytes(buffer, size);
      if (unit < 1) {
        throw new CallException(ErrorClass.DISP, "dispUnit " + unit + " is less than 1");
      }
      Memory memory = buffer == null ? Memory.NONE : buffer;
      return new Part(memory, bytes, (long) unit * memory.element().size());
    }
  }

  /** What this rank can load and store of a rank's part, and that rank's unit in bytes. */
  public record SharedPart(MemorySegment memory, long unit) {}

  private Window(
      Engine engine,
      Communicator comm,
      WindowSizes sizes,
      @Nullable Part part,
      @Nullable AllocatedMemory allocated) {
    this.engine = engine;
    this.comm = comm;
    this.sizes = sizes;
    this.part = part;
    this.allocated = allocated;
    this.server = new WindowServer(engine, comm);
    CommandSenders senders = new CommandSenders(engine, comm);
    this.communication = new RmaCommunication(engine, comm.size(), sizes, epochs, senders);
    this.synchronization = new RmaSynchronization(engine, comm, epochs, senders, server);
    if (part != null) {
      server.windowMemory.setOnlyRegion(part.memory(), part.bytes());
    }
    engine.setAsyncProgress(true);
    engine.start(server);
    this.beforeFinalize =
        () -> {
          server.beginFinalize();
          epochs
              .locked()
              .forEach(rank -> senders.to(rank).sendUnconfirmed(RmaCommand.Kind.FINALIZED));
        };
    engine.run(_ -> engine.finalizeHooks().add(beforeFinalize));
  }

  /** Creates a window collectively. If one rank cannot give its part, all fail. */
  public static Window create(Engine engine, Communicator parent, Supplier<Part> ownPart) {
    return open(engine, duplicate(parent), ownPart, null);
  }

  /**
   * Allocates memory, and creates a window of it collectively. {@link #free} releases the memory.
   *
   * @param bytes how much this rank needs. {@code ownPart} is left to refuse a negative size.
   */
  public static Window allocate(
      Engine engine,
      Communicator parent,
      long bytes,
      Sharing sharing,
      Function<AllocatedMemory, Part> ownPart) {
    Communicator comm = duplicate(parent);
    AllocatedMemory allocated = new AllocatedMemory(comm, bytes, sharing);
    try {
      return open(engine, comm, () -> ownPart.apply(allocated), allocated);
    } catch (CallException e) {
      allocated.close();
      throw e;
    }
  }

  private static Window open(
      Engine engine,
      Communicator comm,
      Supplier<Part> ownPart,
      @Nullable AllocatedMemory allocated) {
    Part part;
    try {
      part = ownPart.get();
    } catch (CallException e) {
      WindowSizes.exchange(comm, 0, 0);
      throw e;
    }
    WindowSizes sizes = WindowSizes.exchange(comm, part.bytes(), part.unit());
    sizes.requireAllValid();
    return new Window(engine, comm, sizes, part, allocated);
  }

  /**
   * Creates a dynamic window collectively. Its displacements are {@linkplain #address addresses}.
   */
  public static Window createDynamic(Engine engine, Communicator parent) {
    Communicator comm = duplicate(parent);
    WindowSizes sizes = WindowSizes.exchange(comm, Long.MAX_VALUE, 1);
    sizes.requireAllValid();
    return new Window(engine, comm, sizes, null, null);
  }

  private static Communicator duplicate(Communicator parent) {
    if (parent.isInter()) {
      throw new CallException(
          ErrorClass.COMM, "the communicator is an intercommunicator, which can have no window");
    }
    return CommunicatorConstructors.dup(parent);
  }

  public ProcessGroup group() {
    return comm.group();
  }

  /** The size of this rank's part; 0 in a dynamic window. */
  public long bytes() {
    return part == null ? 0 : part.bytes();
  }

  /** This rank's unit of displacements, in bytes. */
  public long unit() {
    return sizes.unit(comm.rank());
  }

  /**
   * This rank's part. It is empty in a dynamic window, and for a {@code boolean[]}, which no
   * segment can wrap.
   */
  public MemorySegment memory() {
    if (part == null || part.memory().element() == ElementType.BOOLEAN) {
      return MemorySegment.NULL;
    }
    if (!part.memory().isAlive()) {
      throw server.windowMemory.arenaClosedError();
    }
    return part.memory().segment().asSlice(0, part.bytes());
  }

  /** The parts of all ranks that this one shares allocated memory with, as one segment. */
  public MemorySegment sharedMemory() {
    return allocated == null ? MemorySegment.NULL : allocated.allSharedParts();
  }

  /**
   * {@code MPI_Win_shared_query}. A part that is empty, or that this rank cannot reach, is a null
   * pointer of no bytes, and the latter has the unit 0. {@code PROC_NULL} stands for the first part
   * that is not empty.
   */
  public SharedPart sharedQuery(int rank) {
    if (rank == SpecialRanks.PROC_NULL) {
      return sharedQuery(
          IntStream.range(0, comm.size())
              .filter(one -> sizes.bytes(one) > 0)
              .findFirst()
              .orElse(0));
    }
    Arguments.rank(ErrorClass.RANK, "rank", rank, comm.size());
    if (rank == comm.rank()) {
      return new SharedPart(memory(), unit());
    }
    MemorySegment shared = allocated == null ? null : allocated.sharedPart(rank);
    return shared != null
        ? new SharedPart(shared, sizes.unit(rank))
        : new SharedPart(MemorySegment.NULL, sizes.bytes(rank) == 0 ? sizes.unit(rank) : 0);
  }

  public RmaCommunication communication() {
    return communication;
  }

  public RmaSynchronization synchronization() {
    return synchronization;
  }

  /**
   * Attaches the first {@code size} elements of a buffer. Later calls name it by the same {@code
   * key} object.
   */
  public void attach(Object key, Memory buffer, long size) {
    WindowMemory windowMemory = attachments();
    long bytes = WindowMemory.checkedBytes(buffer, size);
    engine.run(_ -> windowMemory.attach(key, buffer, bytes));
  }

  /**
   * Attaches memory that other ranks find at its real address. A window uses either this or {@link
   * #attach}.
   */
  public void attachAt(long address, long size) {
    WindowMemory windowMemory = attachments();
    long bytes = WindowMemory.checkedBytes(Memory.at(address), size);
    engine.run(_ -> windowMemory.attachAt(address, bytes));
  }

  public void detachAt(long address) {
    engine.run(_ -> attachments().detachAt(address));
  }

  public void detach(Object key) {
    engine.run(_ -> attachments().detach(key));
  }

  /** The displacement at which other ranks find an attached buffer. */
  public long address(Object key) {
    return engine.get(_ -> attachments().address(key));
  }

  private WindowMemory attachments() {
    if (part != null) {
      throw new CallException(ErrorClass.RMA_FLAVOR, "the window is not dynamic");
    }
    return server.windowMemory;
  }

  /** Frees the window collectively. This rank serves the others until all have called it. */
  public void free() {
    engine.run(_ -> epochs.free());
    comm.disconnect();
    engine.run(_ -> server.close());
    engine.run(_ -> engine.finalizeHooks().remove(beforeFinalize));
    engine.setAsyncProgress(false);
    if (allocated != null) {
      allocated.close();
    }
  }
}
