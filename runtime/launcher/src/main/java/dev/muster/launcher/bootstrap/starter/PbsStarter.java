package dev.muster.launcher.bootstrap.starter;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.launcher.hosts.HostEntry;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Starts agents with pbs_tmrsh. That gives a task no stdin, and sends its output to the PBS job's
 * files. So until the agent listens, two files stand in for its streams, in a private directory
 * under the home that the hosts share. Both ends open a file for each use, as NFS requires.
 */
final class PbsStarter implements AgentStarter {
  private static final StartMethod TMRSH = new StartMethod("PbsFailed", "with pbs_tmrsh");
  private static final String OR_SSH = "To do without pbs_tmrsh, give -bootstrap ssh.";
  private static final Duration POLL = Duration.ofMillis(50);
  private static final int NOT_SHARED = 73;

  private final StartContext context;
  private final List<String> program;
  private final Map<HostEntry, String> nodes;
  private final Path home;
  private final String script;
  private final Set<Path> directories = ConcurrentHashMap.newKeySet();

  /**
   * Makes a starter.
   *
   * @param nodes each host's name in the node file
   */
  PbsStarter(StartContext context, List<String> program, Map<HostEntry, String> nodes, Path home) {
    this.context = context;
    this.program = program;
    this.nodes = nodes;
    this.home = home;
    // The job's environment may hold variables that would make the agent pick a wrong address.
    script =
        """
      [ -r "$1/in" ] || exit %d
      unset SSH_CONNECTION SLURM_LAUNCH_NODE_IPADDR
      trap : TERM
      cat "$1/in" | %s 2>&1 | while IFS= read -r line; do
        if [ -e "$1/out" ]; then printf '%%s\\n' "$line" >>"$1/out"; else printf '%%s\\n' "$line" >&2; fi
      done
      """
            .formatted(
                NOT_SHARED,
                AgentScript.of(
                    context.distribution(),
                    context.settings().ports(),
                    context.timeout(),
                    AgentScript.DETACHED));
  }

  @Override
  public InetSocketAddress start(HostEntry host) throws InterruptedException {
    Path directory = prepare(host);
    try {
      return start(host, directory);
    } catch (IOException failed) {
      throw TMRSH.failed(host, String.valueOf(failed.getMessage()), OR_SSH);
    } finally {
      remove(directory);
    }
  }

  private InetSocketAddress start(HostEntry host, Path directory)
      throws IOException, InterruptedException {
    long deadline = context.deadline();
    List<String> command = new ArrayList<>(program);
    command.add(Objects.requireNonNull(nodes.get(host)));
    command.addAll(List.of("/bin/sh", "-c", script, "muster-agent", directory.toString()));
    AgentStartOutput output = new AgentStartOutput(host, TMRSH, context);
    AgentStartOutput own = new AgentStartOutput(host, TMRSH, context);
    Process tmrsh = context.processes().start(new ProcessBuilder(command), own::addLine, own::end);
    int consumed = 0;
    while (!output.isSettled() && deadline - System.nanoTime() > 0) {
      Thread.sleep(POLL);
      boolean ended = own.hasEnded() && !tmrsh.isAlive();
      String text = new String(Files.readAllBytes(directory.resolve("out")), UTF_8);
      int whole = text.lastIndexOf('\n') + 1;
      text.substring(consumed, whole).lines().forEach(output::addLine);
      consumed = whole;
      if (ended) {
        output.end();
      }
    }
    if (output.awaitScript(deadline)) {
      return output.awaitAgent(deadline);
    }
    throw output.hasEnded() ? notStarted(host, tmrsh.exitValue(), own) : own.timedOut("no answer");
  }

  private DiagnosedException notStarted(HostEntry host, int exitCode, AgentStartOutput tmrsh) {
    String said = AgentStartOutput.last(tmrsh.lines());
    String cause = said.isEmpty() ? "it exited with code " + exitCode : said;
    return TMRSH.failed(
        host,
        exitCode == NOT_SHARED ? "it does not share " + home + " with this host" : cause,
        OR_SSH);
  }

  /** Only its owner can enter a temporary directory. */
  private Path prepare(HostEntry host) {
    try {
      Path directory = Files.createTempDirectory(home, ".muster-");
      directories.add(directory);
      Files.writeString(directory.resolve("in"), context.secret().reveal() + "\n");
      Files.createFile(directory.resolve("out"));
      return directory;
    } catch (IOException unwritable) {
      throw TMRSH.failed(host, "no file can be made in " + home + " (" + unwritable + ")", OR_SSH);
    }
  }

  @Override
  public void cleanUp() {
    directories.forEach(this::remove);
  }

  private void remove(Path directory) {
    directory.resolve("in").toFile().delete();
    directory.resolve("out").toFile().delete();
    if (directory.toFile().delete()) {
      directories.remove(directory);
    }
  }
}
