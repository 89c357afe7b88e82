package dev.muster.launcher.service;

import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.launcher.Agent;
import dev.muster.launcher.testing.StartedProcess;
import dev.muster.launcher.testing.TestBedFixture;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class ServiceTest extends TestBedFixture {
  private static final String KEY = "0123456789abcdef".repeat(4);

  @Test
  @Tag("testbed")
  void intelCommandLineRunsOnTheServicesAndEachWayOfMissingOneIsNamed() throws Exception {
    key("key", KEY + "\r\n");
    key("wrong", "w".repeat(32));
    key("intel", "CLUSTER\\alice\r\nhunter2\r\n");
    program("agent", command(Agent.class));
    Files.createDirectory(directory.resolve("work"));
    Files.move(
        program(
            "app",
            NO_SECRET_IN_PS + "echo rank $PMI_RANK $(hostname) ${PWD##*/} $HOME $I_MPI_DEBUG"),
        directory.resolve("work/app"));
    onTestBed(
        "hosts.sh",
        3,
        """
        for h in host1 host2; do
          ssh -n $h "HOME=/service $PWD/bin/agent -pwdfile $PWD/key >$PWD/$h.out 2>&1 &"
        done
        until [[ $(cat host?.out | grep -c '^listening on .*:8680$') = 2 ]]; do sleep 0.05; done
        export HOME=/mpiexec
        try none mpiexec -hosts host3 -pwdfile key true &
        try wrong mpiexec -hosts host2 -pwdfile wrong touch ran
        try intel mpiexec -hosts host2 -pwdfile intel touch ran
        try unknown mpiexec -hosts nosuch -pwdfile key true
        try job mpiexec -wdir work -genv I_MPI_DEBUG 5 -genv I_MPI_FABRICS shm:tcp \\
          -hosts 2 host1 3 host2 2 -pwdfile key ./app
        wait
        """);
    assertThat(outcomeLines("job"))
        .filteredOn(line -> !line.startsWith("mpiexec: "))
        .containsExactlyInAnyOrder(
            "rank 0 host1 work /service 5",
            "rank 1 host1 work /service 5",
            "rank 2 host1 work /service 5",
            "rank 3 host2 work /service 5",
            "rank 4 host2 work /service 5",
            "exit 0");
    assertThat(diagnosis("none", 1)).contains("No service listens on host3 (host3:8680).");
    assertThat(diagnosis("wrong", 1)).contains("on host2", "another secret", "The key in wrong");
    assertThat(diagnosis("unknown", 1)).contains("The host name nosuch is unknown on host1.");
    assertThat(diagnosis("intel", 2))
        .contains("Intel MPI password file", "muster agent -pwdfile")
        .doesNotContain("alice", "hunter2");
    assertThat(directory.resolve("ran")).doesNotExist();
    assertThat(outcome("host2"))
        .contains("here as root.", "Refused a connection from 10.77.0.1:", "Job 1 came from")
        .doesNotContain("Job 2");
    assertThat(outcome("host1") + outcome("host2") + outcome("job")).doesNotContain(KEY);
  }

  @Test
  void jobsRunSideBySideAndEachEndsOnItsOwn() throws Exception {
    StartedProcess service = service();
    String rank = "setsid sleep 600 & echo $$ $! $PPID; wait";
    StartedProcess orphaned = job(rank);
    StartedProcess headless = job(rank);
    StartedProcess last = job("trap 'echo saved; exit' TERM; " + rank);
    List<String> survivors = last.awaitLines(1);

    List<String> pids = orphaned.awaitLines(1);
    orphaned.signal("KILL");
    StartedProcess.await(() -> areGone(pids) && service.stderr().contains("lost its mpiexec"));

    List<String> others = headless.awaitLines(1);
    ProcessHandle.of(Long.parseLong(others.getFirst().split(" ", -1)[2]))
        .orElseThrow()
        .destroyForcibly();
    assertThat(headless.failure(1)).contains("Lost the agent on h");
    StartedProcess.await(() -> areGone(others) && service.stderr().contains("lost its agent"));

    StartedProcess stream = within("seq 300000 | \"$@\"", script("-f hosts -pwdfile key", "cat"));
    assertThat(stream.output()).hasSize(300_000).endsWith("300000");
    StartedProcess.await(() -> service.stderr().contains("Job 4 has ended."));

    assertThat(areGone(survivors)).isFalse();
    service.signal("TERM");
    assertThat(last.failure(1)).contains("The agent on h was stopped by SIGTERM.");
    assertThat(last.lines()).endsWith("saved");
    assertThat(service.exitCode()).isZero();
    assertGone(survivors);
  }

  @Test
  void killedServiceLeavesNoRankAndAnOpenKeyFileIsNotPassedOver() throws Exception {
    StartedProcess service = service();
    Files.setPosixFilePermissions(
        directory.resolve("key"), PosixFilePermissions.fromString("rw-r--r--"));
    assertThat(start(command(Agent.class, "-pwdfile", "key", "--listen", "127.0.0.1:0")).failure(2))
        .contains("key is open to every user", "chmod");

    StartedProcess job = job("echo $$ $PPID; exec sleep 600");
    List<String> pids = job.awaitLines(1);
    service.signal("KILL");
    assertThat(job.failure(1))
        .contains("warning: The key file key is open to every user", "Lost the agent on h");
    StartedProcess.await(() -> areGone(pids));
  }

  private StartedProcess service() throws Exception {
    key("key", KEY);
    StartedProcess service =
        start(command(Agent.class, "-pwdfile", "key", "--listen", "127.0.0.1:0"));
    String port = service.awaitLines(1).getFirst().replace("listening on 127.0.0.1:", "");
    write("hosts", "127.0.0.1 name=h port=" + port);
    return service;
  }

  private StartedProcess job(String script) throws Exception {
    return ranks("-f hosts -pwdfile key", script);
  }
}
