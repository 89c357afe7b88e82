package dev.muster.launcher.agent;

import dev.muster.diagnosis.Diagnosis;
import dev.muster.launcher.agent.rank.RankInput;
import dev.muster.launcher.agent.start.RankPrograms;
import dev.muster.launcher.os.ChildExitWatcher;
import dev.muster.launcher.os.Descriptor;
import dev.muster.launcher.os.Executable;
import dev.muster.launcher.os.KernelRandom;
import dev.muster.launcher.os.Poller;
import dev.muster.launcher.os.Processes;
import dev.muster.launcher.os.Processes.Exit;
import dev.muster.launcher.os.Signal;
import dev.muster.launcher.protocol.ControlLink;
import dev.muster.launcher.protocol.ControlMessage;
import dev.muster.launcher.protocol.ControlMessage.RunCommand;
import dev.muster.launcher.protocol.JobFailure;
import dev.muster.os.OsException;
import dev.muster.settings.RankVariables;
import dev.muster.settings.Setting;
import dev.muster.settings.Settings;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;

/**
 * Serves one call of {@code muster rsh}, and has its process to itself. As under ssh, the call is
 * over when the shell has exited and its output is closed. What the command has detached then runs
 * on, and this process stays to end it when the attempt or the service ends.
 */
public final class RemoteShell {
  /** How long a command has between SIGTERM and SIGKILL once its caller is gone. */
  private static final Duration ABANDONED_GRACE = Duration.ofSeconds(1);

  private static final Duration KILL_TIMEOUT = Duration.ofSeconds(2);
  private static final int STOPPING_POLL_MILLIS = 10;

  private final RunCommand request;
  private final ControlLink caller;
  private final Map<String, String> environment;
  private final Poller poller = new Poller();
  private final JobProcesses processes;
  private final Optional<OpenMpiDaemon> daemon;
  private final Descriptor.Pair stdin = Descriptor.pipeToChild();
  private final Descriptor.Pair stdout = Descriptor.pipeFromChild();
  private final Descriptor.Pair stderr = Descriptor.pipeFromChild();
  private final RankInput input;

  private int pid;
  private long credit;
  private OptionalInt exitCode = OptionalInt.empty();
  private boolean answered;
  private Optional<Signal> stoppedBy = Optional.empty();
  private OptionalLong killAt = OptionalLong.empty();

  /** Prepares the command, which inherits the agent's environment and directory. */
  public RemoteShell(RunCommand request, ControlLink caller, Map<String, String> agentEnvironment) {
    this.request = request;
    this.caller = caller;
    String id = "muster-rsh-" + KernelRandom.uniqueName();
    environment = new LinkedHashMap<>(agentEnvironment);
    environment.put(RankVariables.HOST, request.host());
    environment.put(RankPrograms.AGENT_ID_VARIABLE, id);
    Descriptor.closeAllOnExec();
    processes = new JobProcesses(id, Settings.value(environment, Setting.SHM_DIR) + "/" + id);
    daemon =
        request.openMpi()
            ? Optional.of(new OpenMpiDaemon(request, id, environment))
            : Optional.empty();
    daemon.ifPresent(own -> own.variables().forEach(environment::putIfAbsent));
    input = new RankInput(stdin.ours(), caller);
  }

  /** Takes a message from the caller. Any thread may call this. */
  public void received(ControlMessage message) {
    poller.execute(
        () -> {
          switch (message) {
            case ControlMessage.Input bytes -> input.offer(bytes.bytes());
            case ControlMessage.OutputCredit(int bytes) -> credit += bytes;
            case ControlMessage.ForwardSignal(int signal) -> processes.signal(signal);
            default -> {}
          }
        });
  }

  /** Ends a command whose caller has gone before its end. Any thread may call this. */
  public void lost() {
    poller.execute(
        () -> {
          if (!answered) {
            answered = true;
            stdin.ours().close();
            stop(Signal.TERM, ABANDONED_GRACE);
          }
        });
  }

  /** Ends all that the command has started. Any thread may call this. */
  public void terminate(Signal signal) {
    poller.execute(
        () -> {
          stop(signal, Settings.from(environment).gracePeriod());
          stoppedBy = Optional.of(signal);
        });
  }

  /** Runs the command, and returns when none of its processes is left. */
  public void run() {
    ChildExitWatcher children = new ChildExitWatcher(poller, this::reap);
    start();
    while (!answered || !processes.isEmpty()) {
      input.watch(poller);
      watch(stdout.ours(), false);
      watch(stderr.ours(), true);
      children.wake();
      poller.poll(killAt.isPresent() ? STOPPING_POLL_MILLIS : -1);
      long overdue = killAt.isPresent() ? System.nanoTime() - killAt.getAsLong() : -1;
      if (overdue >= 0 && (processes.kill().isEmpty() || overdue > KILL_TIMEOUT.toNanos())) {
        break;
      }
      if (!answered && exitCode.isPresent() && !stdout.ours().isOpen() && !stderr.ours().isOpen()) {
        answer();
      }
    }
    if (!answered) {
      answer();
    }
    processes.kill();
    daemon.ifPresent(OpenMpiDaemon::removeFiles);
  }

  private void start() {
    Executable plain = Executable.shell(request.command(), environment);
    Executable shell = daemon.map(own -> own.start(plain)).orElse(plain);
    try (Descriptor in = stdin.theirs();
        Descriptor out = stdout.theirs();
        Descriptor err = stderr.theirs()) {
      pid = shell.spawn(in, out, err);
      processes.add(pid);
    } catch (OsException cause) {
      String evidence =
          "Cannot run " + shell.file() + " on " + request.host() + ": " + cause.getMessage() + ".";
      Diagnosis diagnosis = new Diagnosis("StartFailed", evidence, "");
      caller.send(new ControlMessage.Failed(JobFailure.ofHost(request.host(), diagnosis), false));
      answered = true;
    }
  }

  private void answer() {
    answered = true;
    stdin.ours().close();
    caller.send(
        stoppedBy.isPresent()
            ? new ControlMessage.AgentSignalled(stoppedBy.get().number())
            : new ControlMessage.CommandExited(exitCode.orElseThrow()));
    caller.send(new ControlMessage.Finished());
  }

  private void watch(Descriptor pipe, boolean isStderr) {
    if (credit > 0 || answered) {
      poller.whenReadable(pipe, () -> forward(pipe, isStderr));
    }
  }

  private void forward(Descriptor pipe, boolean isStderr) {
    byte[] bytes = pipe.read();
    if (bytes == null) {
      pipe.close();
    } else if (bytes.length > 0 && !answered) {
      credit -= bytes.length;
      caller.send(new ControlMessage.Output(0, isStderr, bytes));
    }
  }

  private void stop(Signal signal, Duration grace) {
    long deadline = System.nanoTime() + grace.toNanos();
    if (killAt.isEmpty()) {
      processes.signalOnce(signal);
    }
    if (killAt.isEmpty() || deadline - killAt.getAsLong() < 0) {
      killAt = OptionalLong.of(deadline);
    }
  }

  private void reap() {
    for (Optional<Exit> exit = Processes.reap(); exit.isPresent(); exit = Processes.reap()) {
      processes.reaped(exit.get().pid());
      if (exit.get().pid() == pid && exitCode.isEmpty()) {
        exitCode = OptionalInt.of(exit.get().shellCode());
      }
    }
  }
}
