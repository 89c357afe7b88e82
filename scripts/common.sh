# shellcheck shell=sh
# What the project's scripts share. Set $root to the checkout, then source this file.

# shellcheck source=runtime/cli/src/dist/lib/muster/java.sh
. "${root:?}/runtime/cli/src/dist/lib/muster/java.sh"

die() {
  echo "${0##*/}: $*" >&2
  exit 1
}

has() { command -v "$1" >/dev/null; }

project_version() { sed -n 's|^  <version>\(.*\)</version>.*|\1|p' "$root/pom.xml"; }

# Slow downloads and builds that every checkout can share.
cache_directory() { echo "${XDG_CACHE_HOME:-$HOME/.cache}/muster"; }

# maven ARGS...: Maven on JDK 25, in the checkout. An installed one comes before the wrapper, which
# downloads its own, and does not know the mirror that a site has set up.
maven() (
  muster_find_java javac
  cd "$root" || exit
  JAVA_HOME=$muster_java_home exec "$(command -v mvn || echo ./mvnw)" --batch-mode --no-transfer-progress "$@"
)

# need_programs NAME...: installs the Debian package of each program that is missing.
need_programs() {
  for program; do
    shift
    has "$program" || set -- "$@" "$program"
  done
  [ $# -gt 0 ] || return 0
  if [ "$(id -u)" != 0 ] || ! has apt-get; then die "install these programs first: $*"; fi
  echo "Installing $*" >&2
  apt-get -qq -o DPkg::Lock::Timeout=900 update >&2 &&
    DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=900 \
      install -y --no-install-recommends "$@" >/dev/null
}
