package dev.muster.pointtopoint;

import dev.muster.datatype.Type;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.memory.Memory;

/**
 * The buffer of a partitioned send or receive.
 *
 * @param memory all partitions, as packed bytes
 * @param count the elements in each partition
 */
record PartitionedBuffer(Memory memory, int partitions, long count, Type type) {
  /** Checks the number and the size of the partitions, and returns the elements in all of them. */
  static long elements(int partitions, long count) {
    if (partitions < 0 || (partitions == 0 && count > 0)) {
      throw new CallException(ErrorClass.ARG, "partitions must be positive, not " + partitions);
    }
    if (count < 0) {
      throw new CallException(ErrorClass.COUNT, "count " + count + " is negative");
    }
    if (count > Long.MAX_VALUE / Math.max(1, partitions)) {
      throw new CallException(
          ErrorClass.COUNT, partitions + " partitions of " + count + " elements are too many");
    }
    return partitions * count;
  }

  long partitionBytes() {
    return count * type.bytes();
  }

  long bytes() {
    return partitions * partitionBytes();
  }

  /** The class of the error is MPICH's. */
  void check(int partition) {
    if (partition < 0 || partition >= partitions) {
      throw new CallException(
          ErrorClass.OTHER,
          "partition %d is out of range: the request has partitions 0 to %d"
              .formatted(partition, partitions - 1));
    }
  }
}
