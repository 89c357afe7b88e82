package dev.muster.bootstrap.fabrics;

import dev.muster.bootstrap.pmi.BusinessCard;
import dev.muster.bootstrap.pmi.Pmi;
import dev.muster.fabric.tcp.address.PeerDirectory;
import dev.muster.fabric.tcp.address.TcpAddress;
import java.util.HashMap;
import java.util.Map;

/**
 * Fetches each other rank's business card when it is first needed, so that start-up is not
 * quadratic.
 */
final class BusinessCardCache implements PeerDirectory {
  private final Pmi pmi;
  private final Map<Integer, BusinessCard> cards = new HashMap<>();

  BusinessCardCache(Pmi pmi) {
    this.pmi = pmi;
  }

  BusinessCard of(int rank) {
    return cards.computeIfAbsent(
        rank, _ -> BusinessCard.decode(rank, pmi.get(BusinessCard.key(rank))));
  }

  @Override
  public TcpAddress address(int rank) {
    String address = of(rank).tcp();
    return TcpAddress.decode(
        address.isEmpty() ? pmi.get(BusinessCard.lateAddressKey(rank)) : address);
  }

  @Override
  public String describe(int rank) {
    return "rank " + rank + " on " + of(rank).host();
  }
}
