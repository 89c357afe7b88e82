#!/usr/bin/env bash
# A real multi-node Kubernetes cluster on one Linux machine, for end-to-end tests.
# Needs root, Debian 12, micromamba and cgroup v1; no container engine and no outside registry.
#
#   cluster.sh install                  install the programs (idempotent)
#   cluster.sh up [N]                   start a fresh cluster: node1..nodeN (default 2)
#   cluster.sh jre-rootfs DIR           make a Debian + JRE root file system in DIR
#   cluster.sh pack DIR NAME OUT.tar    turn DIR into an image, e.g. NAME=localhost/app:1
#   cluster.sh load IMAGE.tar           import an image on every running node
#   cluster.sh exec CMD...              run CMD in the cluster's network, KUBECONFIG set
#   cluster.sh on-node NAME CMD...      run CMD with a node's network and files
#   cluster.sh stop-node NAME           cut a node's power: all its processes die at once
#   cluster.sh start-node NAME          boot it again, with the disk it had
#   cluster.sh down                     remove the cluster, its logs included
#
# A failed "up" leaves everything in place so that the logs can be read; run "down" after.
#
# Environment:
#   CLUSTER_STATE   certificates, node disks, logs/   (default /tmp/mpi-testbed)
#   CLUSTER_TOOLS   Kubernetes programs               (default ~/.cache/mpi-testbed)
#   IMAGE_PATH      the PATH of an image that pack makes
#   JAVA_HOME       the JDK that jre-rootfs links     (default: that of jlink on PATH)
#   JRE_MODULES     the modules that jre-rootfs links (default java.base)
#
# Every "host" (control, node1, ...) is one process tree with its own network, mount,
# PID, UTS, IPC and cgroup namespaces, so killing its first process removes all of it.
# The hosts share a bridge inside control's namespace; nothing leads to the outside, so
# images come from "load" or from the cluster's own registry at 10.200.0.1:5000, and
# commands under "exec" cannot download anything.
# The hosts do share the kernel and most of the file system (not /run, /var/lib, /var/log
# or /dev/shm): this is a test bed, not a security boundary.
#
#   control   10.200.0.1       etcd, API server, controller manager, scheduler, CoreDNS, registry
#   nodeI     10.200.0.(10+I)  containerd, kubelet, kube-proxy; pods in 10.244.I.0/24
#   Services  10.96.0.0/16
set -euo pipefail

SELF=$(realpath "$0")
STATE=$(realpath -m "${CLUSTER_STATE:-/tmp/mpi-testbed}")
TOOLS=$(realpath -m "${CLUSTER_TOOLS:-$HOME/.cache/mpi-testbed}")
PATH=$TOOLS/bin:$PATH
K8S_VERSION=1.34.3
CONTROL_IP=10.200.0.1
PAUSE_IMAGE=localhost/pause:1

die() { echo "cluster.sh: $*" >&2; exit 1; }
node_ip() { echo "10.200.0.$((10 + ${1#node}))"; }
nodes() { cat "$STATE/nodes"; }
need_cluster() { pid_of control >/dev/null || die "the cluster is not up"; }
need_node() { grep -qsxF -- "$1" "$STATE/nodes" || die "no such node: $1"; }

# wait_for SECONDS WHAT CMD...: repeat CMD until it succeeds.
wait_for() {
  local deadline=$((SECONDS + $1)) what=$2
  shift 2
  until ("$@") &>/dev/null; do
    ((SECONDS < deadline)) || die "timed out waiting for $what; see $STATE/logs"
    sleep 0.2
  done
}

# ---------------------------------------------------------------- programs and images

# Debian's containerd service is not used: every node runs a containerd of its own.
cmd_install() {
  local debs=(containerd runc containernetworking-plugins nftables iproute2
    mmdebstrap openssl gcc libc6-dev skopeo)
  ((EUID == 0)) || die "the cluster needs root"
  if [[ $(dpkg-query -Wf '${db:Status-Status}\n' "${debs[@]}" 2>&1 | sort -u) != installed ]]; then
    apt-get -q -o DPkg::Lock::Timeout=900 update
    DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=900 \
      install -y --no-install-recommends --no-upgrade "${debs[@]}"
  fi
  [[ -f $TOOLS/pause.tar ]] || install_kubernetes # written last, so the rest is there too
  [[ -x $TOOLS/bin/docker-registry ]] || install_registry
}

# The package is unpacked and not installed, because it would start a registry on this machine.
install_registry() (
  mkdir -p "$TOOLS/registry"
  cd "$TOOLS/registry"
  apt-get -qq update
  apt-get -qq download docker-registry
  dpkg-deb --extract docker-registry_*.deb .
  mv usr/bin/docker-registry "$TOOLS/bin"
  rm -r "$TOOLS/registry"
)

install_kubernetes() {
  command -v micromamba >/dev/null || die "install micromamba: Kubernetes comes from conda-forge"
  micromamba create -q -y -p "$TOOLS" -c conda-forge \
    kubernetes-{server,node,client}=$K8S_VERSION etcd=3.4.16 coredns=1.8.4 kubernetes-helm=4.2.0

  # The pause program holds a pod's namespaces open and reaps its orphans.
  mkdir -p "$TOOLS/pause"
  gcc -static -Os -s -x c -o "$TOOLS/pause/pause" - <<'C'
#include <signal.h>
#include <unistd.h>
static void quit(int sig) { (void) sig; _exit(0); }
int main(void) {
  signal(SIGTERM, quit);
  signal(SIGINT, quit);
  signal(SIGCHLD, SIG_IGN);
  for (;;) pause();
}
C
  cmd_pack "$TOOLS/pause" $PAUSE_IMAGE "$TOOLS/pause.tar" /pause
}

cmd_jre_rootfs() {
  local dir=${1:?usage: jre-rootfs DIR}
  unshare --mount mmdebstrap --quiet --variant=essential \
    --dpkgopt='path-exclude=/usr/share/'{doc,info,locale,man}'/*' bookworm "$dir"
  truncate -s 0 "$dir"/etc/{resolv.conf,hostname} # copied from this machine
  "${JAVA_HOME:+$JAVA_HOME/bin/}jlink" --add-modules "${JRE_MODULES:-java.base}" \
    --strip-debug --no-header-files --no-man-pages --output "$dir/opt/java"
}

# pack DIR NAME OUT.tar [COMMAND]: a one-layer image in the "docker save" format.
cmd_pack() {
  (($# >= 3)) || die "usage: pack DIR NAME OUT.tar [COMMAND]"
  local tmp layer
  tmp=$(mktemp -d)
  tar -C "$1" --numeric-owner -cf "$tmp/layer.tar" .
  layer=$(sha256sum "$tmp/layer.tar" | cut -d' ' -f1)
  cat >"$tmp/config.json" <<JSON
{"architecture": "$(dpkg --print-architecture)", "os": "linux",
 "config": {"Env": ["PATH=${IMAGE_PATH:-/opt/java/bin:/usr/sbin:/usr/bin}"], "Cmd": ["${4:-/bin/sh}"]},
 "rootfs": {"type": "layers", "diff_ids": ["sha256:$layer"]}}
JSON
  echo '[{"Config": "config.json", "RepoTags": ["'"$2"'"], "Layers": ["layer.tar"]}]' \
    >"$tmp/manifest.json"
  tar -C "$tmp" -cf "$3" manifest.json config.json layer.tar
  rm -r "$tmp"
}

# ---------------------------------------------------------------- hosts, seen from outside

# Make the cluster's cgroup in each hierarchy, below the one this shell is in, and list
# them in $STATE/cgroups as "DIRECTORY MOUNTPOINT TYPE OPTIONS".
make_cgroups() {
  local controllers path mount type options dir
  while IFS=: read -r _ controllers path; do
    type=cgroup options=${controllers:-rw}
    [[ $controllers ]] || type=cgroup2
    mount=$(findmnt -nfo TARGET -t $type -O "$options") || continue
    dir=$mount${path%/}/mpi-testbed-$$
    echo "$dir $mount $type $options" >>"$STATE/cgroups"
    make_cgroup "$dir"
    # By default the whole cluster would count for as much as one thread of a client.
    [[ ! -f $dir/cpu.shares ]] || echo 8192 >"$dir/cpu.shares"
  done </proc/self/cgroup
}

make_cgroup() {
  mkdir "$1"
  if [[ -f $1/cpuset.cpus ]]; then # a new cpuset is empty and cannot be joined
    cat "$1/../cpuset.cpus" >"$1/cpuset.cpus"
    cat "$1/../cpuset.mems" >"$1/cpuset.mems"
  fi
}

# remove_cgroups HOST (or "" for all): fails while any process is left in them.
remove_cgroups() {
  local dir
  while read -r dir _; do
    [[ ! -d $dir/$1 ]] || find "$dir/$1" -depth -type d -delete || return 1
  done <"$STATE/cgroups"
}

# Print the process id of a running host. The cgroup check rules out a recycled id.
pid_of() {
  local pid dir
  [[ -f $STATE/$1/pid ]] && read -r pid <"$STATE/$1/pid" && read -r dir _ <"$STATE/cgroups" &&
    grep -qsx "$pid" "$dir/$1/cgroup.procs" && echo "$pid"
}

# in_net HOST CMD...: run CMD in the host's network namespace.
in_net() {
  local pid
  pid=$(pid_of "$1") || die "$1 is not running"
  nsenter --target "$pid" --net "${@:2}"
}

# node_ctr NODE ARGS...: talk to the node's containerd.
node_ctr() {
  ctr --address "/proc/$(pid_of "$1")/root/run/containerd/containerd.sock" -n k8s.io "${@:2}"
}

boot() {
  local host=$1 dir
  mkdir -p "$STATE/$host"/{lib,log,cni}
  rm -f "$STATE/$host/booted"
  (
    echo $BASHPID >"$STATE/$host/pid"
    while read -r dir _; do
      make_cgroup "$dir/$host"
      echo $BASHPID >"$dir/$host/cgroup.procs"
    done <"$STATE/cgroups"
    exec env -i PATH=/usr/sbin:/usr/bin CLUSTER_STATE="$STATE" CLUSTER_TOOLS="$TOOLS" \
      setsid unshare --net --mount --uts --ipc --cgroup --pid --kill-child bash "$SELF" _init "$host"
  ) </dev/null &>>"$STATE/logs/$host-init.log" &
  disown
  wait_for 20 "$host to boot" test -f "$STATE/$host/booted"
  if [[ $host != control ]]; then # plug the node into the bridge
    in_net control ip link add "$host" up master br0 type veth peer name eth0 netns "$(pid_of "$host")"
  fi
}

halt() {
  local pid
  if pid=$(pid_of "$1"); then kill -KILL "$pid"; fi
  wait_for 60 "$1 to stop" remove_cgroups "$1"
  rm -f "$STATE/$1/pid"
}

# ---------------------------------------------------------------- hosts, seen from inside

# The first process of a host.
cmd_init() {
  (($$ == 1)) || die "_init is internal"
  HOST=$1
  hostname "$HOST"
  isolate
  ip link set lo up
  touch "$STATE/$HOST/booted"
  if [[ $HOST == control ]]; then run_control; else run_node; fi
  sleep infinity & wait # bash reaps orphans while it waits
}

daemon() { "$@" &>>"$STATE/logs/$HOST-$1.log" & }

# Give the host its own view of everything that Kubernetes writes to.
isolate() {
  local mount type options setting file
  mount --no-mtab -t proc proc /proc
  mount --no-mtab -t tmpfs tmpfs /run
  mount -t tmpfs tmpfs /dev/shm
  mount --bind "$STATE/$HOST/lib" /var/lib
  mount --bind "$STATE/$HOST/log" /var/log

  # A read-only /sys in which the host's own cgroup is the root of every hierarchy.
  umount --lazy /sys
  mount -t sysfs -o ro sysfs /sys
  mount -t tmpfs tmpfs /sys/fs/cgroup
  while read -r _ mount type options; do
    mkdir "$mount"
    mount -t "$type" -o "$options" "$type" "$mount"
  done <"$STATE/cgroups"

  # Only the per-namespace network sysctls stay writable. The kubelet insists on some
  # machine-wide ones, so it gets plain files that already hold the values it wants.
  mount --bind /proc/sys /proc/sys
  mount --bind /proc/sys/net /proc/sys/net
  mount -o remount,bind,ro /proc/sys
  for setting in vm/overcommit_memory=1 vm/panic_on_oom=0 kernel/panic=10 kernel/panic_on_oops=1 \
    kernel/keys/root_maxkeys=1000000 kernel/keys/root_maxbytes=25000000; do
    file=$(mktemp -p /run)
    echo "${setting#*=}" >"$file"
    mount --bind "$file" "/proc/sys/${setting%=*}"
  done

  [[ ! -e /etc/resolv.conf ]] || mount --bind /dev/null /etc/resolv.conf
  mount --make-rshared / # for volume mounts; shared with this host's containers only
}

route_to_pods() {
  local node
  for node in $(nodes); do
    [[ $node == "$HOST" ]] || ip route add "10.244.${node#node}.0/24" via "$(node_ip "$node")"
  done
}

run_control() {
  ip link add br0 address 02:00:00:00:00:ff up type bridge
  ip addr add $CONTROL_IP/24 dev br0
  route_to_pods
  cd "$STATE/pki"

  daemon etcd --data-dir /var/lib/etcd --unsafe-no-fsync --logger zap
  # Aggregator routing: webhooks are called at pod addresses, as control has no kube-proxy.
  daemon kube-apiserver --etcd-servers http://127.0.0.1:2379 --advertise-address $CONTROL_IP \
    --tls-cert-file server.crt --tls-private-key-file server.key --client-ca-file ca.crt \
    --token-auth-file tokens.csv --authorization-mode Node,RBAC \
    --enable-admission-plugins NodeRestriction,OwnerReferencesPermissionEnforcement \
    --service-account-issuer https://kubernetes.default.svc.cluster.local \
    --service-account-key-file sa.key --service-account-signing-key-file sa.key \
    --kubelet-client-certificate server.crt --kubelet-client-key server.key \
    --kubelet-preferred-address-types InternalIP --enable-aggregator-routing \
    --service-cluster-ip-range 10.96.0.0/16 --allow-privileged
  wait_for 120 "the API server" kubectl --kubeconfig admin.conf get --raw /readyz

  daemon kube-controller-manager --kubeconfig controller-manager.conf --leader-elect=false \
    --secure-port 0 --use-service-account-credentials --root-ca-file ca.crt \
    --service-account-private-key-file sa.key --flex-volume-plugin-dir /var/lib/flex
  daemon kube-scheduler --kubeconfig scheduler.conf --leader-elect=false --secure-port 0

  # Cluster names only, with no upstream server and no cache.
  cat >/run/Corefile <<CONF
cluster.local in-addr.arpa {
  errors
  kubernetes cluster.local in-addr.arpa {
    kubeconfig $STATE/pki/admin.conf testbed
  }
}
CONF
  daemon coredns -conf /run/Corefile

  cat >/run/registry.yaml <<YAML
version: 0.1
storage: {filesystem: {rootdirectory: /var/lib/registry}}
http: {addr: "$CONTROL_IP:5000", tls: {certificate: server.crt, key: server.key}}
YAML
  daemon docker-registry serve /run/registry.yaml
}

run_node() {
  local i=${HOST#node} address
  address=$(node_ip "$HOST")
  wait_for 20 "the node's link" ip link show eth0
  # A fixed MAC address keeps the other hosts' ARP caches right across a restart.
  ip link set eth0 address "$(printf '02:00:00:00:00:%02x' "$i")" up
  ip addr add "$address/24" dev eth0
  ip route add 10.96.0.0/16 dev eth0 # lets hostNetwork pods reach kube-proxy's rules
  route_to_pods
  echo 1 >/proc/sys/net/ipv4/ip_forward

  cat >"$STATE/$HOST/cni/10-pods.conflist" <<JSON
{"cniVersion": "1.0.0", "name": "pods", "plugins": [{
  "type": "bridge", "bridge": "cni0", "isDefaultGateway": true, "hairpinMode": true,
  "ipam": {"type": "host-local", "subnet": "10.244.$i.0/24", "dataDir": "/run/cni-ipam"}}]}
JSON
  # OOM scores are never lowered (here and below): that would need CAP_SYS_RESOURCE.
  cat >/run/containerd.toml <<TOML
version = 2
disabled_plugins = ["io.containerd.internal.v1.opt"]
[plugins."io.containerd.grpc.v1.cri"]
  sandbox_image = "$PAUSE_IMAGE"
  restrict_oom_score_adj = true
  disable_apparmor = true
  cni = { bin_dir = "/usr/lib/cni", conf_dir = "$STATE/$HOST/cni" }
TOML
  SSL_CERT_FILE=$STATE/pki/ca.crt daemon containerd --config /run/containerd.toml
  wait_for 60 containerd ctr version
  ctr -n k8s.io images import "$TOOLS/pause.tar"

  # Images cannot be pulled again, so a full disk must not evict pods or collect images.
  cat >/run/kubelet.yaml <<YAML
apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
authentication: {x509: {clientCAFile: $STATE/pki/ca.crt}}
clusterDomain: cluster.local
clusterDNS: [$CONTROL_IP]
resolvConf: ""
cgroupDriver: cgroupfs
failCgroupV1: false
failSwapOn: false
oomScoreAdj: 0
makeIPTablesUtilChains: false
volumePluginDir: /var/lib/flex
evictionHard: {memory.available: 100Mi}
imageGCHighThresholdPercent: 100
YAML
  wait_for 120 "the API server" kubectl --kubeconfig "$STATE/pki/$HOST.conf" get --raw /readyz
  daemon kubelet --config /run/kubelet.yaml --kubeconfig "$STATE/pki/$HOST.conf" --node-ip "$address"
  # The size of the conntrack table is machine-wide: 0 leaves it alone.
  daemon kube-proxy --kubeconfig "$STATE/pki/proxy.conf" --proxy-mode nftables \
    --cluster-cidr 10.244.0.0/16 --conntrack-max-per-core 0 --oom-score-adj 0
}

# ---------------------------------------------------------------- credentials

# One CA, one certificate (the API server's, also shown to the kubelets and by the registry), the
# service account signing key, and a kubeconfig with a random token for each component.
make_credentials() (
  mkdir -m 700 "$STATE/pki"
  cd "$STATE/pki"
  local new=(openssl req -x509 -newkey rsa:2048 -nodes -days 30) node
  "${new[@]}" -subj /CN=testbed-ca -keyout ca.key -out ca.crt
  "${new[@]}" -subj /O=system:masters/CN=kube-apiserver -keyout server.key -out server.crt \
    -CA ca.crt -CAkey ca.key -addext basicConstraints=CA:FALSE -addext \
    "subjectAltName=IP:$CONTROL_IP,IP:10.96.0.1,DNS:kubernetes.default.svc,DNS:kubernetes.default.svc.cluster.local"
  openssl genrsa -out sa.key 2048
  make_kubeconfig admin admin system:masters
  make_kubeconfig controller-manager system:kube-controller-manager
  make_kubeconfig scheduler system:kube-scheduler
  make_kubeconfig proxy system:kube-proxy
  for node in $(nodes); do make_kubeconfig "$node" "system:node:$node" system:nodes; done
)

# make_kubeconfig FILE USER [GROUP]
make_kubeconfig() {
  local token
  token=$(openssl rand -hex 16)
  echo "$token,$2,$2${3:+,$3}" >>tokens.csv
  cat >"$1.conf" <<YAML
apiVersion: v1
kind: Config
current-context: testbed
contexts: [{name: testbed, context: {cluster: testbed, user: testbed}}]
users: [{name: testbed, user: {token: "$token"}}]
clusters:
- name: testbed
  cluster: {server: "https://$CONTROL_IP:6443", certificate-authority: "$PWD/ca.crt"}
YAML
}

# ---------------------------------------------------------------- verbs

cmd_exec() {
  (($#)) || die "usage: exec CMD..."
  # A short kubectl spends a quarter of its time collecting garbage.
  GOGC=800 KUBECONFIG=$STATE/pki/admin.conf KUBECACHEDIR=$STATE/kube-cache \
    SSL_CERT_FILE=$STATE/pki/ca.crt in_net control "$@"
}

# node_ready NODE SINCE: Ready, untainted, and reported by a kubelet started after SINCE
# (the API goes on showing a dead node as Ready for most of a minute).
node_ready() {
  local ready='.status.conditions[?(@.type=="Ready")]' status beat taints
  read -r status beat taints < <(cmd_exec kubectl get node "$1" \
    -o jsonpath="{$ready.status} {$ready.lastHeartbeatTime} {.spec.taints[*].key}{'\n'}")
  [[ $status == True && ! $beat < $2 && ! $taints =~ not-ready|unreachable ]]
}

cmd_up() {
  local count=${1:-2} host
  [[ $count =~ ^[1-9]$ ]] || die "the number of nodes must be 1 to 9"
  [[ -f $TOOLS/pause.tar ]] || die "run 'install' first"
  [[ -d /sys/fs/cgroup/memory ]] || die "cgroup v1 is required"
  [[ ! -e $STATE ]] || die "$STATE exists; run 'down' first"
  mkdir -p "$STATE/logs"
  touch "$STATE/cgroups"
  seq -f 'node%g' "$count" >"$STATE/nodes"
  make_credentials &>"$STATE/logs/credentials.log"
  make_cgroups
  boot control
  wait_for 20 "the bridge" in_net control ip link show br0
  for host in $(nodes); do boot "$host"; done
  for host in $(nodes); do wait_for 180 "$host to be ready" node_ready "$host" 0; done
  wait_for 60 "the default service account" cmd_exec kubectl get serviceaccount default
  echo "cluster is up with $count node(s)"
}

cmd_load() {
  local image=${1:?usage: load IMAGE.tar} node import imports=()
  need_cluster
  for node in $(nodes); do
    pid_of "$node" >/dev/null || continue
    node_ctr "$node" images import "$image" &
    imports+=($!)
  done
  for import in "${imports[@]}"; do wait "$import"; done
}

cmd_on_node() {
  (($# >= 2)) || die "usage: on-node NAME CMD..."
  need_node "$1"
  in_net "$1" --mount "${@:2}"
}

cmd_stop_node() {
  need_node "${1:?usage: stop-node NAME}"
  in_net control ip link delete "$1" 2>/dev/null || true # first, so that peers see only silence
  halt "$1"
}

cmd_start_node() {
  need_node "${1:?usage: start-node NAME}"
  need_cluster
  ! pid_of "$1" >/dev/null || die "$1 is already running"
  cmd_stop_node "$1" # clears up after a node that died by itself
  local since
  since=$(date -u +%FT%TZ)
  boot "$1"
  wait_for 120 "$1 to be ready" node_ready "$1" "$since"
}

cmd_down() {
  local host
  [[ -e $STATE ]] || return 0
  [[ -f $STATE/nodes && -f $STATE/cgroups ]] || die "$STATE is not a cluster's state directory"
  for host in $(nodes) control; do halt "$host"; done
  remove_cgroups ""
  rm -rf --one-file-system "$STATE"
}

case ${1:-} in
  install | up | jre-rootfs | pack | load | exec | on-node | stop-node | start-node | down)
    "cmd_${1//-/_}" "${@:2}" ;;
  _init) cmd_init "$2" ;;
  *) sed -n '2,/^set /s/^# \?//p' "$SELF" >&2; exit 2 ;;
esac
