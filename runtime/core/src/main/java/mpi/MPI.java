package mpi;

import dev.muster.datatype.CompoundType;
import dev.muster.datatype.NativeType;
import dev.muster.datatype.Primitive;
import dev.muster.datatype.reduction.PredefinedOp;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.group.ProcessGroup;
import dev.muster.group.SpecialRanks;
import dev.muster.io.OpenFile;
import dev.muster.io.storage.AccessMode;
import dev.muster.pointtopoint.BufferedSends;
import dev.muster.pointtopoint.PointToPoint;
import dev.muster.rank.Rank;
import dev.muster.session.WorldModel;
import dev.muster.settings.Release;
import dev.muster.topology.CpuPlacement;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import org.jspecify.annotations.Nullable;

/** Starts and ends MPI, and holds its constants. */
public final class MPI {
  /** The communicator of all ranks of the job. */
  public static final Intracomm COMM_WORLD = new Intracomm("MPI_COMM_WORLD", Rank::world);

  /** The communicator that has only this rank. */
  public static final Intracomm COMM_SELF = new Intracomm("MPI_COMM_SELF", Rank::self);

  /** A request that is not active. */
  public static final Request REQUEST_NULL = new Request(Errhandler.RETURN, null);

  /** The group of no ranks. */
  public static final Group GROUP_EMPTY = new Group(ProcessGroup.EMPTY, null);

  /** The source with which a receive or probe matches a message from any rank. */
  public static final int ANY_SOURCE = PointToPoint.ANY_SOURCE;

  /** The tag with which a receive or probe matches a message with any tag. */
  public static final int ANY_TAG = PointToPoint.ANY_TAG;

  /** A rank that stands for no process. A send to it or a receive from it completes at once. */
  public static final int PROC_NULL = SpecialRanks.PROC_NULL;

  /** The value of a rank, count, index or color that does not exist. */
  public static final int UNDEFINED = SpecialRanks.UNDEFINED;

  /** The level of thread support at which the program has only one thread. */
  public static final int THREAD_SINGLE = WorldModel.THREAD_SINGLE;

  /** The level of thread support at which only the thread that started MPI calls it. */
  public static final int THREAD_FUNNELED = WorldModel.THREAD_FUNNELED;

  /** The level of thread support at which any thread may call MPI, but only one at a time. */
  public static final int THREAD_SERIALIZED = WorldModel.THREAD_SERIALIZED;

  /** The level of thread support at which threads may call MPI at the same time. */
  public static final int THREAD_MULTIPLE = WorldModel.THREAD_MULTIPLE;

  public static final Datatype BYTE = new Datatype(Primitive.BYTE);
  public static final Datatype BOOLEAN = new Datatype(Primitive.BOOLEAN);
  public static final Datatype CHAR = new Datatype(Primitive.CHAR);
  public static final Datatype SHORT = new Datatype(Primitive.SHORT);
  public static final Datatype INT = new Datatype(Primitive.INT);
  public static final Datatype LONG = new Datatype(Primitive.LONG);
  public static final Datatype FLOAT = new Datatype(Primitive.FLOAT);
  public static final Datatype DOUBLE = new Datatype(Primitive.DOUBLE);

  /** An IEEE number of 16 bits, in a {@code short} as {@link Float#floatToFloat16} returns it. */
  public static final Datatype FLOAT16 = new Datatype(NativeType.FLOAT16);

  /** The upper 16 bits of a {@code float}, in a {@code short}. */
  public static final Datatype BFLOAT16 = new Datatype(NativeType.BFLOAT16);

  public static final Datatype PACKED = new Datatype(CompoundType.PACKED);
  public static final Datatype FLOAT_COMPLEX = new Datatype(CompoundType.FLOAT_COMPLEX);
  public static final Datatype DOUBLE_COMPLEX = new Datatype(CompoundType.DOUBLE_COMPLEX);
  public static final Datatype INT2 = new Datatype(CompoundType.INT2);
  public static final Datatype SHORT_INT = new Datatype(CompoundType.SHORT_INT);
  public static final Datatype LONG_INT = new Datatype(CompoundType.LONG_INT);
  public static final Datatype FLOAT_INT = new Datatype(CompoundType.FLOAT_INT);
  public static final Datatype DOUBLE_INT = new Datatype(CompoundType.DOUBLE_INT);
  public static final Datatype DATATYPE_NULL = new Datatype(null);

  // The accessors of the pair types.
  public static final Int2 int2 = new Int2();
  public static final ShortInt shortInt = new ShortInt();
  public static final LongInt longInt = new LongInt();
  public static final FloatInt floatInt = new FloatInt();
  public static final DoubleInt doubleInt = new DoubleInt();

  public static final Op MAX = new Op(PredefinedOp.MAX);
  public static final Op MIN = new Op(PredefinedOp.MIN);
  public static final Op SUM = new Op(PredefinedOp.SUM);
  public static final Op PROD = new Op(PredefinedOp.PROD);
  public static final Op LAND = new Op(PredefinedOp.LAND);
  public static final Op LOR = new Op(PredefinedOp.LOR);
  public static final Op LXOR = new Op(PredefinedOp.LXOR);
  public static final Op BAND = new Op(PredefinedOp.BAND);
  public static final Op BOR = new Op(PredefinedOp.BOR);
  public static final Op BXOR = new Op(PredefinedOp.BXOR);
  public static final Op MINLOC = new Op(PredefinedOp.MINLOC);
  public static final Op MAXLOC = new Op(PredefinedOp.MAXLOC);
  public static final Op REPLACE = new Op(PredefinedOp.REPLACE);
  public static final Op NO_OP = new Op(PredefinedOp.NO_OP);

  /** The error handler that prints the error and ends the job. */
  public static final Errhandler ERRORS_ARE_FATAL = Errhandler.FATAL;

  /** The same as {@link #ERRORS_ARE_FATAL}, since a job always ends as a whole. */
  public static final Errhandler ERRORS_ABORT = Errhandler.FATAL;

  /** The default error handler, under which a call that fails throws {@link MPIException}. */
  public static final Errhandler ERRORS_RETURN = Errhandler.RETURN;

  /** A read-only info that says how this rank was started. */
  public static final Info INFO_ENV = Info.environment();

  /** The info to pass when there are no hints. */
  public static final Info INFO_NULL = Info.none();

  // The version of the MPI standard.
  public static final int VERSION = 4;
  public static final int SUBVERSION = 1;

  /** The value that the root passes as {@code root} in a collective on an intercommunicator. */
  public static final int ROOT = SpecialRanks.ROOT;

  // Results of comparing groups and communicators.
  public static final int IDENT = 0;
  public static final int CONGRUENT = 1;
  public static final int SIMILAR = 2;
  public static final int UNEQUAL = 3;

  // Topologies.
  public static final int CART = 1;
  public static final int GRAPH = 2;
  public static final int DIST_GRAPH = 3;

  // Keys of predefined attributes.
  public static final int KEYVAL_INVALID = -1;
  public static final int TAG_UB = 0;
  public static final int HOST = 1;
  public static final int IO = 2;
  public static final int WTIME_IS_GLOBAL = 3;
  public static final int APPNUM = 4;
  public static final int LASTUSEDCODE = 5;
  public static final int UNIVERSE_SIZE = 6;
  public static final int WIN_BASE = 7;
  public static final int WIN_SIZE = 8;
  public static final int WIN_DISP_UNIT = 9;

  /** The buffer for {@link #attachBuffer} that has room for any message. */
  public static final byte[] BUFFER_AUTOMATIC = {};

  // Sizes and limits.
  public static final int BSEND_OVERHEAD = BufferedSends.OVERHEAD;
  public static final int MAX_OBJECT_NAME = 64;
  public static final int MAX_PORT_NAME = 1024;
  public static final int MAX_DATAREP_STRING = 128;
  public static final int MAX_INFO_KEY = 36;
  public static final int MAX_INFO_VAL = 256;

  // Orders and distributions of arrays.
  public static final int ORDER_C = 0;
  public static final int ORDER_FORTRAN = 1;
  public static final int DISTRIBUTE_BLOCK = 0;
  public static final int DISTRIBUTE_CYCLIC = 1;
  public static final int DISTRIBUTE_NONE = 2;
  public static final int DISTRIBUTE_DFLT_DARG = -1;

  // Files.
  public static final int MODE_CREATE = AccessMode.CREATE;
  public static final int MODE_RDONLY = AccessMode.RDONLY;
  public static final int MODE_WRONLY = AccessMode.WRONLY;
  public static final int MODE_RDWR = AccessMode.RDWR;
  public static final int MODE_DELETE_ON_CLOSE = AccessMode.DELETE_ON_CLOSE;
  public static final int MODE_UNIQUE_OPEN = AccessMode.UNIQUE_OPEN;
  public static final int MODE_EXCL = AccessMode.EXCL;
  public static final int MODE_APPEND = AccessMode.APPEND;
  public static final int MODE_SEQUENTIAL = AccessMode.SEQUENTIAL;
  public static final int DISPLACEMENT_CURRENT = OpenFile.DISPLACEMENT_CURRENT;
  public static final int SEEK_SET = 600;
  public static final int SEEK_CUR = 602;
  public static final int SEEK_END = 604;

  // Assertions and locks of windows.
  public static final int MODE_NOCHECK = 1;
  public static final int MODE_NOPRECEDE = 2;
  public static final int MODE_NOPUT = 4;
  public static final int MODE_NOSTORE = 8;
  public static final int MODE_NOSUCCEED = 16;
  public static final int LOCK_EXCLUSIVE = 1;
  public static final int LOCK_SHARED = 2;

  // Error classes.
  public static final int SUCCESS = 0;
  public static final int ERR_BUFFER = 1;
  public static final int ERR_COUNT = 2;
  public static final int ERR_TYPE = 3;
  public static final int ERR_TAG = 4;
  public static final int ERR_COMM = 5;
  public static final int ERR_RANK = 6;
  public static final int ERR_REQUEST = 7;
  public static final int ERR_ROOT = 8;
  public static final int ERR_GROUP = 9;
  public static final int ERR_OP = 10;
  public static final int ERR_TOPOLOGY = 11;
  public static final int ERR_DIMS = 12;
  public static final int ERR_ARG = 13;
  public static final int ERR_UNKNOWN = 14;
  public static final int ERR_TRUNCATE = 15;
  public static final int ERR_OTHER = 16;
  public static final int ERR_INTERN = 17;
  public static final int ERR_IN_STATUS = 18;
  public static final int ERR_PENDING = 19;
  public static final int ERR_ACCESS = 20;
  public static final int ERR_AMODE = 21;
  public static final int ERR_ASSERT = 22;
  public static final int ERR_BAD_FILE = 23;
  public static final int ERR_BASE = 24;
  public static final int ERR_CONVERSION = 25;
  public static final int ERR_DISP = 26;
  public static final int ERR_DUP_DATAREP = 27;
  public static final int ERR_FILE_EXISTS = 28;
  public static final int ERR_FILE_IN_USE = 29;
  public static final int ERR_FILE = 30;
  public static final int ERR_INFO_KEY = 31;
  public static final int ERR_INFO_NOKEY = 32;
  public static final int ERR_INFO_VALUE = 33;
  public static final int ERR_INFO = 34;
  public static final int ERR_IO = 35;
  public static final int ERR_KEYVAL = 36;
  public static final int ERR_LOCKTYPE = 37;
  public static final int ERR_NAME = 38;
  public static final int ERR_NO_MEM = 39;
  public static final int ERR_NOT_SAME = 40;
  public static final int ERR_NO_SPACE = 41;
  public static final int ERR_NO_SUCH_FILE = 42;
  public static final int ERR_PORT = 43;
  public static final int ERR_QUOTA = 44;
  public static final int ERR_READ_ONLY = 45;
  public static final int ERR_RMA_CONFLICT = 46;
  public static final int ERR_RMA_SYNC = 47;
  public static final int ERR_SERVICE = 48;
  public static final int ERR_SIZE = 49;
  public static final int ERR_SPAWN = 50;
  public static final int ERR_UNSUPPORTED_DATAREP = 51;
  public static final int ERR_UNSUPPORTED_OPERATION = 52;
  public static final int ERR_WIN = 53;
  public static final int ERR_RMA_RANGE = 68;
  public static final int ERR_RMA_ATTACH = 69;
  public static final int ERR_RMA_FLAVOR = 70;
  public static final int ERR_RMA_SHARED = 71;
  public static final int ERR_PROC_ABORTED = 74;
  public static final int ERR_VALUE_TOO_LARGE = 79;
  public static final int ERR_SESSION = 78;
  public static final int ERR_ERRHANDLER = 80;
  public static final int ERR_LASTCODE = 92;
  public static final int ERR_SYSRESOURCE = -2;

  private static final long EPOCH = System.nanoTime();

  /** Does nothing. All members are static, but Open MPI's binding has this constructor too. */
  public MPI() {}

  /**
   * Starts MPI, connects this rank to the others of its job, and returns {@code args}. A program
   * that was started with no launcher becomes rank 0 of 1.
   */
  public static String[] Init(String[] args) {
    try {
      ThisRank.WORLD_MODEL.init(THREAD_SINGLE);
      return args;
    } catch (CallException e) {
      throw new MPIException(e);
    }
  }

  /**
   * Works like {@link #Init}, and returns the level of thread support. That is always the level
   * required.
   */
  public static int InitThread(String[] args, int required) {
    try {
      if (required < THREAD_SINGLE || required > THREAD_MULTIPLE) {
        throw new CallException(
            ErrorClass.ARG, "required is " + required + ", which is no MPI.THREAD_ level");
      }
      ThisRank.WORLD_MODEL.init(required);
      return ThisRank.WORLD_MODEL.threadLevel();
    } catch (CallException e) {
      throw new MPIException(e);
    }
  }

  /** Returns the level of thread support that MPI was started with. */
  public static int queryThread() {
    try {
      return ThisRank.WORLD_MODEL.threadLevel();
    } catch (CallException e) {
      throw new MPIException(e);
    }
  }

  /** Returns whether this thread is the one that started MPI. */
  public static boolean isThreadMain() {
    try {
      ThisRank.core();
      return ThisRank.WORLD_MODEL.isMainThread();
    } catch (CallException e) {
      throw new MPIException(e);
    }
  }

  /** Waits for all other ranks to call it too, and leaves the job. */
  public static void Finalize() {
    try {
      ThisRank.WORLD_MODEL.finish();
    } catch (CallException e) {
      throw new MPIException(e);
    }
  }

  /** Returns whether MPI has been started. It stays true after {@link #Finalize}. */
  public static boolean isInitialized() {
    return ThisRank.WORLD_MODEL.isInitialized();
  }

  /** Returns whether {@link #Finalize} has returned. */
  public static boolean isFinalized() {
    return ThisRank.WORLD_MODEL.isFinalized();
  }

  /** Returns the seconds since some moment in this process's past. The value never decreases. */
  public static double wtime() {
    return (System.nanoTime() - EPOCH) / 1e9;
  }

  /** Returns the resolution of {@link #wtime}, in seconds. */
  public static double wtick() {
    return 1e-9;
  }

  /** Returns the version of the MPI standard that the library follows. */
  public static Version getVersion() {
    return new Version(VERSION, SUBVERSION);
  }

  /** Returns the library's name and version. */
  public static String getLibVersion() {
    return "Muster " + Release.version() + ", MPI " + getVersion();
  }

  /** Does nothing. It exists so that profilers can intercept it. */
  public static void pControl(int level, @Nullable Object obj) {}

  /** Returns the name of this rank's host. */
  public static String getProcessorName() {
    try {
      return ThisRank.core().processorName();
    } catch (CallException e) {
      throw new MPIException(e);
    }
  }

  /** Says for each type of hardware, such as a NUMA node, whether this rank is confined to one. */
  public static Info getHwResourceInfo() {
    return Info.of(CpuPlacement.ofThisProcess().info());
  }

  /**
   * Gives buffered sends as much room as the array has bytes. Each message that has not been sent
   * yet takes its length plus {@link #BSEND_OVERHEAD}.
   */
  public static void attachBuffer(byte[] buffer) {
    Errors.run(() -> SendBuffers.attach(ThisRank.core().bufferedSends(), buffer));
  }

  /** Waits until every buffered message has been sent, and returns the attached array, or null. */
  public static byte @Nullable [] detachBuffer() {
    return Errors.<byte @Nullable []>get(() -> SendBuffers.detach(ThisRank.core().bufferedSends()));
  }

  /**
   * Waits until the messages that are in the attached buffer have been sent, and leaves it
   * attached.
   */
  public static void flushBuffer() {
    iFlushBuffer().waitFor();
  }

  /** Starts a {@link #flushBuffer}. */
  public static Request iFlushBuffer() {
    return Errors.get(
        () -> new Request(ThisRank.core().bufferedSends().startFlush(), Errhandler.RETURN));
  }

  /** Allocates a direct buffer in the host's byte order. */
  public static ByteBuffer newByteBuffer(int capacity) {
    return allocate(capacity, Byte.BYTES);
  }

  /** Allocates a direct buffer in the host's byte order. */
  public static CharBuffer newCharBuffer(int capacity) {
    return allocate(capacity, Character.BYTES).asCharBuffer();
  }

  /** Allocates a direct buffer in the host's byte order. */
  public static ShortBuffer newShortBuffer(int capacity) {
    return allocate(capacity, Short.BYTES).asShortBuffer();
  }

  /** Allocates a direct buffer in the host's byte order. */
  public static IntBuffer newIntBuffer(int capacity) {
    return allocate(capacity, Integer.BYTES).asIntBuffer();
  }

  /** Allocates a direct buffer in the host's byte order. */
  public static LongBuffer newLongBuffer(int capacity) {
    return allocate(capacity, Long.BYTES).asLongBuffer();
  }

  /** Allocates a direct buffer in the host's byte order. */
  public static FloatBuffer newFloatBuffer(int capacity) {
    return allocate(capacity, Float.BYTES).asFloatBuffer();
  }

  /** Allocates a direct buffer in the host's byte order. */
  public static DoubleBuffer newDoubleBuffer(int capacity) {
    return allocate(capacity, Double.BYTES).asDoubleBuffer();
  }

  /** Returns a view of the buffer from {@code offset} to its capacity, with the same byte order. */
  public static ByteBuffer slice(ByteBuffer buf, int offset) {
    return Slices.from(buf, offset, Byte.BYTES, ByteBuffer::order, bytes -> bytes)
        .order(buf.order());
  }

  /** Returns a view of the array from {@code offset} on. */
  public static ByteBuffer slice(byte[] buf, int offset) {
    return slice(
        ByteBuffer.wrap(Errors.nonNull("buf", buf)).order(ByteOrder.nativeOrder()), offset);
  }

  /** Returns a view of the buffer from {@code offset} to its capacity. */
  public static CharBuffer slice(CharBuffer buf, int offset) {
    return Slices.from(buf, offset, Character.BYTES, CharBuffer::order, ByteBuffer::asCharBuffer);
  }

  /** Returns a view of the array from {@code offset} on. */
  public static CharBuffer slice(char[] buf, int offset) {
    return slice(CharBuffer.wrap(Errors.nonNull("buf", buf)), offset);
  }

  /** Returns a view of the buffer from {@code offset} to its capacity. */
  public static ShortBuffer slice(ShortBuffer buf, int offset) {
    return Slices.from(buf, offset, Short.BYTES, ShortBuffer::order, ByteBuffer::asShortBuffer);
  }

  /** Returns a view of the array from {@code offset} on. */
  public static ShortBuffer slice(short[] buf, int offset) {
    return slice(ShortBuffer.wrap(Errors.nonNull("buf", buf)), offset);
  }

  /** Returns a view of the buffer from {@code offset} to its capacity. */
  public static IntBuffer slice(IntBuffer buf, int offset) {
    return Slices.from(buf, offset, Integer.BYTES, IntBuffer::order, ByteBuffer::asIntBuffer);
  }

  /** Returns a view of the array from {@code offset} on. */
  public static IntBuffer slice(int[] buf, int offset) {
    return slice(IntBuffer.wrap(Errors.nonNull("buf", buf)), offset);
  }

  /** Returns a view of the buffer from {@code offset} to its capacity. */
  public static LongBuffer slice(LongBuffer buf, int offset) {
    return Slices.from(buf, offset, Long.BYTES, LongBuffer::order, ByteBuffer::asLongBuffer);
  }

  /** Returns a view of the array from {@code offset} on. */
  public static LongBuffer slice(long[] buf, int offset) {
    return slice(LongBuffer.wrap(Errors.nonNull("buf", buf)), offset);
  }

  /** Returns a view of the buffer from {@code offset} to its capacity. */
  public static FloatBuffer slice(FloatBuffer buf, int offset) {
    return Slices.from(buf, offset, Float.BYTES, FloatBuffer::order, ByteBuffer::asFloatBuffer);
  }

  /** Returns a view of the array from {@code offset} on. */
  public static FloatBuffer slice(float[] buf, int offset) {
    return slice(FloatBuffer.wrap(Errors.nonNull("buf", buf)), offset);
  }

  /** Returns a view of the buffer from {@code offset} to its capacity. */
  public static DoubleBuffer slice(DoubleBuffer buf, int offset) {
    return Slices.from(buf, offset, Double.BYTES, DoubleBuffer::order, ByteBuffer::asDoubleBuffer);
  }

  /** Returns a view of the array from {@code offset} on. */
  public static DoubleBuffer slice(double[] buf, int offset) {
    return slice(DoubleBuffer.wrap(Errors.nonNull("buf", buf)), offset);
  }

  private static ByteBuffer allocate(int capacity, int elementBytes) {
    int bytes = Indices.bytes(capacity, elementBytes);
    return ByteBuffer.allocateDirect(bytes).order(ByteOrder.nativeOrder());
  }
}
