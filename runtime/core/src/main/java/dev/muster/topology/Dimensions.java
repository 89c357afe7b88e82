package dev.muster.topology;

import dev.muster.check.Arguments;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import java.util.Arrays;
import java.util.stream.IntStream;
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
    int[] factors = new int[free];
    factor(rest, rest, factors, 0);
    for (int i = 0, next = 0; i < shape.length; i++) {
      shape[i] = shape[i] == 0 ? factors[next++] : shape[i];
    }
  }

  /**
   * Writes a factorisation of {@code number} into {@code factors}, from index {@code from} on. No
   * factor exceeds {@code most}, and each is as small as it can be. Returns false if there is none.
   */
  private static boolean factor(int number, int most, int[] factors, int from) {
    if (number == 1 || from == factors.length) {
      Arrays.fill(factors, from, factors.length, 1);
      return number == 1;
    }
    for (int divisor : divisors(number)) {
      factors[from] = divisor;
      if (divisor <= most
          && Math.pow(divisor, factors.length - from) >= number
          && factor(number / divisor, divisor, factors, from + 1)) {
        return true;
      }
    }
    return false;
  }

  private static int[] divisors(int number) {
    return IntStream.rangeClosed(1, (int) Math.sqrt(number))
        .filter(low -> number % low == 0)
        .flatMap(low -> IntStream.of(low, number / low))
        .sorted()
        .toArray();
  }
}
