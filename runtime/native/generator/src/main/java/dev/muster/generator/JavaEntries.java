package dev.muster.generator;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Writes the Java entry points. Each reads its arguments from the shim's frame, calls the method
 * that carries the function out, and hands an error to the handler of the object concerned.
 */
final class JavaEntries {
  static final String HEAD =
      """
      package dev.muster.abi;

      import dev.muster.datatype.*;
      import dev.muster.datatype.reduction.*;
      import dev.muster.diagnosis.*;

      """;

  private final Function function;
  private final List<Parameter> parameters;

  private JavaEntries(Function function) {
    this.function = function;
    this.parameters = function.parameters();
  }

  /**
   * The classes, by name. There is one for each topic, so that a program loads only what it uses.
   */
  static Map<String, String> of(Tables tables) {
    Map<String, String> classes = new LinkedHashMap<>();
    StringBuilder topics = new StringBuilder();
    tables
        .topics()
        .forEach(
            (topic, functions) -> {
              classes.put(topic + "Entries", topic(topic, functions));
              topics.append(
                  "      case %d -> %sEntries.call(function & 0xff, frame);\n"
                      .formatted(classes.size(), topic));
            });
    classes.put("Entries", dispatcher("Entries", "function >> 8", topics, ""));
    return classes;
  }

  private static String topic(String topic, List<Function> functions) {
    StringBuilder cases = new StringBuilder();
    StringBuilder methods = new StringBuilder();
    for (int i = 0; i < functions.size(); i++) {
      cases.append("      case %d -> %s(frame);\n".formatted(i, functions.get(i).name()));
      methods.append(new JavaEntries(functions.get(i)).method());
    }
    return dispatcher(topic + "Entries", "function", cases, methods);
  }

  private static String dispatcher(
      String name, String selector, CharSequence cases, CharSequence methods) {
    return HEAD
        + """
        final class %s {
          static int call(int function, long frame) {
            return switch (%s) {
        %s      default -> throw new IllegalArgumentException("no function " + function);
            };
          }
        %s}
        """
            .formatted(name, selector, cases, methods);
  }

  private String method() {
    List<String> arguments = new ArrayList<>(function.first());
    parameters.stream()
        .filter(parameter -> parameter.used() && parameter.shape() != Parameter.Shape.RESULT)
        .forEach(parameter -> arguments.add(argument(parameter)));
    arguments.addAll(function.last());
    String call =
        function.topic() + "Calls." + function.method() + "(" + String.join(", ", arguments) + ")";
    boolean returns =
        !parameters.isEmpty() && parameters.getLast().shape() == Parameter.Shape.RESULT;
    return """

          private static int %s(long frame) {
            try {
              %s;
              return 0;
            } catch (CallException e) {
              return Errors.raise(e, %s);
            }
          }
        """
        .formatted(function.name(), returns ? store(parameters.getLast(), call) : call, owner());
  }

  private String word(Parameter parameter) {
    return "Words.get(frame + " + Long.BYTES * parameters.indexOf(parameter) + ")";
  }

  private String argument(Parameter parameter) {
    Kind kind = parameter.kind();
    String word = word(parameter);
    if (kind == Kind.STATUS) {
      return "new Status(" + word + ")";
    }
    if (kind == Kind.STRING && !parameter.isArray()) {
      String text = "new Text(%s, \"%s\")".formatted(word, parameter.name());
      return parameter.shape() == Parameter.Shape.VALUE ? text + ".read()" : text;
    }
    if (!parameter.isValue()) {
      return numbers(parameter);
    }
    int place = parameters.indexOf(parameter);
    if (kind == Kind.TYPE && parameter.shape() == Parameter.Shape.VALUE && place > 0) {
      Parameter before = parameters.get(place - 1);
      if (before.name().endsWith("count") && before.isValue()) {
        return "Datatype.forCount((int) %s, %s)".formatted(word, word(before));
      }
    }
    if (kind.isHandle() && parameter.shape() == Parameter.Shape.VALUE) {
      return "%s.HANDLES.get((int) %s)".formatted(kind.javaClass(), word);
    }
    return switch (kind) {
      case BOOL -> word + " != 0";
      case RANK -> "Ranks.translate((int) " + word + ")";
      default -> kind == Kind.INT || kind.isHandle() ? "(int) " + word : word;
    };
  }

  private String numbers(Parameter parameter) {
    Kind kind = parameter.kind();
    String wide =
        kind == Kind.OLDAINT || kind == Kind.OLDPOINTER
            ? "!Caller.current().isFortran()"
            : "" + kind.isWide(function.isLarge());
    return "new Numbers(%s, %s, \"%s\")".formatted(word(parameter), wide, parameter.name());
  }

  private String store(Parameter result, String call) {
    String value =
        switch (result.kind()) {
          case OPERATION -> "Request.HANDLES.export(new Request(%s, %s))".formatted(call, owner());
          case STARTER ->
              "Request.HANDLES.export(Request.persistent(%s, %s))".formatted(call, owner());
          default ->
              result.kind().isHandle()
                  ? result.kind().javaClass() + ".HANDLES.export(" + call + ")"
                  : call;
        };
    return numbers(result) + ".set(" + value + ")";
  }

  /** The object whose handler gets the function's errors. */
  private String owner() {
    boolean ofFiles = function.name().startsWith("MPI_File_");
    Set<Kind> owners = ofFiles ? Set.of(Kind.FILE) : Set.of(Kind.COMM, Kind.WIN);
    for (Parameter parameter : parameters) {
      boolean freed =
          !function.name().contains("_get_")
              && parameters.size() == 1
              && parameter.shape() == Parameter.Shape.WRITTEN;
      if (owners.contains(parameter.kind()) && (parameter.isValue() || freed)) {
        String handle = freed ? numbers(parameter) + ".orZero()" : word(parameter);
        return "%s.owner((int) %s)".formatted(parameter.kind().javaClass(), handle);
      }
    }
    return ofFiles ? "File.NONE" : "Comm.WORLD";
  }
}
