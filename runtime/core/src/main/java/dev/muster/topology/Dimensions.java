package dev.muster.topology;

import dev.muster.check.Arguments;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Chooses the shape of a grid, as {@code MPI_Dims_create} does. */
public final class Dimensions {
  private Dimensions() {}

  /** Replaces the zeros of {@code dims} by lengths that are as equal as possible, largest first. */
  public static void fill(int nodes, int @Nullable [] dims) {
    int[] shape = Arguments.array("dims", dims, 0);
    int rest = nodes;
    int free = 0;
    for (int dim : shape) {
      free += dim == 0 ? 1 : 0;
      rest = dim == 0 ? rest : dim < 0 || rest % dim != 0 ? 0 : rest / dim;
    }
    if (rest < 1 || (free == 0 && rest > 1)) {
      throw new CallException(
          ErrorClass.DIMS,
          "no grid of nnodes " + nodes + " has the dims " + Arrays.toString(shape));
    }
    int[] factors = BalancedFactors.of(rest, free);
    for (int i = 0, next = 0; i < shape.length; i++) {
      shape[i] = shape[i] == 0 ? factors[next++] : shape[i];
    }
  }
}
