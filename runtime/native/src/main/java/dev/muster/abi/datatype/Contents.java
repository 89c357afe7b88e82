package dev.muster.abi.datatype;

import static dev.muster.abi.constant.Constants.MPI_COMBINER_NAMED;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The numbers that a datatype was made from, as MPI_Type_get_contents returns them. A constructor
 * adds them in the order of its parameters. One with large counts returns its counts and addresses
 * in an array of their own.
 */
final class Contents {
  static final Contents NAMED = new Contents(MPI_COMBINER_NAMED, false);

  final int combiner;
  final Numbers integers = new Numbers();
  final Numbers addresses = new Numbers();
  final Numbers largeCounts = new Numbers();

  private final boolean large;

  /** The arrays are the constructor's own, which nobody changes, so they are not copied. */
  static final class Numbers {
    private final List<long[]> arrays = new ArrayList<>(0);

    long length() {
      return arrays.stream().mapToLong(array -> array.length).sum();
    }

    long[] toArray() {
      return arrays.stream().flatMapToLong(Arrays::stream).toArray();
    }
  }

  Contents(int combiner, boolean large) {
    this.combiner = combiner;
    this.large = large;
  }

  /** Adds arguments that are an {@code int} in both forms of the constructor. */
  Contents integers(long... values) {
    integers.arrays.add(values);
    return this;
  }

  Contents counts(long... values) {
    (large ? largeCounts : integers).arrays.add(values);
    return this;
  }

  Contents addresses(long... values) {
    (large ? largeCounts : addresses).arrays.add(values);
    return this;
  }
}
