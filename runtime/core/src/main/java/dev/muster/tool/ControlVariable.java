package dev.muster.tool;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.settings.Setting;
import dev.muster.settings.Settings;
import dev.muster.tool.ToolException.Reason;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A {@link Setting}, as a tool reads and writes it. It is either an integer or a text. */
public final class ControlVariable implements ToolItem {
  /** Who must write a variable, if anyone can. */
  public enum Scope {
    /** The launcher has acted on it, or the process did when it started. */
    CONSTANT,
    /** The rank has started with it before the tool interface was first initialized. */
    READONLY,
    LOCAL,
    /** All ranks must write the same value. */
    ALL_EQ
  }

  /** A text that is written has fewer bytes than this, as a path does. */
  private static final int MAX_TEXT_BYTES = 4096;

  /** Ranks do not get these. */
  static final Set<Setting> OF_MPIEXEC_ALONE =
      Set.of(Setting.HOSTFILE, Setting.SECRET_FILE, Setting.REPORT_FILE, Setting.TERMINATION_LOG);

  private final Setting setting;
  private final SettingValues values;
  private final Scope scope;

  ControlVariable(Setting setting, SettingValues values) {
    this.setting = setting;
    this.values = values;
    Scope beforeStart = scopeBeforeStart(setting);
    this.scope =
        beforeStart == Scope.CONSTANT || values.canChange(setting) ? beforeStart : Scope.READONLY;
  }

  private static Scope scopeBeforeStart(Setting setting) {
    return switch (setting) {
      case FABRICS, CHECK, PROFILE, TUNING_FILE -> Scope.ALL_EQ;
      case IFACE,
          VERBS_DEVICE,
          VERBS_GID_INDEX,
          VERBS_TRAFFIC_CLASS,
          VERBS_SERVICE_LEVEL,
          VERBS_MTU,
          PORT_RANGE,
          DEBUG,
          CONNECT_TIMEOUT,
          STALL_REPORT,
          SINGLE_COPY ->
          Scope.LOCAL;
      default -> Scope.CONSTANT;
    };
  }

  @Override
  public String toolName() {
    return setting.variable();
  }

  @Override
  public String description() {
    String unset =
        isInteger() && setting.defaultValue().isEmpty()
            ? " Here, " + unset() + " stands for unset."
            : "";
    return setting.description().replace("`", "") + unset;
  }

  @Override
  public Category category() {
    return switch (setting) {
      case FABRICS, IFACE, PORT_RANGE, CONNECT_TIMEOUT, HOST_TIMEOUT, SHM_DIR, SINGLE_COPY ->
          Category.FABRICS;
      case VERBS_DEVICE, VERBS_GID_INDEX, VERBS_TRAFFIC_CLASS, VERBS_SERVICE_LEVEL, VERBS_MTU ->
          Category.VERBS;
      case TUNING_FILE -> Category.COLLECTIVES;
      case DEBUG, CHECK, PROFILE, STALL_REPORT -> Category.DIAGNOSTICS;
      case JVM_OPTIONS -> Category.JVM;
      default -> Category.LAUNCH;
    };
  }

  public Scope scope() {
    return scope;
  }

  public boolean isInteger() {
    return setting.defaultValue().matches("\\d+")
        || setting == Setting.VERBS_GID_INDEX
        || setting == Setting.VERBS_MTU;
  }

  /** The names of its values, if it is an integer that has them. */
  public Optional<Enumeration> enumeration() {
    return switch (setting) {
      case CHECK, PROFILE, LIBMPI, SINGLE_COPY, CHILD_RANK -> Optional.of(Enumeration.SWITCH);
      case VERBS_MTU -> Optional.of(Enumeration.MTU);
      default -> Optional.empty();
    };
  }

  /**
   * How many elements a buffer for it needs: 1 integer, or the bytes of a text and a terminator.
   */
  public int count() {
    return isInteger() ? 1 : Math.max(MAX_TEXT_BYTES, read().getBytes(UTF_8).length + 1);
  }

  /** Its value as the environment would give it. It is empty if the setting is unset. */
  public String read() {
    return values.get(setting);
  }

  public int readInt() {
    String text = read();
    try {
      if (isSwitch()) {
        return Settings.isOn(Map.of(setting.variable(), text), setting) ? 1 : 0;
      }
      return text.isEmpty() && isInteger() ? unset() : Integer.parseInt(text);
    } catch (DiagnosedException | NumberFormatException e) {
      throw new ToolException(Reason.INVALID, toolName() + " is no integer, but \"" + text + "\"");
    }
  }

  /** Sets it as the environment would. A blank text stands for the default. */
  public void write(String text) {
    if (scope == Scope.CONSTANT || !values.canChange(setting)) {
      throw tooLate();
    }
    if (text.getBytes(UTF_8).length >= MAX_TEXT_BYTES) {
      throw new ToolException(
          Reason.INVALID, toolName() + " must be shorter than " + MAX_TEXT_BYTES + " bytes");
    }
    try {
      Map<String, String> alone = Map.of(setting.variable(), text);
      Settings.from(alone);
      Settings.isOn(alone, Setting.CHECK);
    } catch (DiagnosedException wrong) {
      throw new ToolException(Reason.INVALID, wrong.diagnosis().text());
    }
    if (!values.set(setting, text)) {
      throw tooLate();
    }
  }

  public void writeInt(int value) {
    boolean isUnset = setting.defaultValue().isEmpty() && value == unset();
    write(isUnset ? "" : Integer.toString(value));
  }

  private boolean isSwitch() {
    return enumeration().equals(Optional.of(Enumeration.SWITCH));
  }

  private int unset() {
    return setting == Setting.VERBS_MTU ? 0 : -1;
  }

  private ToolException tooLate() {
    return new ToolException(
        Reason.CVAR_SET_NEVER,
        toolName()
            + (scope == Scope.CONSTANT
                ? " can be set only in the job's environment"
                : " can be written only before MPI starts"));
  }
}
