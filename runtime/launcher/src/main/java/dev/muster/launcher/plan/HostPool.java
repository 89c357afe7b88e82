package dev.muster.launcher.plan;

import dev.muster.launcher.hosts.HostEntry;
import java.util.List;

/** The hosts on which a job may spawn. Those that it has no rank on have no agent until then. */
public interface HostPool {
  /** An agent's host, and the slots of all its entries. */
  record Member(HostEntry host, int slots) {}

  /**
   * The hosts of the job's sites, in their order, and then the others. The first call may look
   * names up, and throws {@link DiagnosedException} for an entry that cannot be used.
   */
  List<Member> members();

  int slots();

  /** Where a relative directory starts; empty if that is up to each agent. */
  String baseDirectory();
}
