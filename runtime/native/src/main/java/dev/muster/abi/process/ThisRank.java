package dev.muster.abi.process;

import dev.muster.rank.Rank;
import dev.muster.rank.WarmUp;
import dev.muster.session.WorldModel;

/** The rank that this process is. */
public final class ThisRank {
  private static final NativeBinding BINDING = new NativeBinding();

  public static final WorldModel WORLD_MODEL = new WorldModel(BINDING);

  private ThisRank() {}

  /** Prepares for MPI_Init. The thread that creates the JVM calls it, with all signals blocked. */
  public static void prepare(WarmUp.CallsFactory commonCalls) {
    BINDING.prepare(commonCalls);
  }

  /** Finishes a rank that sessions have left running. */
  public static void exit() {
    BINDING.runExitAction();
  }

  /** Returns the core's object for the rank. It fails before MPI_Init and after MPI_Finalize. */
  public static Rank core() {
    return WORLD_MODEL.rank();
  }

  /** Fails before MPI_Init and after MPI_Finalize. */
  public static void checkActive() {
    WORLD_MODEL.checkActive();
  }
}
