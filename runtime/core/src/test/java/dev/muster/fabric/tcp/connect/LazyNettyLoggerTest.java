package dev.muster.fabric.tcp.connect;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.util.internal.logging.InternalLogger;
import io.netty.util.internal.logging.InternalLoggerFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.junit.jupiter.api.Test;

class LazyNettyLoggerTest {
  @Test
  void warningsReachTheJdksLoggingAndDebuggingDoesNot() {
    List<String> messages = new ArrayList<>();
    Logger jdk = Logger.getLogger(getClass().getName());
    jdk.setLevel(Level.ALL);
    jdk.setFilter(record -> !messages.add(record.getMessage()));
    InternalLoggerFactory.setDefaultFactory(LazyNettyLogger.FACTORY);

    InternalLogger netty = InternalLoggerFactory.getInstance(jdk.getName());
    netty.debug("a {}", 1);
    netty.warn("b {}", 2);

    assertThat(messages).containsExactly("b 2");
  }
}
