package dev.muster.generator;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** Writes the Java classes that hold the constants, and that translate them for the core. */
final class JavaConstants {
  private JavaConstants() {}

  static String constants(Tables tables) {
    return """
        package dev.muster.abi.constant;

        public final class Constants {
        %s}
        """
        .formatted(lines(tables.constants(), "  public static final int %1$s = %2$s;"));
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
              case MPI_SUCCESS -> "No error";
        %s      default -> "";
            };
          }
        }
        """
        .formatted(
            lines(errors, "      case %1$s -> %1$s;").replace("case MPI_ERR_", "case "),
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
