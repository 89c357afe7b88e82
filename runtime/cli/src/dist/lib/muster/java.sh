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

# muster_has_conflict: succeeds if the environment gives the JVM an option that rules out a cache.
muster_has_conflict() {
  muster_options=" ${JAVA_TOOL_OPTIONS-} ${JDK_JAVA_OPTIONS-} ${_JAVA_OPTIONS-}"
  [ "$muster_options" != '   ' ] || return 1
  while read -r muster_prefix; do
    case $muster_prefix in '' | '#'*) continue ;; esac
    case $muster_options in *[[:space:]\'\"]"$muster_prefix"*) return ;; esac
  done <"$muster_home/lib/muster/cache.conflicts"
  return 1
}

# muster_restore_times DIR: the JVM refuses a cache unless its jars have the times that they had when
# it was made, and a plain copy changes those. This puts back the times that make-caches listed in DIR,
# if the jars are still the same. It succeeds if the times are right.
muster_restore_times() (
  cd "$muster_home" && read -r muster_time muster_file <"$1/times" || exit
  if [ "$(stat -c %Y "$muster_file")" = "$muster_time" ]; then
    [ ! -w "$1/times" ] || touch "$1/times" # so that muster_find_cache need not ask again
    exit 0
  fi
  # shellcheck disable=SC3067 # Every shell on Linux has it. Only a file's owner may set its time.
  [ -w "$muster_file" ] || [ -O "$muster_file" ] || exit
  [ "$(LC_ALL=C && cksum lib/*.jar lib/muster/*.jar | sort)" = "$(LC_ALL=C && sort "$1/checksums")" ] || exit
  # The first line comes last, so that a restoration that was cut short is made again.
  { sed 1d "$1/times" && sed 1q "$1/times"; } | while read -r muster_time muster_file; do
    touch -c -d "@$muster_time" "$muster_file" || exit
  done
) 2>/dev/null

# muster_find_cache NAME: sets muster_cache to a start-up cache of the launcher's classes, and succeeds
# if the JVM will accept it. StartupCache.java applies the same rules.
muster_find_cache() {
  muster_caches=$muster_home/lib/muster/cache/$muster_java_version
  muster_cache=$muster_caches/$1.aot
  muster_jar=$muster_home/lib/muster/muster-launcher.jar
  [ -e "$muster_cache" ] || muster_cache=$muster_caches/launcher.aot
  [ -e "$muster_cache" ] || return
  # A cache has its jar's time, and the list of times is newer, unless something gave all files one time.
  if [ "$muster_cache" -nt "$muster_jar" ] || [ "$muster_cache" -ot "$muster_jar" ] ||
    ! [ "$muster_caches/times" -nt "$muster_jar" ]; then
    muster_restore_times "$muster_caches" || return
  fi
  ! muster_has_conflict
}

# muster_seems_local ARGS...: succeeds if mpiexec with these arguments will need no other host. A
# wrong guess only costs time.
muster_seems_local() {
  [ -z "${MUSTER_HOSTFILE-}${MUSTER_SECRET_FILE-}${I_MPI_HYDRA_HOST_FILE-}${HYDRA_HOST_FILE-}" ] &&
    [ -z "${SLURM_JOB_NODELIST-}${SLURM_NODELIST-}${PBS_NODEFILE-}" ] || return
  for muster_argument; do
    case ${muster_argument%%=*} in
      -*host* | -*machine* | -*file | -f | --f | -H | --H | -app | --app) return 1 ;;
    esac
  done
}

# muster_exec CACHE MORE MAIN ARGS...: becomes one of the tools in lib/muster. MORE is empty, or * for
# one that needs all jars there.
muster_exec() {
  case $muster_home in *:*)
    echo "$muster_name: Java cannot load classes from $muster_home. Move it to a path with no colon." >&2
    exit 126
    ;;
  esac
  muster_find_java java
  muster_fit_address_space
  muster_path=$muster_home/lib/muster/muster-launcher.jar${2:+:$muster_home/lib/muster/$2}
  muster_find_cache "$1" || muster_cache=
  shift 2
  # The first file that the JVM opens would take the place of a closed stdin.
  { true 9<&0; } 2>/dev/null || exec </dev/null
  exec "$muster_java_home/bin/java" "@$muster_home/lib/muster/jvm.options" \
    ${muster_cache:+"-XX:SharedArchiveFile=$muster_cache"} "-Dmuster.home=$muster_home" -cp "$muster_path" "$@"
}

# muster_rsh AS_SSH ARGS...: becomes muster rsh. A launcher starts one for each host, so it goes
# without the other commands' jars.
muster_rsh() {
  muster_as_ssh=$1
  shift
  muster_exec launcher '' "-Dmuster.asSsh=$muster_as_ssh" dev.muster.launcher.Rsh "$@"
}
