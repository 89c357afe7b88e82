package dev.muster.launcher.attempt;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.muster.launcher.os.Descriptor;
import dev.muster.launcher.os.Executable;
import dev.muster.launcher.os.LaterChildren;
import dev.muster.launcher.os.Processes;
import dev.muster.launcher.os.Signal;
import dev.muster.launcher.os.SignalDispositions;
import dev.muster.launcher.os.SignalHandlers;
import dev.muster.os.OsException;
import java.io.File;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Supplier;

/**
 * A command that is a program of its own, such as a script. It leads a process group, and nothing
 * that it starts outlives it or this process.
 */
final class ScriptProcess implements LauncherCommand {
  /**
   * A watchdog that kills the group when its stdin ends. The kernel closes that pipe even if this
   * process is killed.
   */
  private static final String KILL_GROUP_ON_EOF =
      "read -r group || exit; read -r end; kill -s KILL -- -$group 2>/dev/null";

  private final LaterChildren children = new LaterChildren();
  private final Supplier<List<Integer>> calls;
  private final Descriptor toWatchdog;
  private final int group;
  private OptionalInt code = OptionalInt.empty();
  private volatile boolean killed;

  /**
   * Starts the program, or throws {@link OsException}.
   *
   * @param calls gives the pids of the program's calls of mpiexec that still run
   */
  ScriptProcess(Executable program, Supplier<List<Integer>> calls) {
    this.calls = calls;
    Descriptor.closeAllOnExec();
    // The end of a container's first process ends all its others.
    boolean first = ProcessHandle.current().pid() == 1;
    boolean terminal = Descriptor.stdinIsTerminal();
    Descriptor.Pair pipe = Descriptor.pipeToChild();
    toWatchdog = pipe.ours();
    try (Descriptor watchdogInput = pipe.theirs();
        Descriptor devNull = Descriptor.devNull()) {
      if (!first && new File("/bin/sh").canExecute()) {
        new Executable("/bin/sh", List.of("muster-launcher", "-c", KILL_GROUP_ON_EOF), Map.of())
            .spawn(watchdogInput, devNull, devNull);
      }
      // A user's terminal stays with this process, and another group would be stopped for reading
      // it.
      Descriptor stdin = terminal && !first ? devNull : Descriptor.standard(0);
      group = program.spawn(stdin, Descriptor.standard(1), Descriptor.standard(2));
    } catch (OsException notStarted) {
      toWatchdog.close();
      throw notStarted;
    }
    toWatchdog.write((group + "\n").getBytes(UTF_8), 0);
    if (terminal && first) {
      Processes.setForegroundGroup(group);
    }
    SignalHandlers.handleUnlessIgnored(Signal.TSTP, this::suspend);
  }

  /**
   * Suspends the command. A terminal has also stopped the agents of muster run, which must keep
   * running so that mpiexec can stop the ranks.
   */
  private void suspend() {
    if (!killed) {
      Processes.continueOwnGroup();
      Processes.signalGroup(group, Signal.TSTP.number());
      SignalHandlers.stopUntilContinued();
      Processes.signalGroup(group, Signal.CONT.number());
    }
  }

  @Override
  public OptionalInt exitCode() {
    reap();
    return code;
  }

  private void reap() {
    for (Optional<Processes.Exit> exit = Processes.reap();
        exit.isPresent();
        exit = Processes.reap()) {
      if (exit.get().pid() == group && code.isEmpty()) {
        code = OptionalInt.of(exit.get().shellCode());
      }
    }
  }

  @Override
  public boolean hasProcesses() {
    return Processes.groupExists(group) || !calls.get().isEmpty();
  }

  /**
   * A call may have left the group, as under {@code timeout}, and one in a shell's background
   * ignores SIGINT. Their ranks need the signal too.
   */
  @Override
  public void stop(Signal signal) {
    Processes.signalGroup(group, signal.number());
    for (int call : calls.get()) {
      if (Processes.groupOf(call) != group || !SignalDispositions.handles(call, signal.number())) {
        Processes.signal(call, Signal.TERM.number());
      }
    }
  }

  /** A second Ctrl-C does not wait for the grace period. */
  @Override
  public void forward(Signal signal) {
    switch (signal) {
      case USR1 -> askForReport();
      case INT -> Processes.signalGroup(group, Signal.KILL.number());
      default -> Processes.signalGroup(group, signal.number());
    }
  }

  /**
   * SIGUSR1 must not end the job, so a command that has no handler is passed over for its calls.
   */
  private void askForReport() {
    int signal = Signal.USR1.number();
    for (int pid : SignalDispositions.handles(group, signal) ? List.of(group) : calls.get()) {
      if (SignalDispositions.handles(pid, signal)) {
        Processes.signal(pid, signal);
      }
    }
  }

  @Override
  public void kill() throws InterruptedException {
    killed = true;
    Processes.signalGroup(group, Signal.KILL.number());
    children.kill(this::reap);
    toWatchdog.close();
  }
}
