package dev.muster.cli.submit;

import dev.muster.cli.cluster.KubectlProcess;
import dev.muster.launcher.pod.SubmitGate.Marker;
import dev.muster.launcher.pod.Visit;
import dev.muster.launcher.pod.Visit.Subcommand;
import java.io.EOFException;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** Stays at a launcher's gate: shows it that this command lives, sets marks and reads them. */
final class GateConnection implements AutoCloseable {
  private static final int HEARTBEAT_MILLIS = 200;
  private static final int RETRY_MILLIS = 2_000;

  private final GatedContainer launcher;
  private final AtomicInteger wanted = new AtomicInteger(Visit.bit(Marker.SEEN));
  private volatile int marks;
  private volatile KubectlProcess visit;
  private volatile boolean closed;
  private volatile boolean connected;

  private GateConnection(GatedContainer launcher) {
    this.launcher = launcher;
    visit = launcher.exec(Subcommand.ATTEND);
  }

  /** Only the first contact must succeed. Later ones are tried until this is closed. */
  static GateConnection open(GatedContainer launcher) throws IOException {
    GateConnection attendance = new GateConnection(launcher);
    try {
      attendance.heartbeat();
    } catch (IOException e) {
      attendance.close();
      throw e;
    }
    Thread.ofPlatform().daemon().start(attendance::keepConnected);
    return attendance;
  }

  /** Sets marks at the gate of a visit, and returns all that are set there. */
  static int exchange(KubectlProcess visit, int marks) throws IOException {
    visit.write(new byte[] {(byte) marks}, 1);
    int answer = visit.stdout().read();
    if (answer < 0) {
      throw visit.explain(new EOFException("the container has ended"));
    }
    return answer;
  }

  /** The marks are set soon after, all in one exchange. */
  void set(Marker... more) {
    int bits = Stream.of(more).mapToInt(Visit::bit).sum();
    wanted.updateAndGet(others -> others | bits);
  }

  boolean has(Marker mark) {
    return (marks & Visit.bit(mark)) != 0;
  }

  boolean isConnected() {
    return connected;
  }

  private void heartbeat() throws IOException {
    marks = exchange(visit, wanted.get());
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
          visit.close();
          Thread.sleep(RETRY_MILLIS);
          if (!closed) {
            visit = launcher.exec(Subcommand.ATTEND);
          }
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      visit.close();
    }
  }

  @Override
  public void close() {
    closed = true;
    visit.close();
  }
}
