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
  MAP_BY("map-by"),
  HOSTS("hosts hostlist"),
  HOST("host H"),
  HOSTFILE("f hostfile machinefile machine default-hostfile"),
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
  BIND_TO("bind-to"),
  IFACE("iface"),
  LIBMPI("muster-libmpi"),
  PREPEND_RANK("prepend-rank l tag-output"),
  PREPEND_PATTERN("prepend-pattern"),
  TIMEOUT("timeout"),
  BOOTSTRAP("bootstrap launcher"),
  BOOTSTRAP_PROGRAM("bootstrap-exec launcher-exec"),
  BOOTSTRAP_ARGUMENTS("bootstrap-exec-args launcher-exec-args"),
  PASSWORD_FILE("pwdfile"),
  VERBOSE("v verbose print-rank-map display-map"),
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
