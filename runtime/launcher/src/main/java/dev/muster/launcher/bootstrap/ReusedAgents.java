package dev.muster.launcher.bootstrap;

import dev.muster.launcher.hosts.HostEntry;
import dev.muster.launcher.protocol.ControlLink;
import dev.muster.launcher.protocol.ControlMessage;
import dev.muster.launcher.protocol.ControlReceiver;
import dev.muster.launcher.protocol.HostSilence;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Runs two jobs on the same agents, over the same links. The second runs only if the first
 * succeeds.
 */
public final class ReusedAgents {
  private final Bootstrap bootstrap;
  private final Map<HostEntry, ReusedAgent> agents = new ConcurrentHashMap<>();

  public ReusedAgents(Bootstrap bootstrap) {
    this.bootstrap = bootstrap;
  }

  /**
   * Returns the first job's bootstrap, which gets the agents. Close it only if there will be no
   * second job.
   */
  public Bootstrap first() {
    return new Bootstrap() {
      @Override
      public void connect(HostEntry host, ControlReceiver receiver) throws InterruptedException {
        ReusedAgent agent = new ReusedAgent(receiver);
        agents.put(host, agent);
        bootstrap.connect(host, agent);
      }

      @Override
      public void close() {
        bootstrap.close();
      }
    };
  }

  /**
   * Returns the second job's bootstrap, which reuses the agents and ends them when it is closed.
   */
  public Bootstrap second() {
    return new Bootstrap() {
      @Override
      public void connect(HostEntry host, ControlReceiver receiver) throws InterruptedException {
        ReusedAgent agent = agents.get(host);
        if (agent == null) {
          bootstrap.connect(host, receiver); // A spawn needs a new host.
        } else {
          agent.handTo(receiver);
        }
      }

      @Override
      public void close() {
        bootstrap.close();
      }
    };
  }

  private static final class ReusedAgent implements ControlReceiver {
    private ControlReceiver job;
    private @Nullable ControlLink link;
    private @Nullable String lostCause;

    ReusedAgent(ControlReceiver first) {
      job = first;
    }

    @Override
    public synchronized void connected(ControlLink link) {
      this.link = link;
      job.connected(
          new ControlLink() {
            @Override
            public void send(ControlMessage message) {
              link.send(message);
            }

            @Override
            public void close() {}

            @Override
            public boolean isInProcess() {
              return link.isInProcess();
            }
          });
    }

    @Override
    public synchronized void received(ControlMessage message) {
      job.received(message);
    }

    @Override
    public synchronized void silent(HostSilence silence) {
      job.silent(silence);
    }

    @Override
    public synchronized void silenceEnded() {
      job.silenceEnded();
    }

    @Override
    public synchronized void lost(String cause) {
      lostCause = cause;
      job.lost(cause);
    }

    synchronized void handTo(ControlReceiver second) {
      job = second;
      second.connected(Objects.requireNonNull(link));
      if (lostCause != null) {
        second.lost(lostCause);
      }
    }
  }
}
