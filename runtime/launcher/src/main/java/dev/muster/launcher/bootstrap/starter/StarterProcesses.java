package dev.muster.launcher.bootstrap.starter;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.muster.launcher.tls.JobSecret;
import java.io.IOException;
import java.io.Reader;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** The programs, such as ssh and srun, that mpiexec runs to get its agents, and what they print. */
public final class StarterProcesses {
  /** A longer line loses its start, as the lines that matter may follow a login script's. */
  static final int LINE_CHARS = 4096;

  private static final Duration EXIT_WAIT = Duration.ofSeconds(1);

  private final JobSecret secret;
  private final boolean verbose;
  private final List<Process> started = new ArrayList<>();
  private volatile boolean inputsClosed;

  public StarterProcesses(JobSecret secret, boolean verbose) {
    this.secret = secret;
    this.verbose = verbose;
  }

  /**
   * Starts a program. A thread passes each line of its stdout and stderr to {@code lines}, and then
   * runs {@code end}.
   */
  synchronized Process start(ProcessBuilder program, Consumer<String> lines, Runnable end)
      throws IOException, InterruptedException {
    if (inputsClosed) {
      throw new InterruptedException();
    }
    trace(
        "Running "
            + String.join(
                " ",
                program.command().stream()
                    .map(word -> word.contains("\n") ? "..." : word)
                    .toList()));
    // An agent must not take the address of the user's own login for that of its host.
    program.environment().remove("SSH_CONNECTION");
    Process process = program.redirectErrorStream(true).start();
    started.add(process);
    Thread.ofPlatform()
        .name("starter")
        .daemon()
        .start(
            () -> {
              // A wrapper that gives its command a terminal echoes the secret that is written to
              // it.
              read(process.inputReader(UTF_8), line -> lines.accept(secret.redact(line)));
              end.run();
            });
    return process;
  }

  static void read(Reader output, Consumer<String> lines) {
    StringBuilder line = new StringBuilder();
    try (output) {
      for (int c = output.read(); c >= 0; c = output.read()) {
        if (c == '\n') {
          lines.accept(line.toString());
          line.setLength(0);
        } else if (line.append((char) c).length() > LINE_CHARS) {
          line.delete(0, LINE_CHARS / 2);
        }
      }
    } catch (IOException destroyed) {
      // A closed pipe counts as the end of the output.
    }
    if (!line.isEmpty()) {
      lines.accept(line.toString());
    }
  }

  static void write(Process child, String line) {
    try {
      child.getOutputStream().write((line + "\n").getBytes(UTF_8));
      child.getOutputStream().flush();
    } catch (IOException exited) {
      // Its output says why.
    }
  }

  /** Prints a line, unless the job is over. By then an agent only says that it has lost mpiexec. */
  void say(String line) {
    if (!inputsClosed) {
      System.err.println("mpiexec: " + line.replaceAll("\\p{Cc}", " "));
    }
  }

  /** Prints a line if the user has given {@code -v}. */
  public void trace(String line) {
    if (verbose) {
      say(line);
    }
  }

  /** Ends every child's stdin. An agent that has no job yet then exits. */
  public synchronized void closeInputs() {
    inputsClosed = true;
    for (Process child : started) {
      try {
        child.getOutputStream().close();
      } catch (IOException exited) {
        // The child has exited, and so has its agent.
      }
    }
  }

  /**
   * Gives the children a moment to exit. Then it sends SIGTERM, on which srun ends its step, and
   * then SIGKILL.
   */
  public synchronized void terminate() {
    try {
      awaitAll();
      for (Process child : started) {
        if (child.isAlive()) {
          child.descendants().forEach(ProcessHandle::destroy);
          child.toHandle().destroy();
        }
      }
      awaitAll();
      started.forEach(child -> child.toHandle().destroyForcibly());
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private void awaitAll() throws InterruptedException {
    long deadline = System.nanoTime() + EXIT_WAIT.toNanos();
    for (Process child : started) {
      child.waitFor(Duration.ofNanos(deadline - System.nanoTime()));
    }
  }
}
