package dev.muster.fabric;

/** A base for the routers of tests, in which every peer is a rank of the same job. */
public abstract class SingleJobRouter implements FabricRouter {
  @Override
  public String describe(int peer) {
    return "rank " + peer;
  }

  @Override
  public PeerStatus status(int peer) {
    return PeerStatus.SAME_JOB;
  }

  @Override
  public void closeRequested(int peer) {
    throw new AssertionError("there is no remote job");
  }
}
