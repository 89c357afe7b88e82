package dev.muster.launcher.hosts;

import static dev.muster.launcher.hosts.TextFile.quote;

import dev.muster.launcher.protocol.Limits;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads entries of the form {@code HOST[:SLOTS] [KEY=VALUE...]}, as MPI launchers write them. */
public final class Hostfile {
  private static final TextFile FILE = new TextFile("hostfile", "BadHosts", Limits.HOSTFILE_BYTES);

  private static final String FORM =
      "Write HOST[:SLOTS] [slots=N] [port=N] [name=NAME] [iface=NAME,...], with an IPv6 address in"
          + " brackets.";

  /** No name begins with a dash, so none can pass for an option of ssh. */
  private static final Pattern HOST =
      Pattern.compile(
          "(?:\\[([\\p{XDigit}:.]{2,45}(?:%[\\w.-]{1,15})?)]|(\\w[\\w.@-]{0,252}))(?::([^:]*))?");

  private static final Pattern NAME = Pattern.compile("\\w[\\w.-]{0,252}");
  private static final Pattern INTERFACES = Pattern.compile("[\\w.:,-]{1,255}");
  private static final Pattern NUMBER = Pattern.compile("\\d{1,9}");
  private static final Pattern SPACE = Pattern.compile("[\\s\\p{Z}]+");

  /** Open MPI allows spaces around an equals sign. */
  private static final Pattern SEPARATOR = Pattern.compile(" ?(=) ?");

  private Hostfile() {}

  public static List<HostEntry> read(String file) {
    return parse(file, FILE.read(file));
  }

  /** Reads one entry a line. Blank lines, and all from a {@code #} on, are left out. */
  public static List<HostEntry> parse(String file, String text) {
    List<HostEntry> hosts = new ArrayList<>();
    int number = 0;
    for (String line : FILE.lines(file, text)) {
      number++;
      int comment = line.indexOf('#');
      add(hosts, file + ", line " + number, comment < 0 ? line : line.substring(0, comment));
    }
    return nonEmpty(hosts, file);
  }

  /** Reads the value of {@code -hosts}: entries between commas. */
  public static List<HostEntry> parseList(String list) {
    List<HostEntry> hosts = new ArrayList<>();
    for (String entry : list.split(",", -1)) {
      add(hosts, "-hosts", entry);
    }
    return nonEmpty(hosts, "-hosts");
  }

  private static void add(List<HostEntry> hosts, String where, String entry) {
    String text = SPACE.matcher(entry).replaceAll(" ").strip();
    if (text.isEmpty()) {
      return;
    }
    if (hosts.size() == Limits.RANKS) {
      throw FILE.error(where + ": there are more than " + Limits.RANKS + " entries.", "");
    }
    hosts.add(entry(where, SEPARATOR.matcher(text).replaceAll("$1").split(" ", -1)));
  }

  private static HostEntry entry(String where, String[] words) {
    Matcher host = HOST.matcher(words[0]);
    if (!host.matches()) {
      throw FILE.error(where + ": " + quote(words[0]) + " is not a host.", FORM);
    }
    String address = host.group(1) != null ? host.group(1) : host.group(2);
    int slots = host.group(3) == null ? 0 : slots(where, host.group(3));
    int mostSlots = 1;
    OptionalInt port = OptionalInt.empty();
    String name = address;
    String iface = "";
    String user = "";
    for (int i = 1; i < words.length; i++) {
      int equals = words[i].indexOf('=');
      String key = words[i].substring(0, Math.max(equals, 0)).toLowerCase(Locale.ROOT);
      String value = words[i].substring(equals + 1);
      switch (key) {
        case "slots", "cpu", "count" -> {
          if (slots != 0 && slots != slots(where, value)) {
            throw FILE.error(where + ": " + name + " has two numbers of slots.", "Keep one.");
          }
          slots = slots(where, value);
        }
        case "max_slots", "max-slots" -> mostSlots = slots(where, value);
        case "port" -> port = OptionalInt.of(number(where, "port", value, 65_535));
        case "name" -> name = text(where, "name", value, NAME);
        case "iface" -> iface = text(where, "interfaces", value, INTERFACES);
        case "user", "username" -> user = text(where, "user", value, NAME) + "@";
        case "ifhn", "binding" -> {} // Ranks try every address, and the agent binds them.
        default ->
            throw FILE.error(where + ": " + quote(words[i]) + " cannot follow a host.", FORM);
      }
    }
    return new HostEntry(
        address.contains("@") ? address : user + address,
        slots == 0 ? mostSlots : slots,
        port,
        name,
        iface);
  }

  private static int slots(String where, String text) {
    return number(where, "slots", text, Limits.RANKS_PER_HOST);
  }

  private static int number(String where, String what, String text, int limit) {
    int value = NUMBER.matcher(text).matches() ? Integer.parseInt(text) : 0;
    if (value < 1 || value > limit) {
      throw FILE.error(
          where + ": the " + what + " cannot be " + quote(text) + ".",
          "Give a whole number from 1 to " + limit + ".");
    }
    return value;
  }

  private static String text(String where, String what, String text, Pattern form) {
    if (!form.matcher(text).matches()) {
      throw FILE.error(where + ": the " + what + " cannot be " + quote(text) + ".", FORM);
    }
    return text;
  }

  private static List<HostEntry> nonEmpty(List<HostEntry> hosts, String source) {
    if (hosts.isEmpty()) {
      throw FILE.error(source + " names no host.", FORM);
    }
    return hosts;
  }
}
