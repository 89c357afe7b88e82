# shellcheck shell=sh
# Finds a Java that is new enough, and starts Muster's tools with it. The scripts in bin/ and the
# build source this file. Its variables begin with muster_, as ranks inherit any that the user has
# exported under the same name.

# muster_is_suitable DIR PROGRAM: succeeds if DIR is a Java 25 or later that has bin/PROGRAM.
# It starts no process.
muster_is_suitable() {
  [ -x "$1/bin/$2" ] && [ -r "$1/release" ] || return 1
  while IFS='="' read -r muster_key _ muster_version _; do
    if [ "$muster_key" = JAVA_VERSION ]; then
      [ "${muster_version%%[!0-9]*}" -ge 25 ] && muster_java_home=$1 muster_java_version=$muster_version
      return
    fi
  done <"$1/release"
  return 1
}

# muster_find_java PROGRAM: sets muster_java_home and muster_java_version, or ends the script.
# PROGRAM is java or javac.
muster_find_java() {
  [ -n "${muster_home-}" ] && muster_is_suitable "$muster_home/jre" "$1" && return
  [ -n "${JAVA_HOME-}" ] && muster_is_suitable "$JAVA_HOME" "$1" && return
  if muster_on_path=$(command -v java); then
    muster_on_path=$(readlink -f "$muster_on_path")
    muster_is_suitable "${muster_on_path%/bin/java}" "$1" && return
  fi
  for muster_dir in /usr/lib/jvm/* /usr/lib64/jvm/* /usr/java/* /opt/java/* /opt/*jdk* \
    "${HOME-}"/.sdkman/candidates/java/* "${HOME-}"/.jdks/* "${HOME-}"/.asdf/installs/java/* \
    "${HOME-}"/.local/share/mise/installs/java/* /Library/Java/JavaVirtualMachines/*/Contents/Home; do
    muster_is_suitable "$muster_dir" "$1" && return
  done
  echo "${muster_name:-muster}: found no JDK 25 or later in JAVA_HOME, on PATH or in /usr/lib/jvm." \
    "Install one, such as Temurin 25, and set JAVA_HOME to its directory." >&2
  exit 127
}

# muster_fit_address_space: readies this process for a tool's JVM under ulimit -v, or ends the script.
muster_fit_address_space() {
  # shellcheck disable=SC3045 # Every shell on Linux has it.
  muster_limit=$(ulimit -v 2>/dev/null) || return 0
  [ "$muster_limit" != unlimited ] || return 0
  if [ "$muster_limit" -lt 800000 ]; then
    echo "${muster_name:-muster}: ulimit -v is $muster_limit, which is too little address space" \
      "for Muster. Raise it to 800000 or more." >&2
    exit 126
  fi
  # glibc would reserve 64 MiB for each thread. Invocation.java keeps both variables from ranks.
  [ -n "${MALLOC_ARENA_MAX-}" ] || export MALLOC_ARENA_MAX=1 MUSTER_SET_ARENA_MAX=1
}

# muster_exec MORE MAIN ARGS...: becomes one of the tools in lib/muster. MORE is empty, or * for one
# that needs all jars there.
muster_exec() {
  case $muster_home in *:*)
    echo "$muster_name: Java cannot load classes from $muster_home. Move it to a path with no colon." >&2
    exit 126
    ;;
  esac
  muster_find_java java
  muster_fit_address_space
  muster_jar=$muster_home/lib/muster/muster-launcher.jar
  muster_path=$muster_jar${1:+:$muster_home/lib/muster/$1}
  shift
  # The cache is used under the same conditions as in Distribution.java.
  muster_cache=$muster_home/lib/muster/cache/$muster_java_version/launcher.aot
  if [ -e "$muster_cache" ] && ! [ "$muster_cache" -nt "$muster_jar" ] && ! [ "$muster_cache" -ot "$muster_jar" ] &&
    [ -z "${JAVA_TOOL_OPTIONS-}${JDK_JAVA_OPTIONS-}${_JAVA_OPTIONS-}" ]; then
    set -- "-XX:SharedArchiveFile=$muster_cache" "$@"
  fi
  # The first file that the JVM opens would take the place of a closed stdin.
  { true 9<&0; } 2>/dev/null || exec </dev/null
  exec "$muster_java_home/bin/java" "@$muster_home/lib/muster/jvm.options" \
    "-Dmuster.home=$muster_home" -cp "$muster_path" "$@"
}

# muster_rsh AS_SSH ARGS...: becomes muster rsh. A launcher starts one for each host, so it goes
# without the other commands' jars, and leaves the cache where it is mapped, which keeps it shared.
muster_rsh() {
  muster_as_ssh=$1
  shift
  muster_exec '' -XX:+UnlockDiagnosticVMOptions -XX:ArchiveRelocationMode=0 \
    "-Dmuster.asSsh=$muster_as_ssh" dev.muster.launcher.Rsh "$@"
}
