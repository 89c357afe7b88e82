package mpi;

import dev.muster.check.Arguments;
import dev.muster.communicator.CommunicatorConstructors;
import dev.muster.communicator.IntercommConstructors;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.dynamic.SocketJoin;
import dev.muster.group.ProcessGroup;
import java.io.IOException;
import java.net.Socket;
import org.jspecify.annotations.Nullable;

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

  /**
   * Joins two groups without a parent communicator. All ranks of both call it. The remote group and
   * its leader matter only at the local leader. The string tag tells such calls apart.
   */
  public static Intercomm createFromGroups(
      Group localGroup,
      int localLeader,
      @Nullable Group remoteGroup,
      int remoteLeader,
      String stringTag) {
    Intercomm comm = new Intercomm();
    comm.run(
        () -> {
          ProcessGroup local = Group.core("localGroup", localGroup);
          comm.session = localGroup.session;
          comm.setCore(
              localGroup
                  .communicators()
                  .createInter(
                      local,
                      localLeader,
                      () -> Group.core("remoteGroup", remoteGroup),
                      remoteLeader,
                      Arguments.given("stringTag", stringTag)));
        });
    return comm;
  }

  /**
   * Joins this rank to the one that makes the same call at the other end of a connected socket. The
   * socket must have no unread data. It carries only the ranks' addresses, and stays usable.
   */
  public static Intercomm join(Socket socket) {
    return MPI.COMM_SELF.derive(
        new Intercomm(),
        self -> {
          try {
            return SocketJoin.join(
                self, Arguments.given("socket", socket).getInputStream(), socket.getOutputStream());
          } catch (IOException e) {
            throw new CallException(
                ErrorClass.ARG, "the socket cannot be used: " + e.getMessage(), e);
          }
        });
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
    return get(() -> new Group(core().partners(), session));
  }

  /**
   * Merges both groups into one communicator. If only one group passes true for {@code high}, it
   * comes second. It is collective.
   */
  public Intracomm merge(boolean high) {
    return derive(new Intracomm(), parent -> IntercommConstructors.merge(parent, high));
  }

  /**
   * Splits both groups. The ranks of one group that pass the same color get an intercommunicator to
   * those of the other group, and each side is ordered by key and then by rank. The result is null
   * if the other group has no such rank, or the color is {@link MPI#UNDEFINED}. It is collective.
   */
  public Intercomm split(int color, int key) {
    return derive(new Intercomm(), parent -> CommunicatorConstructors.split(parent, color, key));
  }

  /**
   * Creates an intercommunicator between parts of the two groups. Each side passes a part of its
   * own group, and the result is null for the other ranks. It is collective.
   */
  public Intercomm create(Group group) {
    return derive(
        new Intercomm(),
        parent -> CommunicatorConstructors.create(parent, Group.core("group", group)));
  }

  /** Works like {@link Intracomm#splitType}, and pairs the two sides as {@link #split} does. */
  public Intercomm splitType(int splitType, int key, @Nullable Info info) {
    return SplitTypes.split(this, new Intercomm(), splitType, key, info);
  }
}
