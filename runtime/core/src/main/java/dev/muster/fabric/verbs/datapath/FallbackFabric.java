package dev.muster.fabric.verbs.datapath;

import dev.muster.fabric.Fabric;
import dev.muster.fabric.Link;
import dev.muster.settings.FabricKind;

/** The fabric beneath verbs, over which pairs negotiate, and to which they step down. */
public interface FallbackFabric {
  /** The verbs fabric polls it and closes it, also for the peers that have no verbs. */
  Fabric fabric();

  /** Its link to a peer. The first call for a pair, at either end, starts their negotiation. */
  Link link(int peer);

  /** A pair is about to send on this fabric for the first time. */
  void sendsOn(FabricKind fabric);

  void fellBack(int peer);
}
