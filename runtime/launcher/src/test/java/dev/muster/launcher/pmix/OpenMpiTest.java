package dev.muster.launcher.pmix;

import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.launcher.testing.OtherMpiInstallation;
import dev.muster.launcher.testing.TestBedFixture;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Real programs of Open MPI 4 and 5 under our PMIx server, on hosts that each have a docker0. */
@Tag("testbed")
class OpenMpiTest extends TestBedFixture {
  /** Without root, this skips each test before it installs another MPI. */
  @BeforeEach
  void needsRoot() {
    assumeRoot();
  }

  /** Runs a script on two hosts, and checks that its jobs leave no file there. */
  private void run(OtherMpiInstallation openMpi, String script) throws Exception {
    openMpi.compile("/open-mpi.c", directory.resolve("program"));
    openMpi.compile("/open-mpi-spawn.c", directory.resolve("spawner"));
    environment.putAll(openMpi.environment());
    environment.put("HOME", directory.toString());
    onTestBed(
        "hosts.sh",
        2,
        """
        mpiexec() { command mpiexec -genv TMPDIR /mnt "$@"; }
        %s
        for host in host1 host2; do ssh $host find /dev/shm /mnt -mindepth 1; done
        """
            .formatted(script));
  }

  private String diagnosisOf(String name) throws IOException {
    List<String> lines = outcomeLines(name);
    return lines.stream().filter(line -> line.startsWith("mpiexec: ")).findFirst().orElse("")
        + " "
        + lines.getLast();
  }

  @ParameterizedTest
  @EnumSource(names = {"OPENMPI", "OPENMPI4"})
  void programsFormOneWorldAcrossHostsAndAnAbortIsReported(OtherMpiInstallation openMpi)
      throws Exception {
    run(
        openMpi,
        """
        try world mpiexec -hosts host1:2,host2:3 -n 1 ./program : -n 2 sh -c './program && true'
        try abort mpiexec -n 2 ./program abort
        """);

    assertThat(outcomeLines("world"))
        .containsExactlyInAnyOrder(
            "rank 0 of 3 sum 3 local 2 app 0 universe 5",
            "rank 1 of 3 sum 3 local 2 app 1 universe 5",
            "rank 2 of 3 sum 3 local 1 app 1 universe 5",
            "exit 0");
    assertThat(diagnosisOf("abort"))
        .isEqualTo("mpiexec: rank 1 on host1 aborted the job with code 7. exit 7");
  }

  @Tag("long")
  @ParameterizedTest
  @EnumSource(names = {"OPENMPI", "OPENMPI4"})
  void eachFailureNamesItsRankHostAndCause(OtherMpiInstallation openMpi) throws Exception {
    run(
        openMpi,
        """
        for how in crash exit error lookup; do try $how mpiexec -hosts host1,host2 ./program $how; done
        try init mpiexec -hosts host1,host2 -n 1 ./program : -n 1 -env OMPI_MCA_pml absent ./program
        try twice mpiexec -n 1 sh -c './program exit; ./program'
        try unserved mpiexec -n 2 sh -c 'unset PMIX_SERVER_URI3; TMPDIR=$PWD ./program'
        try shm mpiexec -n 1 -genv MUSTER_SHM_DIR /absent ./program
        ssh host2 nft -f - <<'END'
        table inet t { chain c { type filter hook input priority 0; tcp dport 40000-40009 reject with tcp reset; }; }
        END
        nft -f - <<'END'
        table inet t { chain c { type filter hook input priority 0; tcp dport 40000-40009 reject with tcp reset; }; }
        END
        export OMPI_MCA_btl_tcp_port_min_v4=40000 OMPI_MCA_btl_tcp_port_range_v4=10 OMPI_MCA_pml=ob1
        try firewall mpiexec -hosts host1,host2 ./program
        """);

    String rank = "mpiexec: rank 1 on host2 ";
    assertThat(diagnosisOf("crash"))
        .startsWith(rank + "was killed by SIGSEGV.")
        .endsWith("exit 139");
    assertThat(diagnosisOf("exit")).startsWith(rank + "exited without calling MPI_Finalize.");
    assertThat(diagnosisOf("error"))
        .startsWith(rank + "failed in MPI_Send: MPI_ERR_RANK: invalid rank.");
    assertThat(diagnosisOf("lookup")).startsWith(rank + "failed in MPI_Lookup_name: MPI_ERR_NAME");
    assertThat(diagnosisOf("init"))
        .startsWith(rank + "failed in MPI_Init: Open MPI cannot load the pml component absent.");
    assertThat(diagnosisOf("twice")).contains("rank 0 on host1 ran a program that ended without");
    assertThat(diagnosisOf("unserved"))
        .containsPattern("rank \\d on host1 .*(cannot reach the agent|Unreachable)");
    assertThat(diagnosisOf("shm"))
        .contains("on host1: no directory for its files can be made in /absent.");
    assertThat(diagnosisOf("firewall"))
        .containsPattern(
            "rank \\d on host\\d cannot connect to the rank at 10.77.0.\\d, port 4000\\d");
  }

  @Tag("long")
  @ParameterizedTest
  @EnumSource(names = {"OPENMPI", "OPENMPI4"})
  void rankThatWorksOnIsReportedAndFinishesAndAScriptRunsProgramsInTurn(
      OtherMpiInstallation openMpi) throws Exception {
    run(
        openMpi,
        """
        try linger mpiexec -hosts host1,host2 -genv MUSTER_STALL_REPORT 1 ./program linger &
        until grep -qs 'rank 1 on host2 waits' linger.out || grep -qs ^exit linger.out; do sleep 0.1; done
        touch go; wait $!
        try turns mpiexec -iface eth0 -hosts host1,host2 sh -c './program && ./program'
        """);

    assertThat(outcome("linger"))
        .contains("stall: rank 0 on host1 has not finalized", "the stall has ended")
        .endsWith("exit 0\n");
    assertThat(outcomeLines("turns")).hasSize(5).endsWith("exit 0");
  }

  private void assertSpawned(String name, int sum) throws IOException {
    assertThat(outcomeLines(name))
        .as(name)
        .containsExactlyInAnyOrder(
            "parent sum " + sum + " clients 3 refused 1 gone 1",
            "child 0 app 0 sum " + sum + " in cwd",
            "child 1 app 1 sum " + sum + " in wdir",
            "exit 0");
  }

  @Test
  void singleRankSpawnsOnTwoHostsAndAcceptsItsChildrenOnAPublishedPort() throws Exception {
    run(
        OtherMpiInstallation.OPENMPI4,
        "try job mpiexec -hosts host1:2,host2 -n 1 ./spawner host2 well");

    assertSpawned("job", 3);
  }

  @Tag("long")
  @ParameterizedTest
  @EnumSource(names = {"OPENMPI", "OPENMPI4"})
  void parentsAndChildrenReachEachOtherWhereverTheyRun(OtherMpiInstallation openMpi)
      throws Exception {
    run(
        openMpi,
        """
        try alone mpiexec -n 1 ./spawner host1 well
        try apart mpiexec -hosts host1,host2:2 -n 1 ./spawner host2:2 well
        try within mpiexec -hosts host1,host2 ./spawner host1 well
        """);

    assertSpawned("alone", 3);
    assertSpawned("apart", 3);
    assertSpawned("within", 6);
  }

  @Tag("long")
  @ParameterizedTest
  @EnumSource(names = {"OPENMPI", "OPENMPI4"})
  void failedSpawnOrSpawnedRankEndsTheJobWithItsCause(OtherMpiInstallation openMpi)
      throws Exception {
    run(
        openMpi,
        """
        for how in abort absent true; do try $how mpiexec -hosts host1,host2 -n 1 ./spawner host2 $how; done
        try host mpiexec -n 2 ./spawner nowhere well
        """);

    String rank = "mpiexec: rank 1 of spawned job 1 on host2 ";
    assertThat(diagnosisOf("abort")).isEqualTo(rank + "aborted the job with code 7. exit 7");
    assertThat(diagnosisOf("absent")).startsWith(rank + "could not start: there is no program");
    assertThat(diagnosisOf("true")).startsWith(rank + "exited without calling MPI_Init.");
    assertThat(diagnosisOf("host")).contains("rank 0 on host1 cannot spawn: the host \"nowhere\"");
  }

  @Tag("long")
  @Test
  void sessionMakesACommunicatorAcrossHosts() throws Exception {
    run(OtherMpiInstallation.OPENMPI, "try session mpiexec -hosts host1:2,host2 ./program session");

    assertThat(outcomeLines("session"))
        .containsExactlyInAnyOrder(
            "rank 0 session sum 3", "rank 1 session sum 3", "rank 2 session sum 3", "exit 0");
  }

  @Tag("long")
  @Test
  void connectionsWithoutTheNamespaceDoNotDisturbAJob() throws Exception {
    write(
        "rank",
        """
        port=${PMIX_SERVER_URI3##*:}
        for _ in {1..100}; do exec {silent}<>/dev/tcp/127.0.0.1/$port; done
        yes | head -c 100 >/dev/tcp/127.0.0.1/$port
        PMIX_NAMESPACE=wrong ./program abort >/dev/null 2>&1
        exec ./program
        """);
    run(OtherMpiInstallation.OPENMPI4, "try job mpiexec -n 2 bash rank");

    assertThat(outcomeLines("job")).hasSize(3).endsWith("exit 0");
  }
}
