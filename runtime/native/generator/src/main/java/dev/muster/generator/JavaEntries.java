package dev.muster.generator;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Writes the Java entry points. Each reads its arguments from the shim's frame, calls the method
 * that implements the function, and raises an error on the object that the call concerns.
 */
final class JavaEntries {
  /** The packages, below {@code dev.muster.abi}, that the code for arguments and errors needs. */
  private static final List<String> IMPORTS =
      List.of(
          "argument",
          "collective",
          "communicator",
          "constant",
          "datatype",
          "errhandler",
          "group",
          "info",
          "io",
          "pointtopoint",
          "process",
          "request",
          "rma",
          "session");

  private final Function function;
  private final List<Parameter> parameters;

  /** Whether the arguments are translated, from the standard ABI. */
  private final boolean translates;

  private JavaEntries(Function function, Abi abi) {
    this.translates = abi == Abi.STANDARD;
    this.function = function;
    this.parameters = function.parameters();
  }

  /**
   * Returns the sources by class name. Each section of the table gets a class, so that a program
   * loads only those that it uses. Each ABI has its own classes, so that MPICH's pays nothing for
   * the translation.
   */
  static Map<String, String> of(Tables tables, Abi abi) {
    String prefix = abi == Abi.STANDARD ? "Standard" : "";
    Map<String, String> classes = new LinkedHashMap<>();
    StringBuilder cases = new StringBuilder();
    tables
        .sections()
        .forEach(
            (section, functions) -> {
              String name =
                  prefix + section.substring(section.indexOf('.') + 1).replace("Calls", "Entries");
              classes.put(name, entries(name, functions, abi));
              cases.append(
                  "      case %d -> %s.call(function & 0xff, frame);\n"
                      .formatted(classes.size(), name));
            });
    classes.put(prefix + "Entries", dispatcher(prefix + "Entries", "function >> 8", cases, ""));
    return classes;
  }

  /** Returns a class that has the number by which the shim calls each function. */
  static String numbers(Tables tables) {
    StringBuilder constants = new StringBuilder();
    new TreeMap<>(tables.numbers())
        .forEach(
            (name, number) ->
                constants.append("  static final int %s = %d;\n".formatted(name, number)));
    return "package dev.muster.abi.entry;\n\nfinal class FunctionNumbers {\n" + constants + "}\n";
  }

  private static String entries(String name, List<Function> functions, Abi abi) {
    StringBuilder cases = new StringBuilder();
    StringBuilder methods = new StringBuilder();
    for (int i = 0; i < functions.size(); i++) {
      cases.append("      case %d -> %s(frame);\n".formatted(i, functions.get(i).name()));
      methods.append(new JavaEntries(functions.get(i), abi).method());
    }
    return dispatcher(name, "function", cases, methods);
  }

  private static String dispatcher(
      String name, String selector, CharSequence cases, CharSequence methods) {
    String imports =
        IMPORTS.stream()
            .map("import dev.muster.abi.%s.*;\n"::formatted)
            .collect(Collectors.joining());
    return """
        package dev.muster.abi.entry;

        %simport dev.muster.diagnosis.CallException;

        final class %s {
          static int call(int function, long frame) {
            return switch (%s) {
        %s      default -> throw new IllegalArgumentException("no function " + function);
            };
          }
        %s}
        """
        .formatted(imports, name, selector, cases, methods);
  }

  private String method() {
    String calls = "dev.muster.abi." + function.section() + ".";
    List<String> arguments = new ArrayList<>();
    function
        .leadingConstants()
        .forEach(
            constant ->
                arguments.add(
                    constant.equals("LARGE") ? "" + function.isLarge() : calls + constant));
    parameters.stream()
        .filter(parameter -> parameter.used() && parameter.shape() != Parameter.Shape.RESULT)
        .forEach(parameter -> arguments.add(argument(parameter)));
    arguments.addAll(function.trailingArguments());
    String call = calls + function.method() + "(" + String.join(", ", arguments) + ")";
    boolean returns =
        !parameters.isEmpty() && parameters.getLast().shape() == Parameter.Shape.RESULT;
    String statement = returns ? store(parameters.getLast(), call) : call;
    return """

          private static int %s(long frame) {
            try {
              %s;
            }%s catch (CallException e) {
              return %s;
            }
          }
        """
        .formatted(
            function.name(),
            function.flags().contains("+returns")
                ? "return " + call
                : statement + ";\n      return 0",
            function.flags().contains("+nohandler")
                ? " catch (dev.muster.tool.ToolException e) {\n      return dev.muster.abi.tool.ToolErrors.code(e);\n    }"
                : "",
            function.flags().contains("+nohandler")
                ? "Constants.MPI_T_ERR_INVALID"
                : "Errors.raise(e, " + raisedOn() + ")");
  }

  private String word(Parameter parameter) {
    return "Pointers.getLong(frame + " + Long.BYTES * parameters.indexOf(parameter) + ")";
  }

  /** Returns an expression for a parameter that is an int, with its value in MPICH's ABI. */
  private String integer(Parameter parameter) {
    String raw = "(int) " + word(parameter);
    return isTranslated(parameter)
        ? "Translation.%s.fromProgram(%s)".formatted(parameter.translation(), raw)
        : raw;
  }

  private boolean isTranslated(Parameter parameter) {
    return translates && !parameter.translation().isEmpty();
  }

  private String argument(Parameter parameter) {
    Kind kind = parameter.kind();
    String word = word(parameter);
    if (kind == Kind.STATUS) {
      return "new StatusPointer(" + word + ")";
    }
    if (kind == Kind.STRING && !parameter.isArray()) {
      String text = "new StringPointer(%s, \"%s\")".formatted(word, parameter.name());
      return parameter.shape() == Parameter.Shape.VALUE ? text + ".read()" : text;
    }
    if (!parameter.isValue()) {
      return integerPointer(parameter);
    }
    int position = parameters.indexOf(parameter);
    if (kind == Kind.TYPE && parameter.shape() == Parameter.Shape.VALUE && position > 0) {
      Parameter before = parameters.get(position - 1);
      if (before.name().endsWith("count") && before.isValue()) {
        return "Datatype.forCount(%s, %s)".formatted(integer(parameter), word(before));
      }
    }
    if (kind.isHandle() && parameter.shape() == Parameter.Shape.VALUE) {
      return "%s.HANDLES.get(%s)".formatted(kind.javaClass(), integer(parameter));
    }
    return switch (kind) {
      case BOOL -> word + " != 0";
      case RANK -> "RankConstants.translate(" + integer(parameter) + ")";
      case INT, NAMED_INT, ERRCODE -> integer(parameter);
      case OFFSET ->
          isTranslated(parameter) ? "ProgramAbi.fromStandardDisplacement(" + word + ")" : word;
      // Elsewhere the standard ABI's MPI_IN_PLACE may be the address of an empty buffer.
      case DATA, BUFFER ->
          translates && function.section().startsWith("collective.")
              ? "Buffers.fromStandard(" + word + ")"
              : word;
      default -> kind.isHandle() ? integer(parameter) : word;
    };
  }

  private String integerPointer(Parameter parameter) {
    Kind kind = parameter.kind();
    String wide =
        kind == Kind.OLDAINT || kind == Kind.OLDPOINTER
            ? "!CallingThread.current().isFortran()"
            : "" + (kind.isWide(function.isLarge()) || (translates && kind.isHandle()));
    return "new IntegerPointer(%s, %s, \"%s\", %s)"
        .formatted(
            word(parameter),
            wide,
            parameter.name(),
            isTranslated(parameter) ? "Translation." + parameter.translation() : "null");
  }

  private String store(Parameter result, String call) {
    String value =
        switch (result.kind()) {
          case OPERATION -> "Request.export(%s, %s)".formatted(call, raisedOn());
          case PERSISTENT ->
              "Request.HANDLES.export(Request.persistent(%s, %s))".formatted(call, raisedOn());
          default ->
              result.kind().isHandle()
                  ? result.kind().javaClass() + ".HANDLES.export(" + call + ")"
                  : call;
        };
    String store = integerPointer(result) + ".set(" + value + ")";
    if (Set.of(Kind.COMM, Kind.GROUP, Kind.TYPE).contains(result.kind())) {
      // As in MPICH, a null pointer fails the call before it acts, and a failure gives no object.
      String none = result.kind().javaClass() + ".HANDLES.export(null)";
      return integerPointer(result) + ".set(" + none + "); " + store;
    }
    return store;
  }

  /** Returns an expression for the object on which the function's errors are raised. */
  private String raisedOn() {
    boolean ofFiles = function.name().matches("MPI_(File_|Register_datarep).*");
    Set<Kind> kinds = ofFiles ? Set.of(Kind.FILE) : Set.of(Kind.COMM, Kind.WIN, Kind.SESSION);
    for (Parameter parameter : parameters) {
      boolean freed =
          !function.name().contains("_get_")
              && parameters.size() == 1
              && parameter.shape() == Parameter.Shape.WRITTEN;
      if (kinds.contains(parameter.kind()) && (parameter.isValue() || freed)) {
        String handle =
            freed ? "(int) " + integerPointer(parameter) + ".orZero()" : integer(parameter);
        return "%s.forErrors(%s)".formatted(parameter.kind().javaClass(), handle);
      }
    }
    return ofFiles ? "File.NULL" : "Comm.forErrors()";
  }
}
