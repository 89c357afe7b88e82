package dev.muster.launcher.service;

import dev.muster.launcher.agent.AgentProcess;
import dev.muster.launcher.os.LaterChildren;
import dev.muster.launcher.os.Processes;
import dev.muster.launcher.os.Signal;
import dev.muster.launcher.protocol.ControlLink;
import dev.muster.launcher.protocol.ControlMessage;
import java.io.File;
import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The calls that an agent serves. A job owns the children and the directory of the process that
 * serves it. So the agent's own process takes one call at a time, and every other call gets a new
 * process.
 */
final class RunningCalls {
  /** Aborted calls give their ranks at most a second, and then remove their shared memory. */
  private static final Duration ABORT_TIMEOUT = Duration.ofSeconds(3);

  private final List<String> command;
  private final Consumer<String> log;
  private final Consumer<Optional<String>> onLastEnded;
  private final String directory = Processes.directory();
  private final LaterChildren children = new LaterChildren();
  private final Set<Call> running = new HashSet<>();
  private @Nullable InProcessCall own;
  private @Nullable Map<String, String> environment;
  private long count;
  private boolean closed;

  /**
   * Makes an empty set, which refuses calls until {@link #admit}.
   *
   * @param command starts the process for one call
   * @param inProcess whether this process serves calls too
   * @param onLastEnded is told when no call is left, and why the last lost mpiexec if it did
   */
  RunningCalls(
      List<String> command,
      boolean inProcess,
      Consumer<String> log,
      Consumer<Optional<String>> onLastEnded) {
    this.command = command;
    this.log = log;
    this.onLastEnded = onLastEnded;
    own = inProcess ? new InProcessCall() : null;
  }

  /** Serves calls from now on, whose processes inherit this environment. */
  synchronized void admit(Map<String, String> inherited) {
    environment = inherited;
  }

  /**
   * Begins a call, or returns null if it is refused.
   *
   * @param isMpiexec false for a call whose processes may outlast it, and so need their own parent
   */
  synchronized @Nullable Call open(String client, ControlLink link, boolean isMpiexec) {
    if (environment == null || closed) {
      return null;
    }
    Call call = isMpiexec && own != null && !running.contains(own) ? own : startProcess(client);
    if (call != null) {
      running.add(call);
      call.connected(link);
      call.received(new ControlMessage.ServeCall(environment, directory));
    }
    return call;
  }

  private @Nullable Call startProcess(String client) {
    String job = "Job " + ++count;
    ProcessBuilder builder = new ProcessBuilder(command);
    // A JVM does not start in a directory that another call has entered and then removed.
    if (!directory.equals(Processes.directory())) {
      builder.directory(new File("/"));
    }
    try {
      CallProcess process =
          new CallProcess(
              builder,
              (call, outcome) -> {
                log.accept(job + " " + outcome + ".");
                ended(call, Optional.empty());
              });
      log.accept(job + " came from " + client + ". Its agent is process " + process.pid() + ".");
      return process;
    } catch (IOException failed) {
      AgentProcess.log(job + " got no agent: " + failed.getMessage() + ".");
      return null;
    }
  }

  /** Serves this process's calls on the calling thread, until {@link #close}. */
  void serveInProcess() {
    for (InProcessCall call = own(); call != null; call = own()) {
      ended(call, call.run());
    }
  }

  private synchronized @Nullable InProcessCall own() {
    return own;
  }

  private void ended(Call call, Optional<String> loss) {
    boolean last;
    synchronized (this) {
      if (call.equals(own)) {
        own = closed ? null : new InProcessCall();
      }
      last = running.remove(call) && running.isEmpty();
      notifyAll();
    }
    if (last) {
      onLastEnded.accept(loss);
    }
  }

  synchronized boolean isEmpty() {
    return running.isEmpty();
  }

  /** Refuses further calls, and passes a signal on to those that run. */
  synchronized void terminate(Signal signal) {
    environment = null;
    running.forEach(call -> call.terminate(signal));
  }

  /** Refuses further calls, ends those that run, and returns when no process of theirs is left. */
  void abort(String cause) throws InterruptedException {
    synchronized (this) {
      environment = null;
      running.forEach(call -> call.abort(cause));
    }
    awaitNone(ABORT_TIMEOUT);
    children.kill(() -> {});
    awaitNone(ABORT_TIMEOUT);
  }

  synchronized void awaitNone(Duration timeout) throws InterruptedException {
    long deadline = System.nanoTime() + timeout.toNanos();
    while (!running.isEmpty() && deadline - System.nanoTime() > 0) {
      TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
    }
  }

  /** Refuses all further calls, and lets {@link #serveInProcess} return. */
  synchronized void close() {
    closed = true;
    if (own != null) {
      own.abort("the agent is ending");
    }
  }
}
