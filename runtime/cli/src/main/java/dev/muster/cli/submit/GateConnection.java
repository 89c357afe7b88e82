package dev.muster.cli.submit;

import dev.muster.cli.cluster.KubectlProcess;
import dev.muster.launcher.pod.PodExec;
import dev.muster.launcher.pod.PodExec.Subcommand;
import dev.muster.launcher.pod.SubmitGate.Marker;
import java.io.EOFException;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/**
 * A connection to the launcher's gate, which sets and reads its markers. A heartbeat shows the
 * launcher that this command is alive.
 */
final class GateConnection implements AutoCloseable {
  private static final int HEARTBEAT_MILLIS = 200;
  private static final int RETRY_MILLIS = 2_000;

  private final GatedContainer launcher;
  private final AtomicInteger wanted = new AtomicInteger(PodExec.bit(Marker.SEEN));
  private volatile int markers;
  private volatile KubectlProcess exec;
  private volatile boolean closed;
  private volatile boolean connected;

  private GateConnection(GatedContainer launcher) {
    this.launcher = launcher;
    exec = launcher.exec(Subcommand.MARKERS);
  }

  /** The first exchange must succeed. After that, it reconnects until it is closed. */
  static GateConnection open(GatedContainer launcher) throws IOException {
    GateConnection connection = new GateConnection(launcher);
    try {
      connection.heartbeat();
    } catch (IOException e) {
      connection.close();
      throw e;
    }
    Thread.ofPlatform().daemon().start(connection::keepConnected);
    return connection;
  }

  /** Sets markers through a running {@link PodExec}, and returns all that are set there. */
  static int exchange(KubectlProcess exec, int markers) throws IOException {
    exec.write(new byte[] {(byte) markers}, 1);
    int answer = exec.stdout().read();
    if (answer < 0) {
      throw exec.explain(new EOFException("the container has ended"));
    }
    return answer;
  }

  /** The next heartbeat sets the markers, all in one exchange. */
  void set(Marker... more) {
    int bits = Stream.of(more).mapToInt(PodExec::bit).sum();
    wanted.updateAndGet(others -> others | bits);
  }

  boolean has(Marker marker) {
    return (markers & PodExec.bit(marker)) != 0;
  }

  boolean isConnected() {
    return connected;
  }

  private void heartbeat() throws IOException {
    markers = exchange(exec, wanted.get());
    connected = true;
  }

  private void keepConnected() {
    try {
      while (!closed && !(has(Marker.STARTED) && has(Marker.RELEASED))) {
        try {
          Thread.sleep(HEARTBEAT_MILLIS);
          heartbeat();
        } catch (IOException broken) {
          connected = false;
          exec.close();
          Thread.sleep(RETRY_MILLIS);
          if (!closed) {
            exec = launcher.exec(Subcommand.MARKERS);
          }
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      exec.close();
    }
  }

  @Override
  public void close() {
    closed = true;
    exec.close();
  }
}
