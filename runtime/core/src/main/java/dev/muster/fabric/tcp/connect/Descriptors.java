package dev.muster.fabric.tcp.connect;

import java.nio.channels.NetworkChannel;

/** Finds the file descriptor of a channel, which the JDK shows only to native code. */
public final class Descriptors {
  private Descriptors() {}

  /** It needs libmuster, and returns -1 for a channel that is not the JDK's own. */
  public static native int of(NetworkChannel channel);
}
