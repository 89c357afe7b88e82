package dev.muster.launcher.agent;

import dev.muster.launcher.os.Processes;
import dev.muster.launcher.os.Signal;
import dev.muster.launcher.os.SignalDispositions;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Every process of the job on this host. Each rank leads a process group. A descendant that leaves
 * the group is found too, because it becomes the agent's child when its parent ends.
 */
final class JobProcesses {
  /** Children from before the job, such as the {@code tee} of {@code mpiexec > >(tee log)}. */
  private final List<ProcessHandle> earlierChildren = children();

  private final Set<Integer> groups = new HashSet<>();
  private final Set<Integer> leaderless = new HashSet<>();
  private final CleanupShell cleanupShell;

  JobProcesses(String agentId, String shmPrefix) {
    Processes.adoptOrphans();
    cleanupShell = new CleanupShell(agentId, shmPrefix);
  }

  void add(int leader) {
    groups.add(leader);
    cleanupShell.add(leader);
  }

  /** Notes a child's end. An empty group is forgotten before its number can be reused. */
  void reaped(int pid) {
    cleanupShell.reaped(pid);
    if (groups.contains(pid)) {
      leaderless.add(pid);
    }
    for (Iterator<Integer> each = leaderless.iterator(); each.hasNext(); ) {
      int group = each.next();
      if (!Processes.groupExists(group)) {
        each.remove();
        groups.remove(group);
        cleanupShell.drop(group);
      }
    }
  }

  void signal(int signal) {
    for (int group : groups) {
      Processes.signalGroup(group, signal);
    }
  }

  /** Signals the ranks' groups, and the processes that have left them. */
  void signalAll(Signal signal) {
    signal(signal.number());
    children().stream()
        .filter(child -> isOfTheJob(child) && !cleanupShell.is(child))
        .flatMap(child -> Stream.concat(Stream.of(child), child.descendants()))
        .forEach(process -> Processes.signal((int) process.pid(), signal.number()));
  }

  /** Signals each process once, whichever group it is in. */
  void signalOnce(Signal signal) {
    own()
        .flatMap(child -> Stream.concat(Stream.of(child), child.descendants()))
        .toList()
        .forEach(process -> Processes.signal((int) process.pid(), signal.number()));
  }

  boolean isEmpty() {
    return own().findAny().isEmpty();
  }

  private Stream<ProcessHandle> own() {
    return children().stream().filter(child -> isOfTheJob(child) && !cleanupShell.is(child));
  }

  /** Signals only the processes that handle the signal, and returns their groups. */
  Set<Integer> signalIfHandled(int signal) {
    Set<Integer> receivers = new HashSet<>();
    for (ProcessHandle process : ProcessHandle.current().descendants().toList()) {
      int pid = (int) process.pid();
      int group = Processes.groupOf(pid);
      if (groups.contains(group) && SignalDispositions.handles(pid, signal)) {
        Processes.signal(pid, signal);
        receivers.add(group);
      }
    }
    return receivers;
  }

  /**
   * Kills the processes that can be found now, and returns their pids. The next call finds their
   * children.
   */
  List<Integer> kill() {
    signal(Signal.KILL.number());
    if (groups.isEmpty()) {
      cleanupShell.end(); // It is usually the last child, and then no search is needed.
    }
    List<Integer> found = new ArrayList<>();
    for (ProcessHandle child : children()) {
      int pid = (int) child.pid();
      if (isOfTheJob(child)) {
        Processes.signal(pid, Signal.KILL.number());
        found.add(pid);
      }
    }
    return found;
  }

  /** A child in this process's own group is not the job's. It is one of mpiexec's ssh clients. */
  private boolean isOfTheJob(ProcessHandle child) {
    return !earlierChildren.contains(child)
        && Processes.groupOf((int) child.pid()) != Processes.groupOf(0);
  }

  private static List<ProcessHandle> children() {
    // The JDK looks at every process of the host.
    return Processes.hasChildren() ? ProcessHandle.current().children().toList() : List.of();
  }
}
