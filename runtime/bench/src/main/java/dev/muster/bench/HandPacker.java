package dev.muster.bench;

import java.nio.DoubleBuffer;
import mpi.MPI;

/**
 * What a program writes in place of a vector datatype: one loop for single values, two for blocks,
 * and a bulk copy for each block where that is faster. It packs into a buffer of the same kind.
 */
sealed interface HandPacker {
  int BULK = 8;

  Object unpacked();

  void pack();

  void unpack();

  enum Kind {
    DOUBLES("double[]", Double.BYTES),
    INTS("int[]", Integer.BYTES),
    DIRECT("direct", Double.BYTES);

    private final String label;
    final int bytes;

    Kind(String label, int bytes) {
      this.label = label;
      this.bytes = bytes;
    }

    HandPacker packer(int count, int length, int stride) {
      int span = count * stride;
      int size = count * length;
      return switch (this) {
        case DOUBLES -> new Doubles(new double[span], new double[size], count, length, stride);
        case INTS -> new Ints(new int[span], new int[size], count, length, stride);
        case DIRECT ->
            new Direct(MPI.newDoubleBuffer(span), MPI.newDoubleBuffer(size), count, length, stride);
      };
    }

    @Override
    public String toString() {
      return label;
    }
  }

  @SuppressWarnings("ArrayRecordComponent")
  record Doubles(double[] unpacked, double[] packed, int count, int length, int stride)
      implements HandPacker {
    @Override
    public void pack() {
      if (length == 1) {
        for (int i = 0; i < count; i++) packed[i] = unpacked[i * stride];
      } else if (length < BULK) {
        for (int i = 0; i < count; i++) {
          for (int j = 0; j < length; j++) packed[i * length + j] = unpacked[i * stride + j];
        }
      } else {
        for (int i = 0; i < count; i++)
          System.arraycopy(unpacked, i * stride, packed, i * length, length);
      }
    }

    @Override
    public void unpack() {
      if (length == 1) {
        for (int i = 0; i < count; i++) unpacked[i * stride] = packed[i];
      } else if (length < BULK) {
        for (int i = 0; i < count; i++) {
          for (int j = 0; j < length; j++) unpacked[i * stride + j] = packed[i * length + j];
        }
      } else {
        for (int i = 0; i < count; i++)
          System.arraycopy(packed, i * length, unpacked, i * stride, length);
      }
    }
  }

  @SuppressWarnings("ArrayRecordComponent")
  record Ints(int[] unpacked, int[] packed, int count, int length, int stride)
      implements HandPacker {
    @Override
    public void pack() {
      if (length == 1) {
        for (int i = 0; i < count; i++) packed[i] = unpacked[i * stride];
      } else if (length < BULK) {
        for (int i = 0; i < count; i++) {
          for (int j = 0; j < length; j++) packed[i * length + j] = unpacked[i * stride + j];
        }
      } else {
        for (int i = 0; i < count; i++)
          System.arraycopy(unpacked, i * stride, packed, i * length, length);
      }
    }

    @Override
    public void unpack() {
      if (length == 1) {
        for (int i = 0; i < count; i++) unpacked[i * stride] = packed[i];
      } else if (length < BULK) {
        for (int i = 0; i < count; i++) {
          for (int j = 0; j < length; j++) unpacked[i * stride + j] = packed[i * length + j];
        }
      } else {
        for (int i = 0; i < count; i++)
          System.arraycopy(packed, i * length, unpacked, i * stride, length);
      }
    }
  }

  record Direct(DoubleBuffer unpacked, DoubleBuffer packed, int count, int length, int stride)
      implements HandPacker {
    @Override
    public void pack() {
      if (length == 1) {
        for (int i = 0; i < count; i++) packed.put(i, unpacked.get(i * stride));
      } else if (length < BULK) {
        for (int i = 0; i < count; i++) {
          for (int j = 0; j < length; j++) packed.put(i * length + j, unpacked.get(i * stride + j));
        }
      } else {
        for (int i = 0; i < count; i++) packed.put(i * length, unpacked, i * stride, length);
      }
    }

    @Override
    public void unpack() {
      if (length == 1) {
        for (int i = 0; i < count; i++) unpacked.put(i * stride, packed.get(i));
      } else if (length < BULK) {
        for (int i = 0; i < count; i++) {
          for (int j = 0; j < length; j++) unpacked.put(i * stride + j, packed.get(i * length + j));
        }
      } else {
        for (int i = 0; i < count; i++) unpacked.put(i * stride, packed, i * length, length);
      }
    }
  }
}
