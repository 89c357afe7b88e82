package mpi;

import dev.muster.communicator.IntercommConstructors;

/**
 * A communicator between two groups. Sources, destinations and roots are ranks of the remote group.
 * In a collective with a root, the root passes {@link MPI#ROOT}, and the rest of its group passes
 * {@link MPI#PROC_NULL}.
 */
public final class Intercomm extends Comm {
  Intercomm() {}

  Intercomm(String name) {
    super(name, null);
  }

  /**
   * Returns the communicator to the ranks that spawned this job. It {@linkplain #isNull is null} if
   * none did, and once it has been freed or disconnected.
   */
  public static Intercomm getParent() {
    return Errors.get(ThisRank::parent);
  }

  @Override
  public Intercomm clone() {
    return dup();
  }

  @Override
  public Intercomm dup() {
    return duplicate(new Intercomm());
  }

  @Override
  public Intercomm iDup() {
    return startDuplicate(new Intercomm());
  }

  @Override
  public Intercomm dupWithInfo(Info info) {
    return duplicate(new Intercomm(), info);
  }

  /** Returns the number of ranks in the remote group. */
  public int getRemoteSize() {
    return get(() -> core().partners().size());
  }

  /** Returns the remote group. */
  public Group getRemoteGroup() {
    return get(() -> new Group(core().partners()));
  }

  /**
   * Merges both groups into one communicator. If only one group passes true for {@code high}, it
   * comes second. It is collective.
   */
  public Intracomm merge(boolean high) {
    return derive(new Intracomm(), parent -> IntercommConstructors.merge(parent, high));
  }
}
