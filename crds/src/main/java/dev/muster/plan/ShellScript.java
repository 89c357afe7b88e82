package dev.muster.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits a shell's script into commands, closely enough to tell which programs it calls. */
final class ShellScript {
  /** A comment, the start of a here-document, the end of a command, or a word with its quotes. */
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?s)\\\\\n|#[^\n]*+|<<<|<<-?[ \t]*+['\"\\\\]?(?<delimiter>\\w++)['\"]?|(?<end>[;&|()`\n])"
              + "|(?<word>(?:[^\\s;&|()`'\"\\\\<]++|\\\\[^\n]|'[^']*+'|\"(?:[^\"\\\\]++|\\\\.)*+\")++)");

  private ShellScript() {}

  /** The words of each simple command, without their quotes. Nothing is expanded. */
  static List<List<String>> commands(String script) {
    List<List<String>> commands = new ArrayList<>();
    List<String> words = new ArrayList<>();
    String delimiter = null;
    Matcher token = TOKEN.matcher(script);
    while (token.find()) {
      if (token.group("word") != null) {
        words.add(token.group().replaceAll("['\"]", ""));
      } else if (token.group("delimiter") != null) {
        delimiter = token.group("delimiter");
      } else if (token.group("end") != null) {
        commands.add(List.copyOf(words));
        words.clear();
        if (delimiter != null && token.group().equals("\n")) {
          Matcher last = Pattern.compile("(?m)^\t*+" + delimiter + "$").matcher(script);
          token.region(last.find(token.end()) ? last.end() : script.length(), script.length());
          delimiter = null;
        }
      }
    }
    commands.add(words);
    return commands;
  }
}
