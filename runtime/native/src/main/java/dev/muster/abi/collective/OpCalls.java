package dev.muster.abi.collective;

import dev.muster.abi.argument.IntegerPointer;
import dev.muster.abi.argument.Pointers;

/** The calls that create, query and free the operations of reductions. */
public final class OpCalls {
  private OpCalls() {}

  /** The function may take its length as an int or an MPI_Count, since it is passed by pointer. */
  public static Op opCreate(long function, boolean commutes) {
    return new Op(Pointers.checked(function, "user_fn"), commutes, null);
  }

  public static Op opCreateX(long function, long destructor, boolean commutes, long state) {
    OpState.destroyUnused();
    return new Op(
        Pointers.checked(function, "user_fn_x"), commutes, new OpState(state, destructor));
  }

  public static boolean opCommutative(Op op) {
    return op.commutes;
  }

  public static void opFree(IntegerPointer handle) {
    Op op = Op.HANDLES.getToFree(handle);
    Op.HANDLES.release(op, handle, 0);
    if (op.state != null) {
      op.state.freed(op);
    }
  }
}
