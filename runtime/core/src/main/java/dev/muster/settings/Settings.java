package dev.muster.settings;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.diagnosis.Diagnosis;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The checked values of the {@link Setting}s that govern a running job.
 *
 * @param fabricsRequired whether the user listed the fabrics, so that none may fall back
 * @param iface the interface of the rank whose environment this is
 */
public record Settings(
    Set<FabricKind> fabrics,
    boolean fabricsRequired,
    Optional<String> iface,
    VerbsSettings verbs,
    PortRange ports,
    int debug,
    Duration connectTimeout,
    HostTimeout hostTimeout,
    Duration stallReport,
    Path shmDirectory,
    boolean singleCopy,
    Duration initTimeout,
    Duration gracePeriod) {

  private static final String AUTO_AMONG = "auto:";
  private static final String RANGE = "(\\d{1,5})\\s*[:-]\\s*(\\d{1,5})";

  /** Ports from {@code low} to {@code high}, inclusive. Port 0 means any free port. */
  public record PortRange(int low, int high) {}

  /**
   * Reads the settings from an environment.
   *
   * @throws DiagnosedException naming the first variable whose value is wrong
   */
  public static Settings from(Map<String, String> environment) {
    try {
      return read(environment);
    } catch (DiagnosedException wrong) {
      throw new DiagnosedException(OtherMpiVariables.explain(wrong.diagnosis(), environment));
    }
  }

  private static Settings read(Map<String, String> environment) {
    // These are read elsewhere. They are checked here so that a wrong value stops mpiexec.
    isOn(environment, Setting.CHILD_RANK);
    isOn(environment, Setting.LIBMPI);
    isOn(environment, Setting.PROFILE);
    isOn(environment, Setting.WARM_UP);
    gpusPerRank(environment);
    String handler = value(environment, Setting.INITIAL_ERRHANDLER);
    if (InitialErrhandler.named(handler).isEmpty()) {
      throw wrong(Setting.INITIAL_ERRHANDLER, handler, InitialErrhandler.CHOICES);
    }
    String fabrics = value(environment, Setting.FABRICS);
    boolean among = fabrics.regionMatches(true, 0, AUTO_AMONG, 0, AUTO_AMONG.length());
    boolean any = fabrics.equalsIgnoreCase("auto");
    return new Settings(
        any
            ? new LinkedHashSet<>(List.of(FabricKind.values()))
            : fabrics(fabrics.substring(among ? AUTO_AMONG.length() : 0)),
        !any && !among,
        ofThisRank(environment, list(environment, Setting.IFACE)),
        VerbsSettings.from(environment),
        ports(environment),
        number(environment, Setting.DEBUG, 0),
        Duration.ofSeconds(number(environment, Setting.CONNECT_TIMEOUT, 1)),
        hostTimeout(environment),
        Duration.ofSeconds(number(environment, Setting.STALL_REPORT, 0)),
        Path.of(value(environment, Setting.SHM_DIR)),
        isOn(environment, Setting.SINGLE_COPY),
        Duration.ofSeconds(number(environment, Setting.INIT_TIMEOUT, 1)),
        Duration.ofSeconds(number(environment, Setting.GRACE_PERIOD, 0)));
  }

  /** A setting's text; or else what {@link OtherMpiVariables} finds for it, or its default. */
  public static String value(Map<String, String> environment, Setting setting) {
    Optional<OtherMpiVariables.Translation> translated = OtherMpiVariables.of(environment, setting);
    if (translated.isPresent()) {
      return translated.get().value();
    }
    String value = environment.getOrDefault(setting.variable(), "").strip();
    if (!value.isEmpty()) {
      return value;
    }
    return setting == Setting.HOST_TIMEOUT && HostTimeout.isPod(environment)
        ? HostTimeout.DEFAULT_IN_POD
        : setting.defaultValue();
  }

  /** Reads only this setting, so that a wrong value of another does not matter. */
  public static HostTimeout hostTimeout(Map<String, String> environment) {
    return new HostTimeout(
        Duration.ofSeconds(number(environment, Setting.HOST_TIMEOUT, 1)),
        HostTimeout.isPod(environment));
  }

  /** Reads only this setting. */
  public static int gpusPerRank(Map<String, String> environment) {
    return number(environment, Setting.GPUS_PER_RANK, 0);
  }

  /** Whether a setting that is 0 or 1 is on. */
  public static boolean isOn(Map<String, String> environment, Setting setting) {
    String value = value(environment, setting);
    return switch (value.toLowerCase(Locale.ROOT)) {
      case "1", "true", "yes", "on" -> true;
      case "0", "false", "no", "off" -> false;
      default -> throw wrong(setting, value, "0 or 1");
    };
  }

  static List<String> list(Map<String, String> environment, Setting setting) {
    List<String> entries = new ArrayList<>();
    for (String entry : value(environment, setting).split(",", -1)) {
      if (!entry.isBlank()) {
        entries.add(entry.strip());
      }
    }
    return entries;
  }

  /** Picks this rank's entry of a list. A host's ranks take the entries in turn. */
  static <T> Optional<T> ofThisRank(Map<String, String> environment, List<T> entries) {
    String local = environment.getOrDefault(RankVariables.LOCAL_RANK, "");
    int turn = Math.max(0, Digits.parse(local, 9));
    return entries.isEmpty() ? Optional.empty() : Optional.of(entries.get(turn % entries.size()));
  }

  private static Set<FabricKind> fabrics(String list) {
    List<FabricKind> named = new ArrayList<>();
    for (String name : list.split(",", -1)) {
      named.add(fabric(name.strip(), list));
    }
    // This keeps the enum's order, as an EnumSet would, which is slow to start.
    Set<FabricKind> fabrics = new LinkedHashSet<>(List.of(FabricKind.values()));
    fabrics.retainAll(named);
    return fabrics;
  }

  private static FabricKind fabric(String name, String list) {
    for (FabricKind kind : FabricKind.values()) {
      if (kind.name().equalsIgnoreCase(name)) {
        return kind;
      }
    }
    throw wrong(
        Setting.FABRICS, list, "auto, or a list of fabrics from " + List.of(FabricKind.values()));
  }

  /** Reads only this setting. */
  public static PortRange ports(Map<String, String> environment) {
    String range = value(environment, Setting.PORT_RANGE);
    if (range.isEmpty()) {
      return new PortRange(0, 0);
    }
    Matcher matcher = Pattern.compile(RANGE).matcher(range);
    if (matcher.matches()) {
      int low = Integer.parseInt(matcher.group(1));
      int high = Integer.parseInt(matcher.group(2));
      if (low >= 1 && low <= high && high <= 65535) {
        return new PortRange(low, high);
      }
    }
    throw wrong(Setting.PORT_RANGE, range, "low:high, with ports from 1 to 65535");
  }

  private static int number(Map<String, String> environment, Setting setting, int least) {
    String value = value(environment, setting);
    int number = Digits.parse(value.startsWith("+") ? value.substring(1) : value, 6);
    if (number >= least) {
      return number;
    }
    throw wrong(setting, value, "a whole number from " + least + " to 999999");
  }

  /**
   * The error for a wrong value. It is public for code that reads a setting which is no field here.
   */
  public static DiagnosedException wrong(Setting setting, String value, String expected) {
    return new DiagnosedException(
        new Diagnosis(
            "BadSetting",
            setting.variable() + " cannot be \"" + value + "\".",
            "Set it to " + expected + "."));
  }
}
