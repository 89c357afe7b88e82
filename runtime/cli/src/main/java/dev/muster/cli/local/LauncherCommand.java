package dev.muster.cli.local;

import dev.muster.launcher.os.Descriptor;
import dev.muster.launcher.os.Executable;
import dev.muster.launcher.os.Processes;
import dev.muster.launcher.os.Signal;
import dev.muster.launcher.os.SignalHandlers;
import dev.muster.os.OsException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs a launcher's own command. A process group stands in for its container: the group gets this
 * process's signals, and ends with the command or with this process.
 */
final class LauncherCommand {
  /**
   * A watchdog that kills the group when its stdin ends. The kernel closes that pipe even if this
   * process is killed.
   */
  private static final String KILL_GROUP_ON_EOF =
      "read -r group || exit; read -r end; kill -s KILL -- -$group 2>/dev/null";

  private static final Duration POLL = Duration.ofMillis(20);
  private static final Duration KILL_TIMEOUT = Duration.ofSeconds(10);

  private record Interruption(Signal signal, Instant killAt) {}

  private final AtomicReference<@Nullable Interruption> interruption = new AtomicReference<>();
  private final int group;
  private OptionalInt code = OptionalInt.empty();

  private LauncherCommand(int group) {
    this.group = group;
  }

  /**
   * Returns the exit code, which is a shell's if the command cannot be run.
   *
   * @param grace how long it may take to exit after a signal
   */
  static int run(
      List<String> command, Map<String, String> environment, Duration grace, Consumer<String> say)
      throws InterruptedException {
    String name = command.getFirst();
    Optional<String> file = Executable.find(name, environment);
    if (file.isEmpty()) {
      say.accept("the launcher has no program " + name + ".");
      return 127;
    }
    Processes.adoptOrphans();
    Descriptor.closeAllOnExec();
    Descriptor.Pair pipe = Descriptor.pipeToChild();
    LauncherCommand running;
    int exitCode;
    try (Descriptor toWatchdog = pipe.ours();
        Descriptor watchdogInput = pipe.theirs();
        Descriptor devNull = Descriptor.devNull()) {
      new Executable("/bin/sh", List.of("muster-launcher", "-c", KILL_GROUP_ON_EOF), Map.of())
          .spawn(watchdogInput, devNull, devNull);
      // A group that is not the terminal's would be stopped for reading from it.
      Descriptor stdin = Descriptor.stdinIsTerminal() ? devNull : Descriptor.standard(0);
      running =
          new LauncherCommand(
              new Executable(file.get(), command, environment)
                  .spawn(stdin, Descriptor.standard(1), Descriptor.standard(2)));
      toWatchdog.write((running.group + "\n").getBytes(StandardCharsets.UTF_8), 0);
      exitCode = running.await(grace);
    } catch (OsException cause) {
      say.accept("the launcher cannot run " + name + ": " + cause.getMessage() + ".");
      return 126;
    }
    running.awaitGroup(Instant.now().plus(KILL_TIMEOUT));
    return exitCode;
  }

  private int await(Duration grace) throws InterruptedException {
    for (Signal signal : List.of(Signal.TERM, Signal.INT, Signal.HUP)) {
      SignalHandlers.handle(
          signal,
          () -> {
            interruption.compareAndSet(null, new Interruption(signal, Instant.now().plus(grace)));
            Processes.signalGroup(group, signal.number());
          });
    }
    SignalHandlers.handle(Signal.USR1, () -> Processes.signal(group, Signal.USR1.number()));
    SignalHandlers.handleUnlessIgnored(Signal.TSTP, this::suspend);
    while (true) {
      Interruption first = interruption.get();
      if (first != null) {
        // A shell may end at once, while its mpiexec is still stopping the ranks.
        awaitGroup(first.killAt());
        // As on a cluster, a command that saves its work and exits with 0 has not succeeded.
        int own = code.orElse(0);
        return own == 0 ? 128 + first.signal().number() : own;
      }
      if (code.isPresent()) {
        return code.getAsInt();
      }
      reap();
    }
  }

  /**
   * Suspends the command. The terminal has also stopped the agents, which must keep running so that
   * mpiexec can stop the ranks.
   */
  private void suspend() {
    Processes.continueOwnGroup();
    Processes.signalGroup(group, Signal.TSTP.number());
    SignalHandlers.stopUntilContinued();
    Processes.signalGroup(group, Signal.CONT.number());
  }

  private void awaitGroup(Instant deadline) throws InterruptedException {
    while (Processes.groupExists(group) && Instant.now().isBefore(deadline)) {
      reap();
    }
  }

  private void reap() throws InterruptedException {
    Processes.Exit exit = Processes.reap().orElse(null);
    if (exit == null) {
      Thread.sleep(POLL);
    } else if (exit.pid() == group) {
      code = OptionalInt.of(exit.shellCode());
    }
  }
}
