package dev.muster.abi.datatype;

import static dev.muster.abi.constant.Constants.MPI_COMBINER_NAMED;

import dev.muster.abi.argument.IntegerPointer;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;

/** The calls that tell how a datatype was made. */
public final class TypeContentsCalls {
  private TypeContentsCalls() {}

  public static int typeGetEnvelope(
      Datatype type, IntegerPointer integers, IntegerPointer addresses, IntegerPointer types) {
    refuseLargeCounts(type, "MPI_Type_get_envelope_c");
    return envelope(type, integers, addresses, types);
  }

  public static int typeGetEnvelope(
      Datatype type,
      IntegerPointer integers,
      IntegerPointer addresses,
      IntegerPointer largeCounts,
      IntegerPointer types) {
    largeCounts.set(type.contents.largeCounts.length());
    return envelope(type, integers, addresses, types);
  }

  private static int envelope(
      Datatype type, IntegerPointer integers, IntegerPointer addresses, IntegerPointer types) {
    integers.set(type.contents.integers.length());
    addresses.set(type.contents.addresses.length());
    types.set(type.oldTypes.size());
    return type.contents.combiner;
  }

  public static void typeGetContents(
      Datatype type,
      long maxIntegers,
      long maxAddresses,
      long maxTypes,
      IntegerPointer integers,
      IntegerPointer addresses,
      IntegerPointer types) {
    refuseLargeCounts(type, "MPI_Type_get_contents_c");
    typeGetContents(
        type, maxIntegers, maxAddresses, 0, maxTypes, integers, addresses, addresses, types);
  }

  public static void typeGetContents(
      Datatype type,
      long maxIntegers,
      long maxAddresses,
      long maxLargeCounts,
      long maxTypes,
      IntegerPointer integers,
      IntegerPointer addresses,
      IntegerPointer largeCounts,
      IntegerPointer types) {
    Contents contents = type.contents;
    if (contents.combiner == MPI_COMBINER_NAMED) {
      throw new CallException(
          ErrorClass.TYPE, "datatype " + type.name() + " is predefined, and has no contents");
    }
    if (maxIntegers < contents.integers.length()
        || maxAddresses < contents.addresses.length()
        || maxLargeCounts < contents.largeCounts.length()
        || maxTypes < type.oldTypes.size()) {
      throw new CallException(
          ErrorClass.OTHER, "an array is shorter than MPI_Type_get_envelope says");
    }
    store(contents.integers, integers);
    store(contents.addresses, addresses);
    store(contents.largeCounts, largeCounts);
    types.fill(
        type.oldTypes.stream().mapToInt(Datatype.HANDLES::export).toArray(), type.oldTypes.size());
  }

  private static void store(Contents.Numbers numbers, IntegerPointer to) {
    long[] values = numbers.toArray();
    for (int i = 0; i < values.length; i++) {
      to.set(i, values[i]);
    }
  }

  private static void refuseLargeCounts(Datatype type, String rightCall) {
    if (type.contents.largeCounts.length() > 0) {
      throw new CallException(
          ErrorClass.TYPE, "a constructor with large counts made the datatype; call " + rightCall);
    }
  }
}
