package dev.muster.abi.attribute;

import static dev.muster.abi.constant.Constants.MPI_SUCCESS;

import dev.muster.abi.constant.ProgramAbi;
import dev.muster.abi.errhandler.Errors;
import dev.muster.abi.process.CallingThread;
import dev.muster.abi.process.Downcalls;
import dev.muster.attribute.AttributeCallbacks;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The functions that the program gave for copying and deleting the attributes of a keyval. */
final class KeyvalCallbacks implements AttributeCallbacks<ObjectWithAttributes, AttributeValue> {
  /** C takes this many arguments by value, in both functions. */
  private static final int BY_VALUE = 4;

  private final long copy;
  private final long delete;
  private final long state;

  /** Fortran's functions take every argument by reference, and one more for their result. */
  private final boolean fortran = CallingThread.current().isFortran();

  KeyvalCallbacks(long copy, long delete, long state) {
    this.copy = copy;
    this.delete = delete;
    this.state = state;
  }

  @Override
  public @Nullable AttributeValue copy(
      ObjectWithAttributes object, int keyval, AttributeValue value) {
    if (copy == ProgramAbi.STANDARD_DUP_FN) {
      return value.withBits(value.bits());
    }
    // The last three are the new value, the flag that says if there is one, and Fortran's ierror.
    long[] words = {Downcalls.handle(object.handle()), keyval, state, value.bits(), 0, 0, 0};
    if (copy != 0) {
      call(copy, words);
    }
    return (int) words[5] == 0 ? null : value.withBits(words[4]);
  }

  @Override
  public void delete(ObjectWithAttributes object, int keyval, AttributeValue value) {
    if (delete != 0) {
      call(delete, new long[] {Downcalls.handle(object.handle()), keyval, value.bits(), state, 0});
    }
  }

  /** Calls a function, and updates the words that it writes. The last is Fortran's ierror. */
  private void call(long function, long[] words) {
    long returned =
        Downcalls.callWithPointers(
            words,
            at -> {
              long[] arguments = new long[words.length];
              Arrays.setAll(
                  arguments, i -> i < BY_VALUE && !fortran ? words[i] : at + (long) Long.BYTES * i);
              return Downcalls.call(function, arguments);
            });
    int code = Downcalls.returnedCode(fortran ? words[words.length - 1] : returned);
    if (code != MPI_SUCCESS) {
      throw Errors.returnedByCallback(code);
    }
  }
}
