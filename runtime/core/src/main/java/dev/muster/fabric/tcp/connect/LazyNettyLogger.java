package dev.muster.fabric.tcp.connect;

import io.netty.util.internal.logging.AbstractInternalLogger;
import io.netty.util.internal.logging.InternalLogger;
import io.netty.util.internal.logging.InternalLoggerFactory;
import io.netty.util.internal.logging.JdkLoggerFactory;

/**
 * Passes Netty's messages to the JDK's logging, apart from those for debugging. That logging takes
 * 20 ms to start, so it is not touched unless there is a message.
 */
final class LazyNettyLogger extends AbstractInternalLogger {
  private static final long serialVersionUID = 1;

  static final InternalLoggerFactory FACTORY =
      new InternalLoggerFactory() {
        @Override
        protected InternalLogger newInstance(String name) {
          return new LazyNettyLogger(name);
        }
      };

  private LazyNettyLogger(String name) {
    super(name);
  }

  private InternalLogger jdk() {
    return ((JdkLoggerFactory) JdkLoggerFactory.INSTANCE).newInstance(name());
  }

  @Override
  public boolean isTraceEnabled() {
    return false;
  }

  @Override
  public void trace(String message) {}

  @Override
  public void trace(String format, Object a) {}

  @Override
  public void trace(String format, Object a, Object b) {}

  @Override
  public void trace(String format, Object... arguments) {}

  @Override
  public void trace(String message, Throwable cause) {}

  @Override
  public boolean isDebugEnabled() {
    return false;
  }

  @Override
  public void debug(String message) {}

  @Override
  public void debug(String format, Object a) {}

  @Override
  public void debug(String format, Object a, Object b) {}

  @Override
  public void debug(String format, Object... arguments) {}

  @Override
  public void debug(String message, Throwable cause) {}

  @Override
  public boolean isInfoEnabled() {
    return true;
  }

  @Override
  public void info(String message) {
    jdk().info(message);
  }

  @Override
  public void info(String format, Object a) {
    jdk().info(format, a);
  }

  @Override
  public void info(String format, Object a, Object b) {
    jdk().info(format, a, b);
  }

  @Override
  public void info(String format, Object... arguments) {
    jdk().info(format, arguments);
  }

  @Override
  public void info(String message, Throwable cause) {
    jdk().info(message, cause);
  }

  @Override
  public boolean isWarnEnabled() {
    return true;
  }

  @Override
  public void warn(String message) {
    jdk().warn(message);
  }

  @Override
  public void warn(String format, Object a) {
    jdk().warn(format, a);
  }

  @Override
  public void warn(String format, Object a, Object b) {
    jdk().warn(format, a, b);
  }

  @Override
  public void warn(String format, Object... arguments) {
    jdk().warn(format, arguments);
  }

  @Override
  public void warn(String message, Throwable cause) {
    jdk().warn(message, cause);
  }

  @Override
  public boolean isErrorEnabled() {
    return true;
  }

  @Override
  public void error(String message) {
    jdk().error(message);
  }

  @Override
  public void error(String format, Object a) {
    jdk().error(format, a);
  }

  @Override
  public void error(String format, Object a, Object b) {
    jdk().error(format, a, b);
  }

  @Override
  public void error(String format, Object... arguments) {
    jdk().error(format, arguments);
  }

  @Override
  public void error(String message, Throwable cause) {
    jdk().error(message, cause);
  }
}
