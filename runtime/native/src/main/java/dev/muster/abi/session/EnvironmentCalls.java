package dev.muster.abi.session;

import static dev.muster.abi.constant.Constants.MPI_MAX_LIBRARY_VERSION_STRING;
import static dev.muster.abi.constant.Constants.MPI_MAX_PROCESSOR_NAME;
import static dev.muster.abi.constant.Constants.MPI_SUBVERSION;
import static dev.muster.abi.constant.Constants.MPI_THREAD_MULTIPLE;
import static dev.muster.abi.constant.Constants.MPI_THREAD_SINGLE;
import static dev.muster.abi.constant.Constants.MPI_VERSION;
import static dev.muster.abi.process.ThisRank.WORLD_MODEL;

import dev.muster.abi.argument.Buffers;
import dev.muster.abi.argument.IntegerPointer;
import dev.muster.abi.argument.StringPointer;
import dev.muster.abi.communicator.Comm;
import dev.muster.abi.info.Info;
import dev.muster.abi.process.Downcalls;
import dev.muster.abi.process.ThisRank;
import dev.muster.info.AllocationHints;
import dev.muster.session.WorldModel;
import dev.muster.settings.Release;
import dev.muster.topology.CpuPlacement;

/** The calls that start and end MPI, query the environment and allocate memory. */
public final class EnvironmentCalls {
  private EnvironmentCalls() {}

  public static void init() {
    WORLD_MODEL.init(WorldModel.THREAD_SINGLE);
  }

  /** The ABI numbers the levels of thread support as the core does. */
  public static int initThread(int required) {
    WORLD_MODEL.init(Math.clamp(required, MPI_THREAD_SINGLE, MPI_THREAD_MULTIPLE));
    return WORLD_MODEL.threadLevel();
  }

  public static void finish() {
    WORLD_MODEL.checkWorld();
    // The standard has these go first, so that their callbacks can still call MPI.
    Comm.SELF.deleteAttributes();
    Comm.WORLD.deleteAttributes();
    WORLD_MODEL.finish();
    Comm.closePredefined();
  }

  public static boolean initialized() {
    return WORLD_MODEL.isInitialized();
  }

  public static boolean finalized() {
    return WORLD_MODEL.isFinalized();
  }

  public static int queryThread() {
    return WORLD_MODEL.threadLevel();
  }

  public static boolean isThreadMain() {
    return WORLD_MODEL.isMainThread();
  }

  public static void abort(int code) {
    WORLD_MODEL.abort(code);
  }

  public static void getVersion(IntegerPointer version, IntegerPointer subversion) {
    version.set(MPI_VERSION);
    subversion.set(MPI_SUBVERSION);
  }

  public static int getLibraryVersion(StringPointer version) {
    return version.write(
        "Muster " + Release.version() + ", MPI " + MPI_VERSION + "." + MPI_SUBVERSION,
        MPI_MAX_LIBRARY_VERSION_STRING);
  }

  public static int getProcessorName(StringPointer name) {
    return name.write(ThisRank.core().processorName(), MPI_MAX_PROCESSOR_NAME);
  }

  public static Info getHwResourceInfo() {
    return Info.of(CpuPlacement.ofThisProcess().info());
  }

  public static long allocMem(long size, Info info) {
    return Downcalls.allocate(size, AllocationHints.alignment(info.hints()));
  }

  public static void freeMem(long base) {
    Downcalls.free(base);
  }

  public static long getAddress(long location) {
    return Buffers.start(location);
  }
}
