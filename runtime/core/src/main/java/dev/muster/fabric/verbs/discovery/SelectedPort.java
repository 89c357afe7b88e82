package dev.muster.fabric.verbs.discovery;

/**
 * The port that a rank uses, with the GID and the partition that it sends with.
 *
 * @param pkeyIndex the entry of the port's P_Key table
 */
public record SelectedPort(VerbsPort port, Gid gid, int pkeyIndex) {
  @Override
  public String toString() {
    return port.name() + " with GID " + gid;
  }
}
