package dev.muster.launcher.options;

import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.launcher.Mpiexec;
import dev.muster.launcher.os.Processes;
import dev.muster.launcher.testing.HostAndSumRank;
import dev.muster.launcher.testing.OtherMpiInstallation;
import dev.muster.launcher.testing.ProcessFixture;
import dev.muster.launcher.testing.StartedProcess;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Other launchers' command lines under ours, and our ranks under theirs, over real SSH. */
@Tag("testbed")
class CommandLinesTest extends ProcessFixture {
  /** Without root, this skips each test before it installs another MPI. */
  @BeforeEach
  void needsRoot() {
    assumeRoot();
  }

  /** Runs a script in which {@code mpiexec} is ours, and {@code $SUM} a Java rank's arguments. */
  private StartedProcess onTwoHosts(String script) throws IOException {
    environment.put("OURS", System.getProperty("java.class.path"));
    environment.put("SUM", "-XX:TieredStopAtLevel=1 -Xmx64m " + HostAndSumRank.class.getName());
    return onHosts(
        2,
        "set -eo pipefail; ours=(\"$@\"); mpiexec() { \"${ours[@]}\" \"$@\"; }\n" + script,
        command(Mpiexec.class));
  }

  @Test
  void programWithNoMpiGetsItsHostsVariablesAndInput() throws Exception {
    write("hostfile", "host1\r\nhost2\r\n");
    write("slots", "host2 slots=2\nhost1 slots=1\n");
    write("config", "-n 1 -host host2 -env A own ./app\n-n 1 -host host1 ./app\n");
    write("app", "#!/bin/sh\necho $PMI_RANK $(hostname) ${A-}${B-}${I_MPI_FABRICS-}$(cat)\n");
    String script =
        """
        chmod +x app; export A=a B=b; exec </dev/null
        show() { sort -n | cut -d' ' -f2- | uniq -c | xargs; }
        mpiexec -np 32 -ppn 16 -f hostfile ./app | show
        mpiexec -wdir "$PWD" -genvnone -genv I_MPI_FABRICS shm:dapl -hosts 2 host1 3 host2 2 ./app | show
        echo in | mpiexec --allow-run-as-root --hostfile slots -genvlist A -x B=x ./app | show
        mpiexec -genvlist B -configfile config | show
        I_MPI_HYDRA_HOST_FILE=slots mpiexec -localonly -n 3 ./app | show
        """;
    assertThat(onTwoHosts(script).output())
        .containsExactly(
            "16 host1 ab 16 host2 ab",
            "3 host1 shm:dapl 2 host2 shm:dapl",
            "1 host2 axin 1 host2 ax 1 host1 ax",
            "1 host2 ownb 1 host1 b",
            "3 host1 ab");
  }

  @Test
  void javaRanksFollowIntelsVariables() throws Exception {
    String script =
        """
        export CLASSPATH=$OURS I_MPI_FABRICS=shm:dapl I_MPI_FALLBACK=0 I_MPI_PIN_DOMAIN=omp
        mpiexec -n 4 -ppn 2 -hosts HOST1,HOST2 -genv I_MPI_DEBUG=+2 java $SUM | sort
        ! I_MPI_FABRICS=shm mpiexec -hosts host1,host2 java $SUM
        """;
    StartedProcess run = onTwoHosts(script);
    assertThat(run.exitCode()).as(run.stderr()).isZero();
    assertThat(run.lines())
        .containsExactly(
            "rank 0 on host1 sum 6",
            "rank 1 on host1 sum 6",
            "rank 2 on host2 sum 6",
            "rank 3 on host2 sum 6");
    assertThat(run.stderr())
        .contains("ignores these variables: I_MPI_FALLBACK, I_MPI_PIN_DOMAIN\n")
        .containsPattern("rank 3 of 4 .*shm to 2.*tcp to 0")
        .containsPattern("mpiexec: rank .* MUSTER_FABRICS=shm comes from I_MPI_FABRICS=shm and");
  }

  @Test
  void intelsBenchmarkRunsBetweenTwoHosts() throws Exception {
    environment.putAll(OtherMpiInstallation.INTEL.environment());
    environment.merge("PATH", ":" + OtherMpiInstallation.INTEL.home() + "/bin", String::concat);
    StartedProcess run =
        onTwoHosts("mpiexec -v -n 2 -ppn 1 -hosts localhost,host2 IMB-MPI1 pingpong -iter 2");
    assertThat(run.exitCode()).as(run.stderr()).isZero();
    assertThat(run.lines())
        .contains("# #processes = 2 ")
        .anyMatch(line -> line.contains("4194304"));
    assertThat(run.stderr()).contains("Ranks on host2: 1");
  }

  /** Intel's launcher pins each rank, and a rank that took that for all there is would not spin. */
  @ParameterizedTest
  @CsvSource({"INTEL, -l", "MPICH, -l", "MPICH, -l -pmi-port"})
  void javaRanksStartUnderTheirLaunchers(OtherMpiInstallation otherMpi, String options)
      throws Exception {
    environment.putAll(otherMpi.environment());
    environment.put("THEIRS", otherMpi.home() + "/bin");
    environment.put("JAVA", JAVA);
    StartedProcess run =
        onTwoHosts(
            "PATH=$THEIRS:$PATH CLASSPATH=$OURS I_MPI_DEBUG=1 mpiexec.hydra "
                + options
                + " -n 3 -ppn 2 -hosts host1,host2 \"$JAVA\" --enable-native-access=ALL-UNNAMED"
                + " $SUM cpus </dev/null");
    assertThat(run.exitCode()).as(run.stderr()).isZero();
    assertThat(run.lines())
        .map(line -> line.replaceFirst(" cpus .*", ""))
        .containsExactlyInAnyOrder(
            "[0] rank 0 on host1 sum 3", "[1] rank 1 on host1 sum 3", "[2] rank 2 on host2 sum 3");
    List<Integer> cpus =
        run.lines().stream().map(line -> Integer.valueOf(line.replaceFirst(".* ", ""))).toList();
    assertThat(cpus)
        .isSubsetOf(Processes.affinity().cardinality(), Runtime.getRuntime().availableProcessors());
    assertThat(run.stderr()).containsPattern("rank 0 of 3 .*shm to 1.*tcp to 2");
  }
}
