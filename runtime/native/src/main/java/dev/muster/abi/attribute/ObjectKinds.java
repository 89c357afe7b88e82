package dev.muster.abi.attribute;

import static dev.muster.abi.constant.Constants.MPI_APPNUM;
import static dev.muster.abi.constant.Constants.MPI_TAG_UB;
import static dev.muster.abi.constant.Constants.MPI_WIN_BASE;
import static dev.muster.abi.constant.Constants.MPI_WIN_MODEL;

import dev.muster.attribute.ObjectKind;

/** The kinds of object that have attributes. A range of keyvals ends with Fortran's last. */
public final class ObjectKinds {
  public static final ObjectKind COMM =
      new ObjectKind("MPI_Comm_create_keyval", MPI_TAG_UB, MPI_APPNUM + 1);
  public static final ObjectKind TYPE = new ObjectKind("MPI_Type_create_keyval");
  public static final ObjectKind WIN =
      new ObjectKind("MPI_Win_create_keyval", MPI_WIN_BASE, MPI_WIN_MODEL + 1);

  private ObjectKinds() {}
}
