package dev.muster.launcher.bootstrap.starter;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.launcher.hosts.HostEntry;
import dev.muster.settings.Setting;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Follows the start of one agent by reading its output. That mixes the lines of ssh or srun, of
 * banners and login scripts, of {@link AgentScript} and of the agent.
 */
final class AgentStartOutput {
  static final String IF_SLOW_REMEDY =
      "If it is only slow, raise " + Setting.CONNECT_TIMEOUT.variable() + ".";

  private static final Pattern LISTENING =
      Pattern.compile(AgentScript.LISTENING + "\\[?([\\w.:%-]+)]?:(\\d{1,5})$");

  /** This is enough for all that ssh prints about a changed host key. */
  private static final int LINES_KEPT = 32;

  static final int LINES_SHOWN = 3;
  private static final int CHARS_SHOWN = 300;

  private final HostEntry host;
  private final StartMethod method;
  private final StartContext context;
  private final List<String> lines = new ArrayList<>();
  private boolean inScript;
  private boolean ended;
  private @Nullable DiagnosedException missingInstallation;
  private @Nullable InetSocketAddress agent;

  AgentStartOutput(HostEntry host, StartMethod method, StartContext context) {
    this.host = host;
    this.method = method;
    this.context = context;
  }

  synchronized void addLine(String text) {
    String line = text.strip();
    Matcher listening = LISTENING.matcher(line);
    if (line.isEmpty()) {
      return;
    } else if (agent != null) {
      passOn(line);
    } else if (!inScript && line.endsWith("muster agent starting")) {
      inScript = true;
      lines.clear();
    } else if (inScript && line.endsWith("muster agent lacks its files")) {
      missingInstallation =
          notInstalled(
              "Muster is missing on %s: it is not installed in %s.",
              context.distribution().home(), "it");
    } else if (inScript && line.endsWith("muster agent lacks a JVM")) {
      missingInstallation =
          notInstalled(
              "Muster's JVM is missing on %s, which has no %s and no other Java 25 or later.",
              context.distribution().java(), "one");
    } else if (inScript && listening.find() && Integer.parseInt(listening.group(2)) <= 65_535) {
      agent = address(listening.group(1), Integer.parseInt(listening.group(2)));
    } else {
      context.processes().trace(host.name() + ": " + line);
      lines.add(line);
      if (lines.size() > LINES_KEPT) {
        lines.removeFirst();
      }
    }
    notifyAll();
  }

  /**
   * Shows a line of the running agent. One about a version mismatch is left out, because mpiexec's
   * own diagnosis says the same.
   */
  private void passOn(String line) {
    if (!line.contains(", and this is Muster ")) {
      context.processes().say(host.name() + ": " + line);
    }
  }

  synchronized void end() {
    ended = true;
    notifyAll();
  }

  synchronized boolean hasEnded() {
    return ended;
  }

  /** Whether there is nothing more to wait for. */
  synchronized boolean isSettled() {
    return ended || missingInstallation != null || agent != null;
  }

  synchronized List<String> lines() {
    return List.copyOf(lines);
  }

  /** Joins the last few lines into one, which is empty if there are none. */
  static String last(List<String> lines) {
    return String.join(
        " / ",
        lines.subList(Math.max(0, lines.size() - LINES_SHOWN), lines.size()).stream()
            .map(
                line -> line.length() > CHARS_SHOWN ? line.substring(0, CHARS_SHOWN) + "..." : line)
            .toList());
  }

  /**
   * Waits, and returns whether Muster's script runs on the host. If it does not, the caller
   * explains why.
   */
  synchronized boolean awaitScript(long deadline) throws InterruptedException {
    await(() -> inScript || ended, deadline);
    return inScript;
  }

  /** Waits for the agent, and returns the address on which it listens. */
  synchronized InetSocketAddress awaitAgent(long deadline) throws InterruptedException {
    await(this::isSettled, deadline);
    if (agent != null) {
      return new InetSocketAddress(agent.getHostString(), agent.getPort());
    }
    if (missingInstallation != null) {
      throw missingInstallation;
    }
    if (!ended) {
      throw timedOut("its JVM was not ready");
    }
    String said = lines.isEmpty() ? "it exited with no message" : last(lines);
    throw method.failed(
        host,
        said,
        said.contains("Cannot listen") ? "Widen " + Setting.PORT_RANGE.variable() + "." : "");
  }

  /** Returns the failure for a deadline that has passed. */
  synchronized DiagnosedException timedOut(String what) {
    String said = lines.isEmpty() ? "" : ". The last output was: " + last(lines);
    return method.failed(
        host, what + " in " + context.timeout().toSeconds() + " s" + said, IF_SLOW_REMEDY);
  }

  private void await(BooleanSupplier condition, long deadline) throws InterruptedException {
    while (!condition.getAsBoolean() && deadline - System.nanoTime() > 0) {
      NANOSECONDS.timedWait(this, deadline - System.nanoTime());
    }
  }

  /**
   * An agent that does not know which of its addresses mpiexec can reach listens on all. The host's
   * name is then used.
   */
  private InetSocketAddress address(String given, int port) {
    boolean all = given.equals("::") || given.equals("0.0.0.0");
    String name = host.addressWithoutUser();
    return InetSocketAddress.createUnresolved(all ? name : given, port);
  }

  private DiagnosedException notInstalled(String evidence, String path, String what) {
    return new DiagnosedException(
        "NotInstalled",
        evidence.formatted(host.name(), path),
        "Install " + what + " there, or on a file system that the hosts share.");
  }
}
