package dev.muster.cli.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.muster.launcher.pod.PodExec;
import dev.muster.launcher.pod.Visit;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * A running kubectl process, which one thread talks to. Any thread may close it, which ends the
 * process.
 */
public final class KubectlProcess implements AutoCloseable {
  private static final int STDERR_BYTES = 16 << 10;

  private final Process process;
  private final CompletableFuture<String> stderr;
  private volatile Instant waitingSince = Instant.MAX;
  private volatile boolean silent;

  /** What kubectl, or the program that it ran in a pod, gave as the cause of its failure. */
  public static final class Failed extends IOException {
    private static final long serialVersionUID = 1;

    private final boolean inContainer;

    Failed(String message) {
      this(message, false);
    }

    Failed(String message, boolean inContainer) {
      super(message);
      this.inContainer = inContainer;
    }

    /** Whether the program in the pod ran and failed, which a new connection will not mend. */
    public boolean isInContainer() {
      return inContainer;
    }
  }

  private interface BlockingCall {
    int run() throws IOException;
  }

  KubectlProcess(Process process) {
    this.process = process;
    stderr = CompletableFuture.supplyAsync(this::readStderr, Thread.ofPlatform().daemon()::start);
  }

  /**
   * From now on, ends the process if a read or a write blocks for this long, as it does when a node
   * is lost.
   */
  public KubectlProcess limitSilence(Duration limit) {
    Thread.startVirtualThread(() -> watchSilence(limit));
    return this;
  }

  public void write(byte[] bytes, int count) throws IOException {
    try {
      waitFor(
          () -> {
            process.getOutputStream().write(bytes, 0, count);
            process.getOutputStream().flush();
            return count;
          });
    } catch (IOException e) {
      throw explain(e);
    }
  }

  public InputStream stdout() {
    return new FilterInputStream(process.getInputStream()) {
      @Override
      public int read() throws IOException {
        return waitFor(in::read);
      }

      @Override
      public int read(byte[] bytes, int offset, int length) throws IOException {
        return waitFor(() -> in.read(bytes, offset, length));
      }
    };
  }

  public void endInput() throws IOException {
    try {
      process.getOutputStream().close();
    } catch (IOException e) {
      throw explain(e);
    }
  }

  /** The first lines of its stderr, once it has ended. */
  public List<String> stderr() {
    return stderr.join().lines().toList();
  }

  /** Waits for the process to exit, and throws unless it succeeded. */
  public void awaitSuccess() throws IOException {
    if (waitFor(() -> process.onExit().join().exitValue()) != 0) {
      throw failure();
    }
  }

  /**
   * Returns the cause of a broken stream. That is usually kubectl's own failure, if it has exited.
   */
  public IOException explain(IOException broken) {
    process.onExit().completeOnTimeout(process, 5, TimeUnit.SECONDS).join();
    return process.isAlive() || process.exitValue() == 0 ? broken : failure();
  }

  private int waitFor(BlockingCall call) throws IOException {
    waitingSince = Instant.now();
    try {
      return call.run();
    } finally {
      waitingSince = Instant.MAX;
    }
  }

  private void watchSilence(Duration limit) {
    try {
      for (Duration pause = limit; !process.waitFor(pause); pause = Duration.ofSeconds(1)) {
        if (waitingSince.isBefore(Instant.now().minus(limit))) {
          silent = true;
          close();
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private Failed failure() {
    if (silent) {
      return new Failed("the pod does not answer");
    }
    // The runtime lacks the class or the subcommand, and so ends with the JVM's own error.
    if (stderr.join().contains("ClassNotFoundException: " + Visit.class.getName())
        || stderr.join().contains("No enum constant " + Visit.class.getName())) {
      return new Failed(
          "the job's runtime image is older than this command. Use the muster command of the operator's version, or upgrade the operator and submit the job anew",
          true);
    }
    String said =
        stderr().stream()
            .filter(line -> !line.matches("command terminated with exit code 3|Picked up .*"))
            .filter(line -> !line.matches("[EWI]\\d{4} .*")) // Its own log repeats its message.
            .collect(joining(" "));
    return new Failed(
        said.isBlank() ? "kubectl exited with code " + process.exitValue() : said,
        process.exitValue() == PodExec.FAILED);
  }

  private String readStderr() {
    try (InputStream in = process.getErrorStream()) {
      byte[] first = in.readNBytes(STDERR_BYTES);
      in.transferTo(OutputStream.nullOutputStream());
      return new String(first, UTF_8);
    } catch (IOException closed) {
      return "";
    }
  }

  @Override
  public void close() {
    // Process.destroy would wait for a thread that is blocked writing to it.
    process.toHandle().destroy();
  }
}
