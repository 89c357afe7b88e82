# shellcheck shell=sh
# Becomes a Muster agent. $1 is the distribution, $2 is mpiexec's java, and the rest are its
# arguments. AgentStartOutput reads what this prints.
echo 'muster agent starting'
muster_home=$1 muster_java=$2
shift 2
if [ ! -r "$muster_home/lib/muster/jvm.options" ]; then
  echo 'muster agent lacks its files'
  exit 1
fi
# shellcheck source=runtime/cli/src/dist/lib/muster/java.sh
[ ! -r "$muster_home/lib/muster/java.sh" ] || . "$muster_home/lib/muster/java.sh"
if [ ! -x "$muster_java" ]; then
  muster_java=$(muster_find_java java && echo "$muster_java_home/bin/java") || {
    echo 'muster agent lacks a JVM'
    exit 1
  }
fi
# The host may have another release, whose agent must start in order to say so.
! command -v muster_fit_address_space >/dev/null || muster_fit_address_space
if command -v muster_find_cache >/dev/null && muster_is_suitable "${muster_java%/bin/java}" java &&
  muster_find_cache launcher; then
  set -- "-XX:SharedArchiveFile=$muster_cache" "$@"
fi
exec "$muster_java" "$@"
