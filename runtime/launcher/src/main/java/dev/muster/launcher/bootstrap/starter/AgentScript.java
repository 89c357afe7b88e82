package dev.muster.launcher.bootstrap.starter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.muster.launcher.distribution.Distribution;
import dev.muster.settings.Settings.PortRange;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The {@code sh} code that starts an agent on another host. It holds nothing of the user's job. */
public final class AgentScript {
  /** What the agent prints before its address and port. */
  public static final String LISTENING = "muster agent listening on ";

  /** The argument that tells an agent that the end of its stdin is not the end of mpiexec. */
  public static final String DETACHED = "detached";

  private AgentScript() {}

  /** The options of a JVM that runs the same Muster as this one, on this host. */
  public static List<String> javaOptions(Distribution distribution) {
    List<String> options = new ArrayList<>(distribution.localToolOptions());
    options.addAll(List.of("-cp", System.getProperty("java.class.path")));
    return options;
  }

  /**
   * Returns the script as one compound command, so that a shell which reads it from stdin reads no
   * further.
   */
  static String of(Distribution distribution, PortRange ports, Duration timeout, String... more) {
    List<String> words = new ArrayList<>(List.of(distribution.home(), distribution.java()));
    words.addAll(distribution.toolOptions());
    words.addAll(List.of("-cp", System.getProperty("java.class.path")));
    words.add("dev.muster.launcher.SshAgent");
    words.add(String.valueOf(ports.low()));
    words.add(String.valueOf(ports.high()));
    words.add(String.valueOf(timeout.toSeconds()));
    words.addAll(List.of(more));
    return "{ set -- "
        + words.stream().map(AgentScript::quote).collect(joining(" "))
        + body()
        + "}";
  }

  private static String quote(String word) {
    return "'" + word.replace("'", "'\\''") + "'";
  }

  private static String body() {
    try (InputStream in =
        Objects.requireNonNull(AgentScript.class.getResourceAsStream("start-agent.sh"))) {
      return "\n" + new String(in.readAllBytes(), UTF_8).replaceAll("(?m)^ *#.*\n", "");
    } catch (IOException unreadable) {
      throw new UncheckedIOException(unreadable);
    }
  }
}
