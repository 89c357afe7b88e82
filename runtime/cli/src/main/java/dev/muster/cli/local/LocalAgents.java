package dev.muster.cli.local;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.launcher.Agent;
import dev.muster.launcher.distribution.Distribution;
import dev.muster.launcher.os.UnlinkedFile;
import dev.muster.launcher.tls.JobSecret;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** The agents that stand in for worker pods. None outlives this process, however it ends. */
final class LocalAgents implements AutoCloseable {
  /**
   * Runs an agent until stdin ends. The kernel closes that pipe even if this process is killed. The
   * first line of stdin is the secret. The agent ignores a terminal's signals, because mpiexec
   * passes those on.
   */
  private static final String RUN_UNTIL_EOF =
      """
      trap '' INT HUP
      read -r muster_secret || exit
      echo "$muster_secret" | "$@" &
      trap '' TERM QUIT
      exec >&- 2>&-
      read -r muster_end
      kill $!
      wait
      """;

  private static final String LISTENING_PREFIX = "listening on ";
  private static final Duration START_TIMEOUT = Duration.ofMinutes(2);
  private static final Duration STOP_TIMEOUT = Duration.ofSeconds(10);

  /** Where an agent listens. */
  record Address(String host, int port) {}

  private final List<Process> shells = new CopyOnWriteArrayList<>();
  private final Distribution distribution;
  private final JobSecret secret;
  private final List<UnlinkedFile> variableFiles = new CopyOnWriteArrayList<>();

  LocalAgents(Distribution distribution, JobSecret secret) {
    this.distribution = distribution;
    this.secret = secret;
    Runtime.getRuntime().addShutdownHook(new Thread(this::close));
  }

  /** Starts the next worker's agent, in this process's directory. Its ranks get the variables. */
  void start(Map<String, String> variables) throws IOException {
    int index = shells.size();
    UnlinkedFile variablesFile = new UnlinkedFile();
    variableFiles.add(variablesFile);
    for (Map.Entry<String, String> variable : variables.entrySet()) {
      variablesFile.write(variable.getKey() + "=" + variable.getValue() + "\0");
    }
    List<String> command =
        new ArrayList<>(List.of("/bin/sh", "-c", RUN_UNTIL_EOF, "muster-worker"));
    command.add(distribution.java());
    command.addAll(distribution.localToolOptions());
    command.add("-D" + Agent.VARIABLES_FILE + "=" + variablesFile.path());
    command.addAll(
        List.of(
            "-cp", distribution.home() + "/lib/muster/muster-launcher.jar", Agent.class.getName()));
    command.addAll(List.of("--listen", addressOf(index) + ":0", "--secret-file", "/dev/stdin"));
    command.addAll(List.of("--shm-scope", String.valueOf(index)));
    Process shell = new ProcessBuilder(command).redirectError(Redirect.INHERIT).start();
    shells.add(shell);
    shell.getOutputStream().write((secret.reveal() + "\n").getBytes(UTF_8));
    shell.getOutputStream().flush();
  }

  /** Waits until every agent listens. */
  List<Address> awaitAddresses() throws InterruptedException {
    List<Address> addresses = new ArrayList<>();
    for (Process shell : shells) {
      // A Java agent in JAVA_TOOL_OPTIONS may print other lines first.
      FutureTask<String> announcement =
          new FutureTask<>(
              () ->
                  shell
                      .inputReader(UTF_8)
                      .lines()
                      .filter(line -> line.startsWith(LISTENING_PREFIX))
                      .findFirst()
                      .orElseThrow());
      Thread.ofPlatform().daemon().start(announcement);
      try {
        String line = announcement.get(START_TIMEOUT.toSeconds(), TimeUnit.SECONDS);
        addresses.add(
            new Address(
                addressOf(addresses.size()),
                Integer.parseInt(line.substring(line.lastIndexOf(':') + 1))));
      } catch (ExecutionException _) {
        throw failed(addresses.size(), "ended before it listened");
      } catch (TimeoutException _) {
        throw failed(addresses.size(), "did not listen within " + START_TIMEOUT.toSeconds() + " s");
      }
    }
    return addresses;
  }

  /**
   * Each worker has a loopback address of its own, by which a script can tell it from the others.
   */
  private static String addressOf(int worker) {
    return "127.0.0." + (worker + 2);
  }

  private static DiagnosedException failed(int worker, String what) {
    return new DiagnosedException(
        "AgentLost", "the agent of worker " + worker + " " + what + ".", "");
  }

  /** Ends the agents, and waits for them. */
  @Override
  public synchronized void close() {
    try {
      for (Process shell : shells) {
        shell.getOutputStream().close();
      }
      for (Process shell : shells) {
        if (!shell.waitFor(STOP_TIMEOUT)) {
          shell.children().forEach(ProcessHandle::destroyForcibly);
        }
      }
      for (UnlinkedFile file : variableFiles) {
        file.close();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }
}
