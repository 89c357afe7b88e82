package dev.muster.abi.extension;

import static dev.muster.abi.constant.Constants.MPIX_GPU_SUPPORT_CUDA;
import static dev.muster.abi.constant.Constants.MPIX_GPU_SUPPORT_HIP;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.muster.abi.argument.Buffers;
import dev.muster.abi.argument.Pointers;
import dev.muster.abi.info.Info;
import dev.muster.abi.info.InfoCalls;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import java.lang.foreign.MemorySegment;
import java.util.HexFormat;

/** The calls that MPICH has for GPUs, whose memory Muster does not take. */
@SuppressWarnings("DoNotCallSuggester") // the program calls what always fails
public final class GpuCalls {
  private GpuCalls() {}

  public static boolean gpuQuerySupport(int type) {
    if (type < MPIX_GPU_SUPPORT_CUDA || type > MPIX_GPU_SUPPORT_HIP) {
      throw new CallException(
          ErrorClass.ARG, "gpu_type " + type + " is none of the MPIX_GPU_SUPPORT_ constants");
    }
    return false;
  }

  /** Sets a key to bytes in hexadecimal. As in MPICH, a run of n zeros is written [n]. */
  @SuppressWarnings("restricted")
  public static void infoSetHex(Info info, String key, long value, int size) {
    if (size < 0) {
      throw new CallException(ErrorClass.ARG, "value_size " + size + " is negative");
    }
    long address = size == 0 ? 0 : Pointers.checked(Buffers.start(value), "value");
    byte[] bytes = MemorySegment.ofAddress(address).reinterpret(size).toArray(JAVA_BYTE);
    StringBuilder text = new StringBuilder();
    int next = 0;
    while (next < size) {
      int zeros = 0;
      while (next + zeros < size && bytes[next + zeros] == 0) {
        zeros++;
      }
      text.append(
          zeros > 1 ? "[" + zeros + "]" : HexFormat.of().withUpperCase().toHexDigits(bytes[next]));
      next += Math.max(1, zeros);
    }
    InfoCalls.infoSet(info, key, text.toString());
  }

  public static void enqueue() {
    throw MissingCalls.missing(
        "it has no GPU streams. Use the standard call, on the host's memory");
  }
}
