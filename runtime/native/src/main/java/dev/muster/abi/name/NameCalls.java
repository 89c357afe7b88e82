package dev.muster.abi.name;

import static dev.muster.abi.constant.Constants.MPI_COMM_NULL;
import static dev.muster.abi.constant.Constants.MPI_DATATYPE_NULL;
import static dev.muster.abi.constant.Constants.MPI_MAX_OBJECT_NAME;
import static dev.muster.abi.constant.Constants.MPI_WIN_NULL;

import dev.muster.abi.argument.StringPointer;
import dev.muster.abi.communicator.Comm;
import dev.muster.abi.datatype.Datatype;
import dev.muster.abi.rma.Win;

/** The calls that get the name of a communicator, a datatype or a window. */
public final class NameCalls {
  private NameCalls() {}

  public static int commGetName(int comm, StringPointer name) {
    return write(name, comm == MPI_COMM_NULL ? "MPI_COMM_NULL" : Comm.HANDLES.get(comm).name());
  }

  public static int typeGetName(int type, StringPointer name) {
    return write(
        name, type == MPI_DATATYPE_NULL ? "MPI_DATATYPE_NULL" : Datatype.HANDLES.get(type).name());
  }

  public static int winGetName(int win, StringPointer name) {
    return write(name, win == MPI_WIN_NULL ? "MPI_WIN_NULL" : Win.HANDLES.get(win).name());
  }

  private static int write(StringPointer to, String name) {
    return to.write(name, MPI_MAX_OBJECT_NAME);
  }
}
