package dev.muster.generator;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** The contents of {@code functions/*.txt} and {@code constants.txt}. */
record Tables(List<Function> functions, List<Constant> constants) {
  /** The files in {@code functions}, in the order of the header. */
  private static final List<String> CHAPTERS =
      List.of(
          "session",
          "errhandler",
          "pointtopoint",
          "request",
          "collective",
          "datatype",
          "group",
          "communicator",
          "topology",
          "attribute",
          "info",
          "dynamic",
          "rma",
          "io",
          "tool",
          "abi",
          "extension");

  private record Row(String section, List<String> words) {}

  static Tables read() {
    List<Function> functions = new ArrayList<>();
    for (Row row :
        CHAPTERS.stream().flatMap(name -> rows("functions/" + name + ".txt").stream()).toList()) {
      functions.addAll(Function.parse(row.section, row.words));
    }
    List<Constant> constants = new ArrayList<>();
    for (Row row : rows("constants.txt")) {
      List<String> words = row.words;
      String detail = String.join(" ", words.subList(3, words.size()));
      constants.add(
          new Constant(
              row.section, Function.withPrefix(words.get(0)), words.get(1), words.get(2), detail));
    }
    return new Tables(functions, constants);
  }

  List<Constant> constants(Abi abi) {
    return constants.stream().filter(constant -> constant.isIn(abi)).toList();
  }

  /** Returns the functions by section. */
  Map<String, List<Function>> sections() {
    return functions.stream()
        .collect(Collectors.groupingBy(Function::section, LinkedHashMap::new, Collectors.toList()));
  }

  /**
   * Returns the number by which the shim names each function to Java. The low byte is the
   * function's index in its section, and the rest is the section's number.
   */
  Map<String, Integer> numbers() {
    Map<String, Integer> numbers = new HashMap<>();
    int section = 0;
    for (List<Function> members : sections().values()) {
      section++;
      for (int i = 0; i < members.size(); i++) {
        numbers.put(members.get(i).name(), section << 8 | Objects.checkIndex(i, 1 << 8));
      }
    }
    return numbers;
  }

  static String resource(String name) {
    try (InputStream in = requireNonNull(Tables.class.getResourceAsStream("/" + name), name)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static List<Row> rows(String table) {
    List<Row> rows = new ArrayList<>();
    String section = "";
    for (String line : resource(table).replaceAll("\n +", " ").lines().toList()) {
      if (line.startsWith("== ")) {
        section = line.substring(3);
      } else if (!line.isBlank() && !line.startsWith("#")) {
        rows.add(new Row(section, List.of(line.split(" +"))));
      }
    }
    return rows;
  }
}
