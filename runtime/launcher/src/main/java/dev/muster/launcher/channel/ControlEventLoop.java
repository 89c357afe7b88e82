package dev.muster.launcher.channel;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.netty.util.internal.logging.InternalLoggerFactory;
import io.netty.util.internal.logging.JdkLoggerFactory;

/** The one thread that runs a process's control connections. */
final class ControlEventLoop {
  static {
    // Netty warns when there is no /tmp, although Muster gives it nothing to unpack there.
    System.setProperty("io.netty.tmpdir", "/");
    // Both cost start-up time: a search of the network interfaces, and Flight Recorder's classes.
    System.setProperty("io.netty.machineId", "00:00:00:00:00:00");
    System.setProperty("io.netty.jfr.enabled", "false");
    // Netty would otherwise try whatever logging library shares the class path, which may complain.
    InternalLoggerFactory.setDefaultFactory(JdkLoggerFactory.INSTANCE);
  }

  private ControlEventLoop() {}

  static EventLoopGroup start() {
    return new MultiThreadIoEventLoopGroup(
        1, new DefaultThreadFactory("control", true), NioIoHandler.newFactory());
  }

  static void stop(EventLoopGroup loop) {
    loop.shutdownGracefully(0, 1, SECONDS).awaitUninterruptibly(2, SECONDS);
  }
}
