package dev.muster.launcher.agent.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.launcher.agent.CleanUpTest;
import dev.muster.launcher.testing.OtherMpiInstallation;
import dev.muster.launcher.testing.StartedProcess;
import dev.muster.launcher.testing.TestBedFixture;
import java.io.InputStream;
import java.nio.file.Files;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Native programs that fail on one of the test bed's hosts, each of which has its own /mnt. */
@Tag("testbed")
class HostFailureTest extends TestBedFixture {
  /** Without root, this skips each test before it installs another MPI. */
  @BeforeEach
  void needsRoot() {
    assumeRoot();
  }

  /** Builds ./fault, whose library only host1 has. */
  private void withFault(String script) throws Exception {
    try (InputStream source = getClass().getResourceAsStream("/fault.c")) {
      Files.copy(source, directory.resolve("fault.c"));
    }
    write("part.c", "int part(void) { return 0; }");
    onTestBed(
        "hosts.sh",
        2,
        """
        cc -shared -fPIC -o /mnt/libpart.so part.c
        cc -o fault fault.c -L/mnt -lpart -Wl,-rpath,/mnt
        """
            + script);
  }

  @Test
  void whatOneHostLacksIsNamed() throws Exception {
    withFault(
        """
        mkdir /mnt/run; cp /bin/true /mnt
        try program mpiexec -hosts host1,host2 /mnt/true
        try directory mpiexec -hosts host1,host2 -wdir /mnt/run true
        try library mpiexec -hosts host1,host2 sh -c 'exec ./fault'
        """);
    String rank = "mpiexec: rank 1 on host2 could not start: ";
    assertThat(diagnosis("program", 127)).startsWith(rank + "there is no program /mnt/true.");
    assertThat(diagnosis("directory", 1)).startsWith(rank + "cannot enter the directory /mnt/run");
    assertThat(outcomeLines("library"))
        .endsWith(
            rank
                + "./fault needs libpart.so, which host2 does not have. host1 has it at /mnt."
                + " Install it on host2, or pass -genv LD_LIBRARY_PATH <dir>.",
            "exit 127");
  }

  @Test
  void signalThatKillsARemoteRankIsExplained() throws Exception {
    withFault(
        """
        cp /mnt/libpart.so .
        for signal in SIGILL SIGSEGV SIGKILL; do
          try $signal mpiexec -hosts host1,host2 -genv LD_LIBRARY_PATH . ./fault $signal
        done
        """);
    String rank = "mpiexec: rank 1 on host2 was killed by ";
    assertThat(diagnosis("SIGILL", 132))
        .startsWith(rank + "SIGILL. It ran an instruction that the CPU of host2 does not have.")
        .contains("-march=native");
    assertThat(diagnosis("SIGSEGV", 139)).startsWith(rank + "SIGSEGV. It used an invalid memory");
    assertThat(diagnosis("SIGKILL", 137)).startsWith(rank + "SIGKILL. Muster did not send it");
  }

  @Test
  void programOnAnotherMpiIsToldOnceWhichChecksDoNotApply() throws Exception {
    OtherMpiInstallation.MPICH.compile("/sum.c", directory.resolve("sum"));
    environment.putAll(OtherMpiInstallation.MPICH.environment());
    onTestBed("hosts.sh", 2, "try told mpiexec -hosts host1,host2 -genv I_MPI_DEBUG 1 ./sum");
    assertThat(outcome("told"))
        .containsOnlyOnce("mpiexec: note: The program runs on another MPI")
        .contains("do not apply", "rank 1 sum 1 local 1", "exit 0");
  }

  @Test
  void killedAgentIsNamedAndLeavesNothingOnAnyHost() throws Exception {
    StartedProcess run =
        onHosts(
            2,
            """
            left() { for h in host1 host2; do ssh -n $h "pgrep -fx 'sleep 600'; ls /dev/shm"; done; }
            "$@" >pids & mpiexec=$!
            until [[ $(wc -l <pids) = 2 ]]; do sleep 0.05; done 2>/dev/null
            left | wc -l
            ssh -n host2 'kill -KILL $(pgrep -x java)'
            wait $mpiexec; code=$?
            while [[ $(left) ]]; do sleep 0.1; done
            exit $code
            """,
            script(
                "-hosts host1,host2 -genv MUSTER_SHM_DIR /dev/shm",
                CleanUpTest.LEAVE_PROCESSES_AND_SHM + "wait"));
    assertThat(run.failure(1)).contains("mpiexec: Lost the agent on host2: ");
    assertThat(Integer.parseInt(run.lines().getFirst())).isPositive();
  }
}
