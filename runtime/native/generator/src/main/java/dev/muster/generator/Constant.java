package dev.muster.generator;

import java.util.Optional;

/**
 * One constant of the ABI.
 *
 * @param name its name with the prefix
 * @param value its value as C and Java write it
 * @param detail the rest of its row: a datatype's type in the core, or an error's meaning
 */
record Constant(String kind, String name, String value, String detail) {
  /** Returns the kind of handle that it is, if it is one. */
  Optional<Kind> handle() {
    return Character.isUpperCase(kind.charAt(0)) ? Optional.of(Kind.parse(kind)) : Optional.empty();
  }

  boolean isErrorClass() {
    return kind.equals("error");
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
