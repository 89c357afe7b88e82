package dev.muster.generator;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Writes the Java classes that hold the constants, and that translate them for the core. */
final class JavaConstants {
  private JavaConstants() {}

  static String constants(Tables tables) {
    return """
        package dev.muster.abi.constant;

        public final class Constants {
        %s}
        """
        .formatted(tables.constants().stream().map(JavaConstants::field).collect(joining()));
  }

  /** The length of a string is that of the program's ABI. All other values are MPICH's. */
  private static String field(Constant constant) {
    String value = constant.value(constant.isIn(Abi.MPICH) ? Abi.MPICH : Abi.STANDARD);
    if (constant.kind().equals("length") && !value.equals(constant.standardValue())) {
      value = "ProgramAbi.IS_STANDARD ? " + constant.standardValue() + " : " + value;
    }
    return "  public static final int " + constant.name() + " = " + value + ";\n";
  }

  static String translation(Tables tables) {
    Map<String, List<String>> pairs = new LinkedHashMap<>();
    for (Constant constant : tables.constants(Abi.STANDARD)) {
      if (constant.isIn(Abi.MPICH)) {
        constant
            .translation()
            .ifPresent(
                set ->
                    pairs
                        .computeIfAbsent(set, _ -> new ArrayList<>())
                        .add(constant.value() + ", " + constant.standardValue()));
      }
    }
    return Tables.resource("Translation.java.in")
        .replace(
            "@SETS@",
            pairs.entrySet().stream()
                .map(set -> "  " + set.getKey() + "(" + String.join(", ", set.getValue()) + ")")
                .collect(joining(",\n")));
  }

  static String errorClasses(Tables tables) {
    List<Constant> errors = tables.constants().stream().filter(Constant::isErrorClass).toList();
    return """
        package dev.muster.abi.constant;

        import static dev.muster.abi.constant.Constants.*;

        import dev.muster.diagnosis.ErrorClass;

        public final class ErrorClasses {
          public static int number(ErrorClass error) {
            return switch (error) {
        %s    };
          }

          /** Returns an empty string for a number that is not a class of error. */
          public static String meaning(int error) {
            return switch (error) {
        %s      default -> "";
            };
          }
        }
        """
        .formatted(
            lines(
                    errors.stream().filter(error -> error.name().startsWith("MPI_ERR_")).toList(),
                    "      case %1$s -> %1$s;")
                .replace("case MPI_ERR_", "case "),
            lines(errors, "      case %1$s -> \"%3$s\";"));
  }

  static String predefinedDatatypes(Tables tables) {
    List<Constant> types =
        tables.constants().stream()
            .filter(constant -> !constant.isErrorClass() && !constant.detail().isEmpty())
            .toList();
    return """
        package dev.muster.abi.datatype;

        import static dev.muster.abi.constant.Constants.*;

        import dev.muster.datatype.*;

        final class PredefinedDatatypes {
          static @org.jspecify.annotations.Nullable Datatype create(int handle) {
            return switch (handle) {
        %s      default -> null;
            };
          }
        }
        """
        .formatted(lines(types, "      case %1$s -> new Datatype(\"%1$s\", %3$s);"));
  }

  /** Writes one line for each constant. The format is given its name, value and detail. */
  private static String lines(List<Constant> constants, String format) {
    return constants.stream()
        .map(one -> format.formatted(one.name(), one.value(), one.detail()) + "\n")
        .collect(joining());
  }
}
