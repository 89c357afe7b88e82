package dev.muster.fabric.tcp.connect;

import io.netty.channel.IoEventLoop;
import io.netty.channel.SingleThreadIoEventLoop;
import io.netty.channel.nio.NioIoHandler;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.netty.util.internal.logging.InternalLoggerFactory;

/** Starts the one Netty event loop of a rank's tcp fabric. */
public final class BackgroundEventLoop {
  static {
    // In mpi.jar these are relocated with Netty, so a user's own Netty sees none of them. They keep
    // it from starting the user's logging library, and from loading JMX and JFR, which cost memory.
    InternalLoggerFactory.setDefaultFactory(LazyNettyLogger.FACTORY);
    System.getProperties().putIfAbsent("io.netty.ignoreMaxDirectMemorySize", "true");
    System.getProperties().putIfAbsent("io.netty.jfr.enabled", "false");
  }

  private BackgroundEventLoop() {}

  public static IoEventLoop start() {
    return new SingleThreadIoEventLoop(
        null, new DefaultThreadFactory("muster-tcp", true), NioIoHandler.newFactory());
  }
}
