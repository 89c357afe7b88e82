package dev.muster.rma;

import dev.muster.communicator.Communicator;
import dev.muster.engine.Engine;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** An origin's senders, one for each target that it has used. */
final class CommandSenders {
  private final Engine engine;
  private final Communicator comm;
  private final Map<Integer, CommandSender> byRank = new HashMap<>();

  CommandSenders(Engine engine, Communicator comm) {
    this.engine = engine;
    this.comm = comm;
  }

  CommandSender to(int rank) {
    CommandSender sender = byRank.get(rank);
    if (sender == null) {
      sender = engine.get(protocol -> new CommandSender(new WindowChannel(protocol, comm, rank)));
      byRank.put(rank, sender);
      engine.start(sender);
    }
    return sender;
  }

  Set<Integer> used() {
    return byRank.keySet();
  }
}
