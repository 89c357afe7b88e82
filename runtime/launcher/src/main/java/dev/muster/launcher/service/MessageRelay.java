package dev.muster.launcher.service;

import dev.muster.launcher.protocol.ControlLink;
import dev.muster.launcher.protocol.ControlMessage;
import dev.muster.launcher.protocol.ControlReceiver;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;

/**
 * Carries messages between an mpiexec and its agent. When either side ends, it closes the other.
 */
final class MessageRelay implements ControlReceiver {
  private final Process agent;
  private final PipeLink toAgent;
  private final Consumer<String> onEnd;
  private final AtomicReference<String> outcome = new AtomicReference<>("");
  private volatile boolean finished;

  /**
   * Makes a relay.
   *
   * @param onEnd gets the job's outcome, such as "has ended", once its agent has exited
   */
  MessageRelay(Process agent, Consumer<String> onEnd) {
    this.agent = agent;
    this.onEnd = onEnd;
    toAgent = new PipeLink(agent.getOutputStream());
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
      onEnd.accept(outcome.get());
    } finally {
      mpiexec.close();
    }
  }
}
