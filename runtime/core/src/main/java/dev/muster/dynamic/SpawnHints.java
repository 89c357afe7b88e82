package dev.muster.dynamic;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.settings.InitialErrhandler;
import dev.muster.settings.MemoryKinds;
import dev.muster.settings.RankVariables;
import dev.muster.settings.Setting;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The info keys that the standard reserves for one program of a spawn. */
final class SpawnHints {
  private static final int MAX_FILE_BYTES = 64 << 10;
  private static final String NUMBER = "\\s*([-+]?\\d{1,10})\\s*";
  private static final Pattern TRIPLET =
      Pattern.compile(NUMBER + "(?::" + NUMBER + "(?::" + NUMBER + ")?)?");

  /** The JVM's name for an architecture, by the names that a program may use. */
  private static final Map<String, String> ARCHITECTURES =
      Map.of(
          "amd64", "amd64", "x86_64", "amd64", "aarch64", "aarch64", "arm64", "aarch64", "ppc64le",
          "ppc64le", "riscv64", "riscv64");

  private final Map<String, String> hints = new HashMap<>();

  /** Takes the keys of the info, and then those others that its {@code file} has. */
  SpawnHints(Map<String, String> given) {
    String file = given.getOrDefault("file", "");
    if (!file.isBlank()) {
      readFile(file);
    }
    hints.putAll(given);
  }

  private void readFile(String file) {
    byte[] bytes;
    try (InputStream in = new FileInputStream(file)) {
      bytes = in.readNBytes(MAX_FILE_BYTES + 1);
    } catch (IOException e) {
      throw new CallException(
          ErrorClass.SPAWN, "the info's file cannot be read: " + e.getMessage(), e);
    }
    if (bytes.length > MAX_FILE_BYTES) {
      throw new CallException(
          ErrorClass.SPAWN, file + " is over the limit of " + (MAX_FILE_BYTES >> 10) + " KiB");
    }
    int number = 0;
    for (String line : new String(bytes, UTF_8).replace("\uFEFF", "").lines().toList()) {
      number++;
      if (!line.isBlank() && !line.strip().startsWith("#")) {
        String[] entry = line.split("=", 2);
        if (entry.length < 2) {
          throw new CallException(
              ErrorClass.SPAWN, "line " + number + " of " + file + " is not KEY=VALUE");
        }
        hints.put(entry[0].strip().toLowerCase(Locale.ROOT), entry[1].strip());
      }
    }
  }

  String get(String key) {
    return hints.getOrDefault(key, "");
  }

  /** How many ranks to start: the most that {@code soft} allows, since hosts are never full. */
  int ranks(int maxprocs) {
    if (get("soft").isBlank()) {
      return maxprocs;
    }
    long most = 0;
    for (String triplet : get("soft").split(",", -1)) {
      most = Math.max(most, largestOf(triplet, maxprocs));
    }
    if (most < 1) {
      throw new CallException(
          ErrorClass.SPAWN,
          "soft is \"" + get("soft") + "\", which has no number from 1 to " + maxprocs);
    }
    return (int) most;
  }

  /** The largest number of {@code a}, {@code a:b} or {@code a:b:c} up to a limit, or else 0. */
  private long largestOf(String triplet, int limit) {
    Matcher parts = TRIPLET.matcher(triplet);
    if (!parts.matches() || (parts.group(3) != null && Long.parseLong(parts.group(3)) == 0)) {
      throw wrong("soft", "a list such as 1,2:8,16:64:16");
    }
    long first = Long.parseLong(parts.group(1));
    long last = parts.group(2) == null ? first : Long.parseLong(parts.group(2));
    long step = parts.group(3) == null ? 1 : Long.parseLong(parts.group(3));
    long top = Math.min(limit, step > 0 ? last : first);
    long largest = top - Math.floorMod(top - first, Math.abs(step));
    return largest >= (step > 0 ? first : last) ? largest : 0;
  }

  /** Fails if {@code arch} names an architecture other than this host's. It ignores other words. */
  void checkArchitecture() {
    String own = System.getProperty("os.arch");
    if (!ARCHITECTURES
        .getOrDefault(get("arch").strip().toLowerCase(Locale.ROOT), own)
        .equals(own)) {
      throw new CallException(
          ErrorClass.SPAWN, "arch is " + get("arch") + ", but the job runs on " + own);
    }
  }

  /** The variables that carry the remaining keys to the new ranks, given the root's own. */
  Map<String, String> variables(Map<String, String> environment) {
    Map<String, String> variables = new TreeMap<>();
    if (!get("path").isEmpty()) {
      variables.put(
          "PATH",
          get("path") + (environment.containsKey("PATH") ? ":" + environment.get("PATH") : ""));
    }
    String appnum = get("appnum").strip();
    if (!appnum.matches("\\d{0,9}")) {
      throw wrong("appnum", "a whole number, from 0");
    }
    if (!appnum.isEmpty() || environment.containsKey(RankVariables.APPNUM)) {
      variables.put(RankVariables.APPNUM, appnum); // An empty value keeps the root's from them.
    }
    if (!get(InitialErrhandler.KEY).isEmpty()) {
      InitialErrhandler handler =
          InitialErrhandler.named(get(InitialErrhandler.KEY))
              .orElseThrow(() -> wrong(InitialErrhandler.KEY, InitialErrhandler.CHOICES));
      variables.put(Setting.INITIAL_ERRHANDLER.variable(), handler.toString());
    }
    if (!get(MemoryKinds.KEY).isEmpty()) {
      variables.put(Setting.MEMORY_ALLOC_KINDS.variable(), get(MemoryKinds.KEY));
    }
    return variables;
  }

  private CallException wrong(String key, String expected) {
    return new CallException(
        ErrorClass.INFO_VALUE, key + " is \"" + get(key) + "\", and must be " + expected);
  }
}
