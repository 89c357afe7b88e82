package dev.muster.settings;

import java.util.List;

/**
 * The rules that translate variables of Intel MPI and libfabric into Muster's settings. For a
 * setting that the user left unset, the first rule that matches gives the value. A test checks
 * docs/intel-mpi.md against this table.
 */
enum OtherMpiRule {
  SHM_ONLY("I_MPI_FABRICS", "`shm`", "shm(:shm)?", "shm", "auto", true),
  TCP_ONLY("I_MPI_FABRICS", "`tcp`", "(tcp:)?tcp", "tcp", "auto:tcp", true),
  SHM_AND_TCP("I_MPI_FABRICS", "`shm:tcp`", "shm:tcp", "shm,tcp", "auto:shm,tcp", true),
  TCP_PROVIDER(
      "FI_PROVIDER I_MPI_OFI_PROVIDER",
      "`tcp`, `sockets`",
      "(tcp|sockets)(;.*)?",
      "shm,tcp",
      "auto:shm,tcp",
      true),
  VERBS_PROVIDER(
      "FI_PROVIDER I_MPI_OFI_PROVIDER", "`verbs`", "verbs(;.*)?", "shm,verbs", "auto", true),
  NO_VERBS_PROVIDER("FI_PROVIDER", "`^verbs`", "\\^(.*,)?verbs(,.*)?", "auto:shm,tcp"),
  OFA("I_MPI_FABRICS", "`ofa`, `shm:ofa`", "(\\w+:)?ofa", "shm,verbs", "auto", false),
  OTHER_FABRIC(
      "I_MPI_FABRICS",
      "`shm:ofi`, `ofi`, `shm:dapl`, `dapl`, `shm:tmi`, `tmi`",
      "(\\w+:)?(ofi|dapl|tmi)",
      "auto"),
  OTHER_PROVIDER(
      "FI_PROVIDER I_MPI_OFI_PROVIDER", "`mlx`, `psm3`, `verbs,tcp`, any other", ".+", "auto"),
  TCP_FIRST(
      "I_MPI_FABRICS_LIST", "`tcp`, `tcp,dapl`", "tcp(,.*)?", "shm,tcp", "auto:shm,tcp", false),
  OFA_FIRST("I_MPI_FABRICS_LIST", "`ofa`, `ofa,tcp`", "ofa(,.*)?", "shm,verbs", "auto", false),
  OTHER_FIRST("I_MPI_FABRICS_LIST", "`dapl,tcp`, any other", ".+", "auto"),
  INTERFACE(
      "FI_TCP_IFACE FI_VERBS_IFACE FI_*_IFACE I_MPI_HYDRA_IFACE",
      "`ib0`",
      "([\\w.:-]+)",
      Setting.IFACE,
      "$1"),
  PORTS(
      "I_MPI_PORT_RANGE I_MPI_HYDRA_PORT_RANGE MPIEXEC_PORT_RANGE",
      "`20000:20100`",
      "(?!0:0$)(.+)",
      Setting.PORT_RANGE,
      "$1"),
  DEBUG("I_MPI_DEBUG", "`2`, `+2`, `2,pid`", "[+-]?(\\d{1,6})(,.*)?", Setting.DEBUG, "$1"),
  PINNED("I_MPI_PIN", "`1`, `on`, `yes`, `enable`", OtherMpiRule.ON, Setting.BIND_TO, "auto"),
  UNPINNED("I_MPI_PIN", "`0`, `off`, `no`, `disable`", OtherMpiRule.OFF, Setting.BIND_TO, "none"),
  ALL_CPUS("I_MPI_PERHOST", "`all`, `allcores`", "all|allcores", Setting.PPN, "all"),
  PER_HOST("I_MPI_PERHOST", "`16`", "(?!0$)(.+)", Setting.PPN, "$1"),
  HOSTFILE("I_MPI_HYDRA_HOST_FILE HYDRA_HOST_FILE", "`hosts`", "(.+)", Setting.HOSTFILE, "$1"),
  BOOTSTRAP("I_MPI_HYDRA_BOOTSTRAP", "`ssh`", "(\\w+)", Setting.BOOTSTRAP, "$1"),
  BOOTSTRAP_EXEC(
      "I_MPI_HYDRA_BOOTSTRAP_EXEC", "`/usr/bin/ssh`", "(.+)", Setting.BOOTSTRAP_EXEC, "$1"),
  TIMEOUT(
      "I_MPI_JOB_TIMEOUT I_MPI_MPIEXEC_TIMEOUT MPIEXEC_TIMEOUT",
      "`3600`",
      "(\\d{1,9})",
      Setting.TIMEOUT,
      "$1");

  static final String ON = "1|on|yes|enable|true";
  static final String OFF = "0|off|no|disable|false";

  private final String variables;
  private final String examples;
  private final String pattern;
  private final Setting setting;
  private final String strict;
  private final String lenient;
  private final boolean strictByDefault;

  OtherMpiRule(String variables, String examples, String pattern, Setting setting, String value) {
    this(variables, examples, pattern, setting, value, value, false);
  }

  /** A rule for {@code MUSTER_FABRICS} that prefers its fabrics, and never requires them. */
  OtherMpiRule(String variables, String examples, String pattern, String fabrics) {
    this(variables, examples, pattern, Setting.FABRICS, fabrics);
  }

  /**
   * A rule for {@code MUSTER_FABRICS} that requires or prefers them, as {@code I_MPI_FALLBACK}
   * says.
   */
  OtherMpiRule(
      String variables,
      String examples,
      String pattern,
      String required,
      String preferred,
      boolean requiredByDefault) {
    this(variables, examples, pattern, Setting.FABRICS, required, preferred, requiredByDefault);
  }

  OtherMpiRule(
      String variables,
      String examples,
      String pattern,
      Setting setting,
      String strict,
      String lenient,
      boolean strictByDefault) {
    this.variables = variables;
    this.examples = examples;
    this.pattern = pattern;
    this.setting = setting;
    this.strict = strict;
    this.lenient = lenient;
    this.strictByDefault = strictByDefault;
  }

  /** The variables that it reads, in order of precedence. A {@code *} stands for any provider. */
  List<String> variables() {
    return List.of(variables.split(" "));
  }

  /** Values that match, as the docs show them. */
  String examples() {
    return examples;
  }

  Setting setting() {
    return setting;
  }

  /** What a value must match, in any letter case. */
  String pattern() {
    return pattern;
  }

  /** The setting's value, in which {@code $1} is the pattern's first group. */
  String replacement(boolean isStrict) {
    return isStrict ? strict : lenient;
  }

  boolean isStrictByDefault() {
    return strictByDefault;
  }
}
