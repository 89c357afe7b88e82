package dev.muster.abi.communicator;

import static dev.muster.abi.constant.Constants.MPIX_COMM_TYPE_NEIGHBORHOOD;
import static dev.muster.abi.constant.Constants.MPI_COMM_TYPE_HW_GUIDED;
import static dev.muster.abi.constant.Constants.MPI_COMM_TYPE_HW_UNGUIDED;
import static dev.muster.abi.constant.Constants.MPI_COMM_TYPE_RESOURCE_GUIDED;
import static dev.muster.abi.constant.Constants.MPI_COMM_TYPE_SHARED;
import static dev.muster.abi.constant.Constants.MPI_INFO_NULL;
import static dev.muster.abi.constant.Constants.MPI_UNDEFINED;
import static java.util.Objects.requireNonNull;

import dev.muster.abi.argument.IntegerPointer;
import dev.muster.abi.group.Group;
import dev.muster.abi.group.GroupCalls;
import dev.muster.abi.info.Info;
import dev.muster.abi.request.Request;
import dev.muster.communicator.Communicator;
import dev.muster.communicator.CommunicatorConstructors;
import dev.muster.communicator.IntercommConstructors;
import dev.muster.communicator.ResourceSplit;
import dev.muster.communicator.SplitType;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.info.CommunicatorHints;
import org.jspecify.annotations.Nullable;

/** The calls that query, create and free communicators. */
public final class CommCalls {
  private CommCalls() {}

  public static int commSize(Comm comm) {
    return comm.core().size();
  }

  public static int commRank(Comm comm) {
    return comm.core().rank();
  }

  public static Group commGroup(Comm comm) {
    return Group.of(comm.core().group(), comm.session());
  }

  public static int commCompare(Comm first, Comm second) {
    return GroupCalls.constantOf(first.core().compareWith(second.core()));
  }

  public static boolean commTestInter(Comm comm) {
    return comm.core().isInter();
  }

  public static int commRemoteSize(Comm comm) {
    return inter(comm).partners().size();
  }

  public static Group commRemoteGroup(Comm comm) {
    return Group.of(inter(comm).partners(), comm.session());
  }

  public static Info commGetInfo(Comm comm) {
    return Info.of(CommunicatorHints.inUse(comm.hints().toMap(), comm.memoryKinds()));
  }

  /** Since MPI 4, a duplicate does not inherit hints. */
  public static Comm commDup(Comm comm) {
    return commDupWithInfo(comm, Info.HANDLES.get(MPI_INFO_NULL));
  }

  public static Comm commDupWithInfo(Comm comm, Info info) {
    return copyAttributesAndHints(
        comm, requireNonNull(comm.child(CommunicatorConstructors.dup(comm.core()))), info);
  }

  public static Request commIdup(Comm comm, IntegerPointer newcomm) {
    return commIdupWithInfo(comm, Info.HANDLES.get(MPI_INFO_NULL), newcomm);
  }

  public static Request commIdupWithInfo(Comm comm, Info info, IntegerPointer newcomm) {
    Comm child = copyAttributesAndHints(comm, comm.child(), info);
    CommunicatorConstructors.Duplication started = CommunicatorConstructors.startDup(comm.core());
    Request request = new Request(started.operation(), comm);
    request.onSuccess(() -> child.setCore(started.result().get()));
    newcomm.set(Comm.HANDLES.export(child));
    return request;
  }

  private static Comm copyAttributesAndHints(Comm parent, Comm child, Info info) {
    parent.copyAttributesTo(child);
    child.hints().add(info.hints());
    child.setStreams(parent.streams());
    return child;
  }

  public static @Nullable Comm commCreate(Comm comm, Group group) {
    return comm.child(CommunicatorConstructors.create(comm.core(), group.members));
  }

  public static @Nullable Comm commCreateGroup(Comm comm, Group group, int tag) {
    return comm.child(CommunicatorConstructors.createGroup(comm.core(), group.members, tag));
  }

  public static @Nullable Comm commSplit(Comm comm, int color, int key) {
    return comm.child(CommunicatorConstructors.split(comm.core(), color, key));
  }

  public static @Nullable Comm commSplitType(Comm comm, int type, int key, Info info) {
    ResourceSplit.Result result =
        ResourceSplit.split(comm.core(), splitType(type), key, info.hints());
    result.resource().ifPresent(name -> info.report(ResourceSplit.RESOURCE_KEY, name));
    Comm child = comm.child(result.communicator());
    if (child != null) {
      child.hints().add(info.hints());
    }
    return child;
  }

  private static SplitType splitType(int type) {
    return switch (type) {
      case MPI_UNDEFINED -> SplitType.UNDEFINED;
      case MPI_COMM_TYPE_SHARED -> SplitType.SHARED;
      case MPI_COMM_TYPE_HW_GUIDED -> SplitType.HW_GUIDED;
      case MPI_COMM_TYPE_HW_UNGUIDED -> SplitType.HW_UNGUIDED;
      case MPI_COMM_TYPE_RESOURCE_GUIDED -> SplitType.RESOURCE_GUIDED;
      case MPIX_COMM_TYPE_NEIGHBORHOOD -> SplitType.NEIGHBORHOOD;
      default ->
          throw new CallException(ErrorClass.ARG, "split_type " + type + " is no MPI_COMM_TYPE");
    };
  }

  public static @Nullable Comm intercommCreate(
      Comm local, int leader, int peer, int remoteLeader, int tag) {
    return local.child(
        IntercommConstructors.create(
            local.core(), leader, () -> Comm.HANDLES.get(peer).core(), remoteLeader, tag));
  }

  public static @Nullable Comm intercommMerge(Comm comm, boolean high) {
    return comm.child(IntercommConstructors.merge(inter(comm), high));
  }

  public static void commFree(IntegerPointer handle) {
    Comm comm = Comm.HANDLES.getToFree(handle);
    comm.deleteAttributes();
    comm.release(handle);
  }

  public static void commDisconnect(IntegerPointer handle) {
    Comm comm = Comm.HANDLES.getToFree(handle);
    comm.deleteAttributes(); // The callbacks can still communicate.
    comm.core().disconnect();
    comm.release(handle);
  }

  private static Communicator inter(Comm comm) {
    if (!comm.core().isInter()) {
      throw new CallException(ErrorClass.COMM, "the communicator is no intercommunicator");
    }
    return comm.core();
  }
}
