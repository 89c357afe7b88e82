package dev.muster.launcher.network;

import dev.muster.launcher.plan.JobSpec;
import dev.muster.launcher.protocol.ControlMessage;
import dev.muster.launcher.protocol.Rendezvous;
import dev.muster.launcher.watch.AgentLinks;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntFunction;

/** Runs a {@link NetworkSurvey} for each world of a job, and passes it the agents' answers. */
public final class NetworkSurveys implements RendezvousFinder {
  private final Map<Integer, NetworkSurvey> underWay = new HashMap<>();

  @Override
  public void find(
      int world, JobSpec spec, AgentLinks agents, Consumer<IntFunction<Rendezvous>> found) {
    NetworkSurvey survey =
        new NetworkSurvey(
            spec,
            agents::send,
            rendezvous -> {
              underWay.remove(world);
              found.accept(rendezvous);
            });
    underWay.put(world, survey);
    survey.start();
  }

  /** Takes an agent's message, and returns false if it does not belong to a survey. */
  public boolean received(int hostIndex, ControlMessage message) {
    return message instanceof ControlMessage.ForSpawnedJob(int world, ControlMessage inner)
        ? received(world, hostIndex, inner)
        : received(0, hostIndex, message);
  }

  private boolean received(int world, int hostIndex, ControlMessage message) {
    if (!(message instanceof ControlMessage.Addresses
        || message instanceof ControlMessage.AddressProbed)) {
      return false;
    }
    NetworkSurvey survey = underWay.get(world);
    if (survey != null) {
      survey.received(hostIndex, message);
    }
    return true;
  }

  /** Checks the deadlines. Call it after every event, with a time in milliseconds. */
  public void tick(long now) {
    for (NetworkSurvey survey : List.copyOf(underWay.values())) {
      survey.tick(now);
    }
  }
}
