package dev.muster.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/**
 * Jobs in the RDMA test bed: one whose ranks live as in pods of three different images, and one in
 * C.
 */
class VerbsIT {
  private static final Path TEST_BED = Built.CHECKOUT.resolve("e2e/testbed/rdma-vm.sh");

  /** Rank 0 has no libibverbs. Rank 1 has no providers. Rank 2 has both, and runs as with -jar. */
  private static final String RANK =
      """
      set -e
      hide() {
        mkdir /run/upper$PMI_RANK /run/work$PMI_RANK
        lib=/usr/lib/x86_64-linux-gnu
        mount -t overlay -o lowerdir=$lib,upperdir=/run/upper$PMI_RANK,workdir=/run/work$PMI_RANK none $lib
        (cd $lib && rm -r $1)
        mount -t tmpfs none /etc/libibverbs.d
      }
      path="-cp muster/lib/mpi.jar:."
      case $PMI_RANK in
        0) hide 'libibverbs* libnl-*' ;;
        1) hide libibverbs ;;
        2) path="-Xbootclasspath/a:muster/lib/mpi.jar -cp ." ;;
      esac
      ulimit -l 8192
      exec setpriv --reuid=65534 --regid=65534 --clear-groups java $path -Xmx128m -XX:+UseSerialGC \\
        -XX:TieredStopAtLevel=1 -XX:-UsePerfData --enable-native-access=ALL-UNNAMED Pinning
      """;

  private static final String JOB =
      """
      chmod 755 /tmp /var/tmp
      muster/bin/mpiexec -n 3 -genv MUSTER_FABRICS verbs -genv MUSTER_IFACE veth0,veth1 \\
        -genv MUSTER_CONNECT_TIMEOUT 120 -genv MUSTER_STALL_REPORT 0 unshare --mount sh rank.sh || exit
      cat /sys/class/infiniband/rxe1/ports/1/hw_counters/rcvd_pkts
      """;

  private static final String C_JOB =
      """
      ulimit -l 8192
      muster/bin/mpiexec -n 2 -genv MUSTER_FABRICS verbs -genv MUSTER_IFACE veth0,veth1 \\
        -genv MUSTER_CONNECT_TIMEOUT 300 -genv MUSTER_STALL_REPORT 0 -genv MUSTER_JVM_OPTIONS -XX:TieredStopAtLevel=1 \\
        setpriv --reuid=65534 --regid=65534 --clear-groups ./verbs || exit
      cat /sys/class/infiniband/rxe1/ports/1/hw_counters/rcvd_pkts
      """;

  @RegisterExtension final Terminal terminal = new Terminal();

  @Test
  @Tag("long")
  void ranksWithNoRightsAndNowhereToWriteTalkWithinEightMiBOnWhicheverLibraryWorks()
      throws Exception {
    assumeTrue(terminal.run("\"$1\" installed", TEST_BED).code() == 0, "needs rdma-vm.sh install");
    assumeTrue(terminal.run("command -v micromamba").code() == 0, "needs micromamba");
    terminal.write("rank.sh", RANK);
    terminal.write("job.sh", JOB);
    terminal
        .run(
            """
            set -e
            cp -R "$1" muster
            cp "$2"/Pinning.class .
            "$3"/images/bundle-verbs muster/lib/muster/verbs/rdma-core
            chmod -R a+rX .
            """,
            Built.HOME,
            Built.programs(terminal),
            Built.CHECKOUT)
        .succeeded();

    List<String> lines = terminal.run("\"$1\" run sh job.sh", TEST_BED).succeeded().lines();

    assertThat(lines).hasSize(4);
    List<String> ranks = lines.subList(0, 3).stream().sorted().toList();
    String ours = terminal.directory() + "/muster/lib/muster/verbs/rdma-core/libibverbs.so.1";
    assertThat(ranks.get(0)).startsWith("0 1 ").endsWith(ours);
    assertThat(ranks.get(1)).startsWith("1 2 ").endsWith(ours);
    assertThat(ranks.get(2)).startsWith("2 0 ").contains(" /usr/lib/");
    assertThat(ranks)
        .map(rank -> Integer.valueOf(rank.split(" ", -1)[2]))
        .as("kB pinned: the buffers, and at times a user's")
        .allSatisfy(pinned -> assertThat(pinned).isBetween(3072, 4096 + 128));
    assertThat(Long.parseLong(lines.getLast())).isGreaterThan(2 * (9 << 20) / 4096);
  }

  @Test
  @Tag("long")
  void ranksInCMoveEachKindOfMemoryOverVerbs() throws Exception {
    assumeTrue(terminal.run("\"$1\" installed", TEST_BED).code() == 0, "needs rdma-vm.sh install");
    Built.assumeCompilers(terminal);
    terminal.write("job.sh", "chmod 755 /tmp /var/tmp\n" + C_JOB);
    terminal
        .run(
            "cp -R \"$1\" muster && muster/bin/mpicc -Wall -Werror \"$N/verbs.c\" -o verbs && chmod -R a+rX .",
            Built.HOME)
        .succeeded();

    List<String> lines = terminal.run("\"$1\" run sh job.sh", TEST_BED).succeeded().lines();

    assertThat(lines).hasSize(3);
    assertThat(lines.subList(0, 2))
        .map(Integer::valueOf)
        .as("kB pinned: the buffers, and none of the program's")
        .allSatisfy(pinned -> assertThat(pinned).isBetween(3072, 3072 + 128));
    assertThat(Long.parseLong(lines.getLast())).isGreaterThan((3 << 20) / 4096);
  }
}
