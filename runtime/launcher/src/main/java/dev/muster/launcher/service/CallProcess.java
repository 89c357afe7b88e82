package dev.muster.launcher.service;

import dev.muster.launcher.os.Executable;
import dev.muster.launcher.os.Signal;
import dev.muster.launcher.protocol.ControlLink;
import dev.muster.launcher.protocol.ControlMessage;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;

/**
 * A call that a process of its own serves. This carries the messages between the caller and that
 * process. When either side ends, it closes the other.
 */
final class CallProcess implements Call {
  private final Process agent;
  private final PipeLink toAgent;
  private final BiConsumer<Call, String> onEnd;
  private final AtomicReference<String> outcome = new AtomicReference<>("");
  private volatile boolean finished;

  /**
   * Starts the process.
   *
   * @param onEnd gets the call and its outcome, such as "has ended", once the process has exited
   */
  CallProcess(ProcessBuilder command, BiConsumer<Call, String> onEnd) throws IOException {
    agent = Executable.start(command.redirectError(ProcessBuilder.Redirect.INHERIT));
    this.onEnd = onEnd;
    toAgent = new PipeLink(agent.getOutputStream());
  }

  long pid() {
    return agent.pid();
  }

  @Override
  public void connected(ControlLink mpiexec) {
    Thread.ofPlatform().name("relay").daemon().start(() -> relayTo(mpiexec));
  }

  @Override
  public void received(ControlMessage message) {
    toAgent.send(message);
  }

  @Override
  public void lost(String cause) {
    outcome.compareAndSet("", finished ? "has ended" : "lost its mpiexec: " + cause);
    toAgent.close();
  }

  /** Process.destroy would also close the pipes, and mpiexec would not hear the cause. */
  @Override
  public void terminate(Signal signal) {
    agent.toHandle().destroy();
  }

  /** The signal ends a process that has outlasted its link, for the sake of a daemon. */
  @Override
  public void abort(String cause) {
    lost(cause);
    terminate(Signal.TERM);
  }

  private void relayTo(ControlLink mpiexec) {
    try {
      String cause =
          PipeLink.deliver(
              agent.getInputStream(),
              message -> {
                finished = message instanceof ControlMessage.Finished;
                mpiexec.send(message);
              });
      outcome.compareAndSet("", "lost its agent: " + cause);
    } finally {
      toAgent.close();
      mpiexec.close();
      onEnd.accept(this, outcome.get());
    }
  }
}
