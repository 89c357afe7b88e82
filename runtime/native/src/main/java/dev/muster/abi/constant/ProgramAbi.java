package dev.muster.abi.constant;

import static dev.muster.abi.constant.Constants.MPI_DISPLACEMENT_CURRENT;

/**
 * The ABI that the program was built for, and the special addresses that it passes. abi.c finds out
 * which ABI that is before the JVM starts.
 */
public final class ProgramAbi {
  /** Whether it is MPI 5's standard ABI, and not MPICH's. */
  public static final boolean IS_STANDARD = Boolean.getBoolean("muster.standardAbi");

  public static final long BUFFER_AUTOMATIC = IS_STANDARD ? 2 : -2;
  public static final long UNWEIGHTED = IS_STANDARD ? 10 : 2;

  /** The standard ABI's MPI_DUP_FN. In MPICH's ABI that is the address of a function. */
  public static final long STANDARD_DUP_FN = 1;

  /** The standard ABI's MPI_IN_PLACE. */
  public static final long STANDARD_IN_PLACE = 1;

  private static final long STANDARD_DISPLACEMENT_CURRENT = -1;

  private ProgramAbi() {}

  /** Translates the displacement of a file's view from the standard ABI. */
  public static long fromStandardDisplacement(long displacement) {
    if (displacement == STANDARD_DISPLACEMENT_CURRENT) {
      return MPI_DISPLACEMENT_CURRENT;
    }
    return displacement == MPI_DISPLACEMENT_CURRENT ? STANDARD_DISPLACEMENT_CURRENT : displacement;
  }
}
