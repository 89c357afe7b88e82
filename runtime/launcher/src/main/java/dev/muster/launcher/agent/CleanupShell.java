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
 * A shell that outlives a killed agent, and ends its job. It learns of the death from the end of a
 * pipe. An agent that ends well kills it with the job's other processes.
 *
 * <p>A host with no shell has no warden. That is a container, which ends with its agent anyway.
 */
final class CleanupShell {

  private final Descriptor pipe;
  private int pid;

  CleanupShell(String mark, String shmPrefix) {
    Descriptor.Pair ends = Descriptor.pipeToChild();
    pipe = ends.ours();
    List<String> command =
        List.of(
            "sh",
            "-c",
            script(),
            "muster-warden",
            RankPrograms.AGENT_ID_VARIABLE + "=" + mark,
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

  /** The group is gone, and its number may be reused. */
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
        Objects.requireNonNull(CleanupShell.class.getResourceAsStream("warden.sh"))) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException unreadable) {
      throw new UncheckedIOException(unreadable);
    }
  }
}
