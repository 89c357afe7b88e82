# shellcheck shell=bash
# What the comparisons share: building a C program for each MPI, and launching it.
# Set $root to the checkout, then source this file.

# shellcheck source=scripts/common.sh
. "${root:?}/scripts/common.sh"
HERE=$root/runtime/bench
OUT=$HERE/target/compare
PEERS=$(cache_directory)/peers
HOME_OF_MUSTER=$root/runtime/cli/target/muster

# build PROGRAM: compiles src/main/c/PROGRAM.c to $OUT/PROGRAM-NAME, for Muster and each peer.
build() {
  local name headers library prefix
  need_programs gcc
  mkdir -p "$OUT"
  "$root/muster" home >/dev/null
  for name in mpich intel openmpi muster-c; do
    case $name in
      muster-c) prefix=$HOME_OF_MUSTER ;;
      *) prefix=$("$root/scripts/peers" "$name") ;;
    esac
    headers=$prefix library=libmpi.so
    [[ $name != intel ]] || headers=$PEERS/mpich library=libmpi.so.12 # Intel's runtime has no headers, and MPICH's ABI
    gcc -O3 -march=native -Wall -Werror -o "$OUT/$1-$name" "$HERE/src/main/c/$1.c" -I"$headers/include" \
      -L"$prefix/lib" -l:"$library" -Wl,-rpath,"$prefix/lib" -lm
  done
}

# launch NAME FABRIC RANKS COMMAND...: under that MPI's own launcher. Two ranks get a CPU each.
launch() {
  local name=$1 fabric=$2 ranks=$3 bin=$PEERS/$1/bin hosts=() mca=(--mca btl "self,sm") program=("${@:4}")
  if ((ranks == 2)) && [[ $name != muster* || $fabric == tcp ]]; then program=("$HERE/pin" "${program[@]}"); fi
  if [[ $fabric == tcp ]]; then
    hosts=(-hosts "host1,host2" -ppn 1)
    mca=(--host "host1,host2" --mca btl "self,tcp" --mca btl_tcp_if_include eth0 --prtemca prte_if_include eth0)
  fi
  case $name in
    muster*) "$HOME_OF_MUSTER/bin/mpiexec" -n "$ranks" "${hosts[@]}" -genv MUSTER_FABRICS "$fabric" "${program[@]}" ;;
    intel)
      I_MPI_ROOT=$PEERS/intel FI_PROVIDER_PATH=$PEERS/intel/lib FI_PROVIDER=tcp FI_TCP_IFACE=eth0 \
        I_MPI_FABRICS=$([[ $fabric == shm ]] && echo shm || echo ofi) I_MPI_PIN=0 PATH=$bin:$PATH \
        "$bin/mpiexec" -n "$ranks" "${hosts[@]}" "${program[@]}"
      ;;
    mpich)
      FI_PROVIDER=tcp FI_TCP_IFACE=eth0 UCX_NET_DEVICES=$([[ $fabric == shm ]] && echo lo || echo eth0) \
        UCX_TLS=$([[ $fabric == shm ]] && echo self,sm || echo self,tcp) \
        "$bin/mpiexec" -n "$ranks" "${hosts[@]}" "${program[@]}"
      ;;
    openmpi)
      "$bin/mpiexec" --allow-run-as-root --prefix "$PEERS/openmpi" --bind-to none --oversubscribe -n "$ranks" \
        --mca pml ob1 "${mca[@]}" "${program[@]}"
      ;;
  esac </dev/null
}

# tool CLASS ARGS...: one of the comparison's own programs.
tool() {
  muster_find_java java
  "$muster_java_home/bin/java" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC \
    -cp "$HOME_OF_MUSTER/lib/mpi.jar:$HOME_OF_MUSTER/lib/muster/muster-bench.jar" "dev.muster.bench.compare.$1" "${@:2}"
}
