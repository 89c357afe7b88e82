package dev.muster.abi;

import static dev.muster.abi.Abi.MPI_GROUP_EMPTY;
import static dev.muster.abi.Abi.MPI_GROUP_NULL;

import dev.muster.diagnosis.ErrorClass;
import dev.muster.group.ProcessGroup;

/** A group. */
final class Group extends Handled {
  static final Handles<Group> HANDLES =
      new Handles<>(
          "group",
          ErrorClass.GROUP,
          MPI_GROUP_NULL,
          handle -> handle == MPI_GROUP_EMPTY ? new Group(ProcessGroup.EMPTY) : null);

  final ProcessGroup members;

  private Group(ProcessGroup members) {
    this.members = members;
  }

  static Group of(ProcessGroup members) {
    return members.size() == 0 ? HANDLES.get(MPI_GROUP_EMPTY) : new Group(members);
  }
}
