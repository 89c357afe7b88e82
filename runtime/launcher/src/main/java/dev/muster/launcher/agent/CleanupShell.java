package dev.muster.launcher.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.muster.launcher.agent.start.RankPrograms;
import dev.muster.launcher.os.Descriptor;
import dev.muster.launcher.os.Executable;
import dev.muster.launcher.os.Processes;
import dev.muster.os.OsException;
import java.util.List;
import java.util.Map;

/**
 * A shell that ends the job's processes and removes its shared memory if the agent is killed. It
 * notices that when its pipe from the agent closes. An agent that exits normally kills the shell
 * with the job's other processes.
 *
 * <p>A host without {@code /bin/sh} goes without it. Such a host is a container, which ends with
 * its agent anyway.
 */
final class CleanupShell {

  /**
   * $1 is in the environment of the job's processes, and $2 begins the names of its shared memory.
   * The agent writes "add GROUP" and "drop GROUP". This is no resource, as opening the jar would
   * delay every job.
   */
  private static final String SCRIPT =
      """
      trap '' HUP INT TERM
      groups=''
      while read -r verb group; do
        case $verb in
          add) groups="$groups $group" && unset "gone$group" ;;
          drop) eval "gone$group=1" ;;
        esac
      done
      for group in $groups; do eval "[ \\"\\$gone$group\\" ]" || kill -s KILL -- "-$group"; done
      for _ in 1 2 3 4 5; do
        files=$(grep -lsF -e "$1" /proc/[0-9]*/environ)
        [ -n "$files" ] || break
        for file in $files; do
          pid=${file#/proc/}
          kill -s KILL "${pid%/environ}"
        done
      done
      rm -rf -- "$2"*
      """;

  private final Descriptor pipe;
  private int pid;

  CleanupShell(String agentId, String shmPrefix) {
    Descriptor.Pair ends = Descriptor.pipeToChild();
    pipe = ends.ours();
    List<String> command =
        List.of(
            "sh",
            "-c",
            SCRIPT,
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

  /** Notes a child's end. */
  void reaped(int child) {
    if (child == pid) {
      pid = 0;
    }
  }

  /** Kills the shell, and waits until it is gone. */
  void end() {
    if (pid != 0) {
      Processes.killAndReap(pid);
      pid = 0;
    }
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
}
