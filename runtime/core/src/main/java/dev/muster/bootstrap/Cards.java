package dev.muster.bootstrap;

import dev.muster.fabric.tcp.address.PeerDirectory;
import dev.muster.fabric.tcp.address.TcpAddress;
import java.util.HashMap;
import java.util.Map;

/** Other ranks' cards, each fetched when first needed, so that start-up is not quadratic. */
final class Cards implements PeerDirectory {
  private final Job job;
  private final Map<Integer, Card> cards = new HashMap<>();

  Cards(Job job) {
    this.job = job;
  }

  Card of(int rank) {
    return cards.computeIfAbsent(rank, _ -> Card.decode(rank, job.get(Card.key(rank))));
  }

  @Override
  public TcpAddress address(int rank) {
    return TcpAddress.decode(of(rank).tcp());
  }

  @Override
  public String describe(int rank) {
    return "rank " + rank + " on " + of(rank).host();
  }
}
