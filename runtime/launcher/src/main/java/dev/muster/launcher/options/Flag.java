package dev.muster.launcher.options;

import java.util.List;

/**
 * The options that have an effect, each with all its names. A test checks that the docs list them
 * all.
 */
enum Flag {
  RANKS("n np c"),
  RANKS_PER_HOST("ppn perhost grr N npernode"),
  ONE_PER_HOST("pernode"),
  CYCLIC("rr bynode"),
  BY_SLOT("byslot bycore"),
  MAP_BY("map-by"),
  RANK_BY("rank-by"),
  OVERSUBSCRIBE("oversubscribe"),
  NO_OVERSUBSCRIBE("nooversubscribe"),
  NO_LOCAL("nolocal"),
  HOSTS("hosts hostlist"),
  HOST("host H"),
  HOSTFILE("f hostfile machinefile machine"),
  DEFAULT_HOSTFILE("default-hostfile"),
  LOCAL_ONLY("localonly"),
  CONFIG_FILE("configfile app"),
  COMMAND_LENGTH("argc"),
  DIRECTORY("wdir wd dir"),
  GLOBAL_DIRECTORY("gwdir"),
  GLOBAL_VARIABLE("genv"),
  GLOBAL_ALL("genvall"),
  GLOBAL_NONE("genvnone"),
  GLOBAL_LIST("genvlist"),
  GLOBAL_EXCLUDE("genvexcl"),
  VARIABLE("env"),
  ALL("envall"),
  NONE("envnone"),
  LIST("envlist"),
  EXCLUDE("envexcl"),
  EXPORT("x"),
  MCA("mca gmca omca gomca"),
  PMIX_MCA("pmixmca gpmixmca"),
  PRTE_MCA("prtemca"),
  TUNE("tune am"),
  PREFIX("prefix"),
  BIND_TO("bind-to"),
  BIND_TO_CORE("bind-to-core"),
  BIND_TO_NONE("bind-to-none"),
  CPUS_PER_RANK("cpus-per-rank cpus-per-proc"),
  HARDWARE_THREADS("use-hwthread-cpus"),
  REPORT_BINDINGS("report-bindings"),
  DISPLAY("display"),
  OUTPUT("output"),
  STDIN("stdin s"),
  IFACE("iface"),
  LIBMPI("muster-libmpi"),
  INITIAL_ERRHANDLER("initial-errhandler mpi-initial-errhandler"),
  MEMORY_ALLOC_KINDS("memory-alloc-kinds mpi-memory-alloc-kinds"),
  UNIVERSE_SIZE("usize"),
  PREPEND_RANK("prepend-rank l tag-output"),
  PREPEND_PATTERN("prepend-pattern"),
  TIMEOUT("timeout"),
  BOOTSTRAP("bootstrap launcher"),
  BOOTSTRAP_PROGRAM("bootstrap-exec launcher-exec"),
  BOOTSTRAP_ARGUMENTS("bootstrap-exec-args launcher-exec-args"),
  PASSWORD_FILE("pwdfile"),
  VERBOSE("v verbose print-rank-map display-map display-allocation"),
  HELP("help h"),
  VERSION("version V info");

  private final String names;

  Flag(String names) {
    this.names = names;
  }

  /** Returns the names without their dashes. */
  List<String> names() {
    return List.of(names.split(" "));
  }
}
