package dev.muster.fabric.verbs.datapath;

import dev.muster.fabric.Fabric;
import dev.muster.fabric.Link;
import dev.muster.settings.FabricKind;

/** The slower fabric over which pairs negotiate verbs, and to which they fall back. */
public interface FallbackFabric {
  /** The verbs fabric polls it and closes it, also for the peers that have no verbs. */
  Fabric fabric();

  /** Its link to a peer. The first call for a pair, at either end, starts their negotiation. */
  Link link(int peer);

  /** Called when a pair is about to send on one of the two fabrics for the first time. */
  void sendsOn(FabricKind fabric);

  void fellBack(int peer);
}
