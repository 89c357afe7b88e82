package dev.muster.generator;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One parameter of a function.
 *
 * @param type the kind as the table spells it
 * @param translation the constant of the enum Translation that its values need in the standard ABI,
 *     or ""
 * @param used whether it is passed to the Java method
 */
record Parameter(
    String name, Kind kind, String type, String translation, Shape shape, boolean used) {
  private static final Pattern FORM = Pattern.compile("(_?)(\\w+):(\\w+)(?:\\((\\w+)\\))?(.*)");

  enum Shape {
    VALUE,
    UNCHECKED,
    WRITTEN,
    ARRAY,
    WRITTEN_ARRAY,
    RESULT
  }

  static Parameter parse(String word, boolean result) {
    Matcher parts = FORM.matcher(word);
    if (!parts.matches()) {
      throw new IllegalArgumentException(word + " is not name:kind");
    }
    Shape shape =
        switch (parts.group(5)) {
          case "" -> result ? Shape.RESULT : Shape.VALUE;
          case "?" -> Shape.UNCHECKED;
          case "*" -> Shape.WRITTEN;
          case "[]" -> Shape.ARRAY;
          case "[]*" -> Shape.WRITTEN_ARRAY;
          default -> throw new IllegalArgumentException(word + " has an unknown ending");
        };
    String type = parts.group(3);
    Kind kind = Kind.parse(type);
    String set =
        kind == Kind.NAMED_INT && type.startsWith("MPI_T_")
            ? type.substring("MPI_T_".length())
            : parts.group(4);
    return new Parameter(
        parts.group(2),
        kind,
        type,
        set == null ? kind.translation() : set.toUpperCase(Locale.ROOT),
        shape,
        parts.group(1).isEmpty());
  }

  boolean isValue() {
    return shape == Shape.VALUE || shape == Shape.UNCHECKED;
  }

  boolean isArray() {
    return shape == Shape.ARRAY || shape == Shape.WRITTEN_ARRAY;
  }

  /** Returns its declaration in C. */
  String c(boolean large) {
    String base = kind == Kind.NAMED_INT || kind == Kind.NAMED_POINTER ? type : kind.c(large);
    return switch (kind) {
      case CALLBACK -> type + " *" + name;
      case TRIPLE -> "int " + name + "[][3]";
      case STRINGS -> "char **" + name + "[]";
      case STATUS, STRING, COMMAND ->
          isArray() && kind != Kind.STATUS
              ? "char *" + name + "[]"
              : (isValue() ? "const " : "") + base + " *" + name;
      default ->
          base.endsWith("*")
              ? base + name
              : switch (shape) {
                case VALUE, UNCHECKED -> base + " " + name;
                case WRITTEN, RESULT -> base + " *" + name;
                case ARRAY -> "const " + base + " " + name + "[]";
                case WRITTEN_ARRAY -> base + " " + name + "[]";
              };
    };
  }
}
