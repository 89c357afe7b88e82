package dev.muster.abi.group;

import static dev.muster.abi.constant.Constants.MPI_GROUP_EMPTY;
import static dev.muster.abi.constant.Constants.MPI_GROUP_NULL;

import dev.muster.abi.handle.HandleTable;
import dev.muster.abi.handle.OpaqueObject;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.group.ProcessGroup;

/** An {@code MPI_Group}. */
public final class Group extends OpaqueObject {
  public static final HandleTable<Group> HANDLES =
      new HandleTable<>(
          "group",
          ErrorClass.GROUP,
          MPI_GROUP_NULL,
          handle -> handle == MPI_GROUP_EMPTY ? new Group(ProcessGroup.EMPTY) : null);

  public final ProcessGroup members;

  private Group(ProcessGroup members) {
    this.members = members;
  }

  public static Group of(ProcessGroup members) {
    return members.size() == 0 ? HANDLES.get(MPI_GROUP_EMPTY) : new Group(members);
  }
}
