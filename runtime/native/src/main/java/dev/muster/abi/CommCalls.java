package dev.muster.abi;

import static dev.muster.abi.Abi.MPI_COMM_TYPE_SHARED;
import static java.util.Objects.requireNonNull;

import dev.muster.communicator.Communicator;
import dev.muster.communicator.CommunicatorConstructors;
import dev.muster.communicator.IntercommConstructors;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import org.jspecify.annotations.Nullable;

/** What a communicator says of itself, and the making of one from another. */
final class CommCalls {
  private CommCalls() {}

  static int commSize(Comm comm) {
    return comm.core().size();
  }

  static int commRank(Comm comm) {
    return comm.core().rank();
  }

  static Group commGroup(Comm comm) {
    return Group.of(comm.core().group());
  }

  static int commCompare(Comm first, Comm second) {
    return GroupCalls.code(first.core().compareWith(second.core()));
  }

  static boolean commTestInter(Comm comm) {
    return comm.core().isInter();
  }

  static int commRemoteSize(Comm comm) {
    return inter(comm).partners().size();
  }

  static Group commRemoteGroup(Comm comm) {
    return Group.of(inter(comm).partners());
  }

  static Comm commDup(Comm comm) {
    return commDupWithInfo(comm, new Info(comm.hints));
  }

  static Comm commDupWithInfo(Comm comm, Info info) {
    return bequeath(
        comm, requireNonNull(comm.child(CommunicatorConstructors.dup(comm.core()))), info);
  }

  static Request commIdup(Comm comm, Numbers made) {
    return commIdupWithInfo(comm, new Info(comm.hints), made);
  }

  static Request commIdupWithInfo(Comm comm, Info info, Numbers made) {
    Comm child = bequeath(comm, comm.child(), info);
    CommunicatorConstructors.Duplication started = CommunicatorConstructors.startDup(comm.core());
    Request request = new Request(started.operation(), comm);
    request.completion = () -> child.become(started.result().get());
    made.set(Comm.HANDLES.export(child));
    return request;
  }

  private static Comm bequeath(Comm parent, Comm child, Info info) {
    parent.attributes.copyTo(child);
    child.addHints(info);
    return child;
  }

  static @Nullable Comm commCreate(Comm comm, Group group) {
    return comm.child(CommunicatorConstructors.create(comm.intra(), group.members));
  }

  static @Nullable Comm commCreateGroup(Comm comm, Group group, int tag) {
    return comm.child(CommunicatorConstructors.createGroup(comm.intra(), group.members, tag));
  }

  static @Nullable Comm commSplit(Comm comm, int color, int key) {
    return comm.child(CommunicatorConstructors.split(comm.intra(), color, key));
  }

  /** As in MPICH, a type that is not known gives no communicator. */
  static @Nullable Comm commSplitType(Comm comm, int type, int key) {
    return comm.child(
        CommunicatorConstructors.splitByMemory(comm.intra(), type == MPI_COMM_TYPE_SHARED, key));
  }

  static @Nullable Comm intercommCreate(
      Comm local, int leader, int peer, int remoteLeader, int tag) {
    return local.child(
        IntercommConstructors.create(
            local.core(), leader, () -> Comm.HANDLES.get(peer).core(), remoteLeader, tag));
  }

  static @Nullable Comm intercommMerge(Comm comm, boolean high) {
    return comm.child(IntercommConstructors.merge(inter(comm), high));
  }

  static void commFree(Numbers handle) {
    Comm comm = Comm.HANDLES.getToFree(handle);
    comm.attributes.deleteAll();
    Comm.HANDLES.release(comm, handle, 0);
  }

  static void commDisconnect(Numbers handle) {
    Comm comm = Comm.HANDLES.getToFree(handle);
    comm.attributes.deleteAll(); // While their functions can still communicate.
    comm.core().disconnect();
    Comm.HANDLES.release(comm, handle, 0);
  }

  private static Communicator inter(Comm comm) {
    if (!comm.core().isInter()) {
      throw new CallException(ErrorClass.COMM, "the communicator is no intercommunicator");
    }
    return comm.core();
  }
}
