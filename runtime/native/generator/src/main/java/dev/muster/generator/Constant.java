package dev.muster.generator;

import java.util.Locale;
import java.util.Optional;

/**
 * One constant.
 *
 * @param kind the set that it belongs to
 * @param name its name with the prefix
 * @param value its value in MPICH's ABI, as C and Java write it
 * @param standardValue its value in the standard ABI
 * @param detail the rest of its row: a datatype's type in the core, or an error's meaning
 */
record Constant(String kind, String name, String value, String standardValue, String detail) {
  private static final String ABSENT = "-";

  /** Returns the kind of handle that it is, if it is one. */
  Optional<Kind> handle() {
    return Character.isUpperCase(kind.charAt(0)) ? Optional.of(Kind.parse(kind)) : Optional.empty();
  }

  boolean isIn(Abi abi) {
    return !value(abi).equals(ABSENT);
  }

  String value(Abi abi) {
    return abi == Abi.MPICH ? value : standardValue;
  }

  /** Returns the constant of the enum Translation that translates it, if there is one. */
  Optional<String> translation() {
    return switch (kind) {
      case "int", "length", "offset" -> Optional.empty();
      case "key" -> Optional.of("KEYVAL");
      default ->
          handle().map(Kind::translation).or(() -> Optional.of(kind.toUpperCase(Locale.ROOT)));
    };
  }

  boolean isErrorClass() {
    return kind.equals("error") && !detail.isEmpty();
  }

  boolean isInFortran() {
    return isIn(Abi.MPICH) && !name.startsWith("MPI_T_") && !name.startsWith("MPIX_");
  }

  int fortranValue() {
    int number = Long.decode(value).intValue();
    return switch (kind) {
      case "key" -> number + 1;
      case "length" -> number - 1;
      default -> number;
    };
  }
}
