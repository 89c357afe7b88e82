package dev.muster.launcher.plan;

import dev.muster.launcher.hosts.HostEntry;
import java.util.List;

/**
 * The hosts on which a job may spawn. One that has none of the job's ranks gets an agent only when
 * a spawn needs it.
 */
public interface HostPool {
  /** An agent's host, and the slots of all its entries. */
  record Member(HostEntry host, int slots) {}

  /**
   * Returns the hosts of the job's placement, in its order, and then the others. The first call may
   * look names up, and throws {@link DiagnosedException} for an entry that cannot be used.
   */
  List<Member> members();

  int slots();

  /** Whether the hosts' names suggest more than one machine. It looks no name up. */
  default boolean namesSeveralMachines() {
    return false;
  }

  /** Where a relative directory starts; empty if that is up to each agent. */
  String baseDirectory();
}
