package dev.muster.bootstrap.launch;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.os.InheritedSocket;
import dev.muster.os.ProcStatus;
import dev.muster.settings.RankVariables;
import dev.muster.settings.Setting;
import dev.muster.settings.Settings;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;

/**
 * Decides whether this process is the rank that its environment names. Every descendant of a rank
 * has that environment: the program of a wrapper script, which is the rank, and the children of
 * that program, which are not. The rank is the process that holds a lock on the launcher's socket.
 * libmpi takes the lock as soon as an MPI program is loaded. Any other process runs alone, as rank
 * 0 of 1.
 */
final class RankClaim {
  /** The variables by which a process would take itself for one of several ranks. */
  private static final List<String> OF_THE_RANK =
      List.of(
          RankVariables.PMI_FD,
          RankVariables.PMI_RANK,
          RankVariables.PMI_SIZE,
          RankVariables.PMI_PORT,
          RankVariables.AGENT_FD,
          RankVariables.LOCAL_SIZE,
          RankVariables.SPAWNED_JOB,
          "OMPI_COMM_WORLD_SIZE",
          "SLURM_STEP_NUM_TASKS");

  private RankClaim() {}

  /**
   * Returns the environment as it is if this process is the rank, and else without the rank's
   * variables.
   *
   * @throws DiagnosedException if it can be neither the rank nor alone
   */
  static Map<String, String> claim(Map<String, String> environment) {
    int descriptor = number(environment, RankVariables.PMI_FD);
    if (descriptor < 0 || isRank(environment, descriptor)) {
      return environment;
    }
    if (number(environment, RankVariables.PMI_SIZE) > 1 && !tellAgent(environment)) {
      explainWithoutAgent(environment, descriptor);
    }
    Map<String, String> alone = new HashMap<>(environment);
    OF_THE_RANK.forEach(alone::remove);
    return alone;
  }

  private static boolean isRank(Map<String, String> environment, int descriptor) {
    if (!isInherited(environment, descriptor)
        || (ProcStatus.isForkedWithoutExec() && !Settings.isOn(environment, Setting.CHILD_RANK))) {
      return false;
    }
    InheritedSocket socket = new InheritedSocket(descriptor);
    OptionalInt holder = socket.lock();
    if (holder.isPresent()) {
      refuseIfChild(holder.getAsInt());
      return false;
    }
    // A child on another MPI knows nothing of the lock, and would speak on this socket.
    socket.closeOnExec();
    return true;
  }

  /** Only Muster's agent says which socket it gave. Another launcher may have run in between. */
  private static boolean isInherited(Map<String, String> environment, int descriptor) {
    String link = InheritedSocket.link(descriptor);
    String given = environment.getOrDefault(RankVariables.PMI_SOCKET, "");
    return given.startsWith(descriptor + ":")
        ? given.equals(descriptor + ":" + link)
        : link.startsWith("socket:");
  }

  private static void refuseIfChild(int holder) {
    if (ProcessHandle.of(holder).stream()
        .flatMap(RankClaim::ancestors)
        .anyMatch(ProcessHandle.current()::equals)) {
      throw new DiagnosedException(
          "ChildIsRank",
          "A child of this process, with pid " + holder + ", has taken its rank.",
          "Start MPI before that child, or close PMI_FD for the child.");
    }
  }

  /** The agent fails the job if no process of this rank ever joins it. */
  private static boolean tellAgent(Map<String, String> environment) {
    String file = environment.getOrDefault(RankVariables.LONE_CHILDREN, "");
    try {
      // Once the agent is gone, its pid may be that of another process.
      if (!Files.readSymbolicLink(Path.of(file)).toString().contains("/muster-unlinked-")) {
        return false;
      }
      try (RandomAccessFile marks = new RandomAccessFile(file, "rw")) {
        marks.seek(number(environment, RankVariables.LOCAL_RANK));
        marks.write(1);
        return true;
      }
    } catch (IOException noAgent) {
      return false;
    }
  }

  /**
   * With no agent to fail a job whose ranks all ran alone, a process runs alone only below its
   * rank.
   */
  private static void explainWithoutAgent(Map<String, String> environment, int descriptor) {
    String rank = environment.getOrDefault(RankVariables.PMI_RANK, "0");
    if (!isInherited(environment, descriptor)
        && ancestors(ProcessHandle.current()).noneMatch(parent -> hasLock(parent, descriptor))) {
      throw new DiagnosedException(
          "LauncherLost",
          "This process has the variables of rank " + rank + ", but not its descriptor PMI_FD.",
          "Have its parent leave the descriptors open, or unset PMI_FD and PMI_SIZE to run it alone.");
    }
    System.err.println("muster: a child of rank " + rank + " runs alone, as rank 0 of 1.");
  }

  private static Stream<ProcessHandle> ancestors(ProcessHandle process) {
    return Stream.iterate(process.parent(), Optional::isPresent, child -> child.get().parent())
        .map(Optional::get);
  }

  private static boolean hasLock(ProcessHandle process, int descriptor) {
    try {
      return Files.readString(Path.of("/proc/" + process.pid() + "/fdinfo/" + descriptor))
          .contains("\nlock:");
    } catch (IOException notOpen) {
      return false;
    }
  }

  /** A value that is no number is left for {@link LaunchContext} to refuse. */
  private static int number(Map<String, String> environment, String variable) {
    try {
      return Integer.parseInt(environment.getOrDefault(variable, "-1"));
    } catch (NumberFormatException e) {
      return -1;
    }
  }
}
