package dev.muster.abi.group;

import static dev.muster.abi.constant.Constants.MPI_GROUP_EMPTY;
import static dev.muster.abi.constant.Constants.MPI_GROUP_NULL;

import dev.muster.abi.handle.HandleTable;
import dev.muster.abi.handle.OpaqueObject;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.group.ProcessGroup;
import dev.muster.session.OpenSession;
import org.jspecify.annotations.Nullable;

/** An {@code MPI_Group}. */
public final class Group extends OpaqueObject {
  public static final HandleTable<Group> HANDLES =
      new HandleTable<>(
          "group",
          ErrorClass.GROUP,
          MPI_GROUP_NULL,
          handle -> handle == MPI_GROUP_EMPTY ? new Group(ProcessGroup.EMPTY, null) : null);

  public final ProcessGroup members;

  /** The session that the group stems from, or null for the World Model. */
  public final @Nullable OpenSession session;

  private Group(ProcessGroup members, @Nullable OpenSession session) {
    this.members = members;
    this.session = session;
  }

  public static Group of(ProcessGroup members) {
    return of(members, null);
  }

  public static Group of(ProcessGroup members, @Nullable OpenSession session) {
    return members.size() == 0 ? HANDLES.get(MPI_GROUP_EMPTY) : new Group(members, session);
  }

  /** Returns a group of other members that stems from the same session. */
  Group derive(ProcessGroup others) {
    return of(others, session);
  }
}
