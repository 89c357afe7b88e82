package dev.muster.launcher.agent.rank;

import java.io.ByteArrayOutputStream;

/** Holds back the unfinished line of a stream of bytes. */
public final class LineBuffer {
  private ByteArrayOutputStream partial = new ByteArrayOutputStream();

  /** Adds bytes, and takes out all the lines that are now whole. */
  public byte[] add(byte[] bytes) {
    int end = bytes.length;
    while (end > 0 && bytes[end - 1] != '\n') {
      end--;
    }
    partial.write(bytes, 0, end);
    byte[] lines = end == 0 ? new byte[0] : takePartial();
    partial.write(bytes, end, bytes.length - end);
    return lines;
  }

  int partialLength() {
    return partial.size();
  }

  byte[] takePartial() {
    byte[] bytes = partial.toByteArray();
    partial = new ByteArrayOutputStream();
    return bytes;
  }
}
