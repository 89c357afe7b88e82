package dev.muster.launcher.network;

import dev.muster.launcher.plan.JobSpec;
import dev.muster.launcher.protocol.Rendezvous;
import dev.muster.launcher.watch.AgentLinks;
import java.util.function.Consumer;
import java.util.function.IntFunction;

/** Finds out how the ranks of a world will reach each other, before they start. */
public interface RendezvousFinder {
  /**
   * Calls back once, now or later, unless an agent never answers.
   *
   * @param world the world's number, which is 0 for the first
   * @param found gets the rendezvous by host index
   */
  void find(int world, JobSpec spec, AgentLinks agents, Consumer<IntFunction<Rendezvous>> found);
}
