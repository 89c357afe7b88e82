package dev.muster.launcher.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.muster.launcher.agent.start.RankPrograms;
import dev.muster.launcher.os.Descriptor;
import dev.muster.launcher.os.Executable;
import dev.muster.os.OsException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * A shell that ends the job's processes and removes its shared memory if the agent is killed. It
 * notices that when its pipe from the agent closes. An agent that exits normally kills the shell
 * with the job's other processes.
 *
 * <p>A host without {@code /bin/sh} goes without it. Such a host is a container, which ends with
 * its agent anyway.
 */
final class CleanupShell {

  private final Descriptor pipe;
  private int pid;

  CleanupShell(String agentId, String shmPrefix) {
    Descriptor.Pair ends = Descriptor.pipeToChild();
    pipe = ends.ours();
    List<String> command =
        List.of(
            "sh",
            "-c",
            script(),
            "muster-cleanup",
            RankPrograms.AGENT_ID_VARIABLE + "=" + agentId,
            shmPrefix);
    Map<String, String> environment =
        Map.of(
            "PATH", Executable.DEFAULT_PATH + ":" + System.getenv().getOrDefault("PATH", "/bin"));
    try (Descriptor stdin = ends.theirs();
        Descriptor devNull = Descriptor.devNull()) {
      pid = new Executable("/bin/sh", command, environment).spawn(stdin, devNull, devNull);
    } catch (OsException noShell) {
      pipe.close();
    }
  }

  boolean is(ProcessHandle process) {
    return process.pid() == pid;
  }

  void add(int group) {
    send("add " + group);
  }

  /** Forgets a process group that has ended, because its number may be reused. */
  void drop(int group) {
    send("drop " + group);
  }

  private void send(String line) {
    if (pipe.isOpen()) {
      pipe.write((line + "\n").getBytes(UTF_8), 0);
    }
  }

  private static String script() {
    try (InputStream in =
        Objects.requireNonNull(CleanupShell.class.getResourceAsStream("cleanup.sh"))) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException unreadable) {
      throw new UncheckedIOException(unreadable);
    }
  }
}
