package dev.muster.generator;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;

/** Writes the C functions. Each passes its arguments to Java in an array of words, the frame. */
final class CShim {
  private CShim() {}

  /** Returns the functions that both libraries have. One object file serves the two. */
  static String ofBothAbis(Tables tables) {
    return of(tables, true);
  }

  static String ofMpichsAbiOnly(Tables tables) {
    return of(tables, false);
  }

  /** Returns a header that names each function's number. */
  static String numbers(Tables tables) {
    Map<String, Integer> numbers = tables.numbers();
    return tables.functions().stream()
        .map(
            function ->
                "  NUMBER_%s = %d,\n".formatted(function.name(), numbers.get(function.name())))
        .collect(joining("", "enum {\n", "};\n"));
  }

  private static String of(Tables tables, boolean standard) {
    Map<String, Integer> numbers = tables.numbers();
    return "#include \"internal.h\"\n\n"
        + tables.functions().stream()
            .filter(function -> function.isIn(Abi.STANDARD) == standard)
            .map(function -> define(function, requireNonNull(numbers.get(function.name()))))
            .collect(joining("\n"));
  }

  private static String define(Function function, int number) {
    List<Parameter> parameters = function.parameters();
    StringBuilder body = new StringBuilder();
    if (function.flags().contains("+early")) {
      body.append(
          "  if (!muster_started() && %1$s) return *%1$s = 0;\n"
              .formatted(parameters.getLast().name()));
    }
    if (function.flags().contains("+inC")) {
      String names = parameters.stream().map(Parameter::name).collect(joining(", "));
      body.append("  if (muster_%s(%s)) return 0;\n".formatted(function.method(), names));
    }
    String words =
        parameters.stream().map(parameter -> "(int64_t)" + parameter.name()).collect(joining(", "));
    body.append("  const int64_t frame[] = {%s};\n".formatted(words.isEmpty() ? "0" : words));
    return """
        %s {
        %s  return muster_call(%s, frame, "%s", __builtin_return_address(0));
        }
        REPLACEABLE(%4$s);
        """
        .formatted(
            function.c("P"),
            body,
            function.flags().contains("+anyThread") ? number + " | MUSTER_ANY_THREAD" : number,
            function.name());
  }
}
