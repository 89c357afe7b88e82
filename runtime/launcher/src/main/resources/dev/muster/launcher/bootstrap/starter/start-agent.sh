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
if [ ! -x "$muster_java" ]; then
  # shellcheck source=runtime/cli/src/dist/lib/muster/java.sh
  muster_java=$(. "$muster_home/lib/muster/java.sh" && muster_find_java java && echo "$muster_java_home/bin/java") || {
    echo 'muster agent lacks a JVM'
    exit 1
  }
fi
exec "$muster_java" "$@"
