package dev.muster.launcher.attempt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.muster.launcher.Agent;
import dev.muster.launcher.PodLauncher;
import dev.muster.launcher.pod.Visit;
import dev.muster.launcher.testing.StartedProcess;
import java.nio.file.Files;
import java.nio.file.StandardCopyOption;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class AttemptTest extends AttemptFixture {
  @Test
  void scriptCallsMpiexecInTurnAndAtOnceAndTheCallThatEndsItIsTheCause() throws Exception {
    environment.put("MUSTER_ATTEMPT", "1");
    List<StartedProcess> agents = workers(2);
    environment.put("MUSTER_ATTEMPT", "4");
    write(
        "script",
        """
        set -e
        mkdir sub; mkfifo go
        mpiexec -n 1 -wdir sub sh -c 'echo first ${PWD##*/} $PPID; exit 9' || true
        mpiexec -n 1 sh -c 'echo second $PPID; echo up >go; read -r x <go; exit 3' & held=$!
        read -r x <go
        mpiexec -ppn 1 sh -c 'echo third $MUSTER_HOST $MUSTER_ATTEMPT $(ls secret)'
        echo end >go
        wait $held
        """);
    StartedProcess job = launcher(". ./script");

    assertThat(job.failure(3)).contains("exited with code 9", "exited with code 3");
    long agent = agents.getFirst().process().pid();
    assertThat(job.lines())
        .containsExactlyInAnyOrder(
            "first sub " + agent, "second " + agent, "third w0 4 secret", "third w1 4 secret");
    assertThat(terminationMessage())
        .contains("\"reason\":\"RankFailed\",\"rank\":0,\"host\":\"w0\",\"exitCode\":3");
    for (StartedProcess each : agents) {
      assertThat(each.output()).hasSize(1);
    }
    assertThat(directory.resolve("agent-log")).doesNotExist();
  }

  @Test
  void workerThatIsLostBetweenCallsEndsTheScript() throws Exception {
    List<StartedProcess> agents = workers(2);
    StartedProcess job =
        launcher("trap 'echo saved; exit 0' TERM; setsid sleep 600 & echo $!; wait");
    List<String> daemon = job.awaitLines(1);
    agents.get(1).signal("KILL");

    assertThat(job.failure(1)).startsWith("mpiexec: Lost the agent on w1: ");
    assertThat(job.lines()).endsWith("saved");
    assertThat(terminationMessage()).contains("\"reason\":\"AgentLost\",\"host\":\"w1\"");
    assertGone(daemon);
    assertThat(agents.getFirst().output()).hasSize(1);
  }

  @Test
  @Tag("long")
  void sigtermReachesTheScriptAndGivesTheRanksOfEveryCallTheirGracePeriod() throws Exception {
    environment.put("MUSTER_GRACE_PERIOD", "100");
    List<StartedProcess> agents = workers(1);
    write(
        "rank",
        "trap 'until [ -e passed ]; do sleep 0.05; done; sleep 0.5; echo saved; exit' TERM\necho up; sleep 600 & wait");
    StartedProcess job =
        launcher(
            """
            mpiexec -n 1 sh rank & first=$!
            setsid mpiexec -n 1 sh rank &
            trap 'kill $first; touch passed; exit 0' TERM
            wait
            """);
    job.awaitLines(2);
    job.signal("TERM");

    assertThat(job.exitCode()).isEqualTo(143);
    assertThat(job.lines()).containsExactly("up", "up", "saved", "saved");
    assertThat(terminationMessage()).contains("\"reason\":\"Interrupted\"");
    assertThat(agents.getFirst().output()).hasSize(1);
  }

  @Test
  @Tag("long")
  void agentThatLosesItsLauncherEndsTheCallsThatGoOn() throws Exception {
    environment.put("MUSTER_HOST_TIMEOUT", "10");
    StartedProcess agent = workers(1).getFirst();
    write("rank", "trap '' TERM; " + SLEEP);
    StartedProcess job = launcher("mpiexec -n 1 sh rank & mpiexec -n 1 sh rank & wait");
    List<String> ranks = job.awaitLines(2);
    job.signal("STOP");

    assertThat(agent.exitCode()).isZero();
    assertGone(ranks);
    assertThat(agent.stderr()).contains("Lost mpiexec: nothing came from it for 8 s.");
    assertThat(directory.resolve("agent-log")).content().contains("\"reason\":\"MpiexecLost\"");
  }

  @Test
  @Tag("long")
  void agentOfAJobThatRestartsInPlaceOutlastsALauncherButNotItsRelease() throws Exception {
    StartedProcess agent = workers(1, "-D" + Agent.IN_PLACE + "=true").getFirst();
    environment.put("MUSTER_ATTEMPT", "2");
    StartedProcess lost =
        start(command(PodLauncher.class, "mpiexec", "-n", "1", "sh", "-c", SLEEP));
    List<String> ranks = lost.awaitLines(1);
    lost.signal("KILL");

    assertThat(agent.awaitLines(2))
        .endsWith("{\"version\":1,\"reason\":\"MpiexecLost\",\"attempt\":2}");
    assertGone(ranks);
    assertThat(launcher("mpiexec -n 1 echo again").output()).containsExactly("again");
    assertThat(agent.exitCode()).isZero();
  }

  @Test
  @Tag("long")
  void callsLeaveNoDescriptorOrThreadInTheAgentAndAKilledOneNoRank() throws Exception {
    workers(1);
    write(
        "script",
        """
        set -e
        count() { mpiexec -n 1 sh -c 'sleep 1; ls /proc/$PPID/fd | wc -l; grep -lx children /proc/$PPID/task/*/comm | wc -l' | xargs; }
        count
        mkfifo pid
        mpiexec -n 1 sh -c 'echo $$ >pid; exec sleep 600' & call=$!
        read -r rank <pid
        { kill -9 $call; wait; } 2>/dev/null
        while [ -e /proc/$rank ]; do sleep 0.05; done
        for i in 1 2 3 4 5; do mpiexec true; done
        count
        """);
    List<String> counts = launcher(". ./script").output();

    assertThat(counts).hasSize(2).containsOnly(counts.getFirst());
    assertThat(terminationMessage()).contains("\"reason\":\"Completed\"");
  }

  @Test
  @Tag("long")
  void serialStepThatFailsIsTheScriptsAndAllCallsReachTheReports() throws Exception {
    workers(1);
    write(
        "rank",
        """
        pmi() { echo "cmd=$*" >&"$PMI_FD"; read -r reply <&"$PMI_FD"; }
        echo 1 JOINED bash >&"$MUSTER_AGENT_FD"; pmi init pmi_version=1 pmi_subversion=1
        echo 1 USES $1 >&"$MUSTER_AGENT_FD"; pmi finalize
        """);
    StartedProcess job =
        launcher(
            "mpiexec -n 1 false; for f in tcp shm tcp; do mpiexec -n 1 bash rank $f; done; sleep 2; false");

    assertThat(job.exitCode()).isEqualTo(1);
    assertThat(terminationMessage())
        .contains(
            "\"reason\":\"LauncherFailed\",\"exitCode\":1",
            "after mpiexec had succeeded",
            "\"fabrics\":[\"shm\",\"tcp\"]");
    assertThat(Files.readAllLines(directory.resolve("reports")))
        .containsExactly(
            "{\"kind\":\"Fabrics\",\"fabrics\":[\"tcp\"]}",
            "{\"kind\":\"Fabrics\",\"fabrics\":[\"shm\"]}");
  }

  @Test
  @Tag("long")
  void callsAtOnceAreBoundToDifferentCoresAndAnswerForTheirOwnStacks() throws Exception {
    assumeTrue(Runtime.getRuntime().availableProcessors() > 1, "needs two CPUs");
    workers(1);
    write(
        "rank",
        "echo $MUSTER_STACKS_SOCKET $(grep Cpus_allowed_list /proc/self/status); exec sleep 600");
    StartedProcess job =
        launcher("for i in a b; do mpiexec -n 1 -bind-to hwthread sh rank $i & done; wait");

    assertThat(job.awaitLines(2)).doesNotHaveDuplicates().allMatch(line -> line.startsWith("Cpus"));
    StartedProcess stacks = start(command(Visit.class, "STACKS"));
    assertThat(String.join("\n", stacks.output()))
        .containsPattern("(?m)^\\$ mpiexec .* rank a\n.*rank 0 on w0")
        .containsPattern("(?m)^\\$ mpiexec .* rank b\n.*rank 0 on w0");
    job.signal("TERM");
    assertThat(job.exitCode()).isEqualTo(143);
  }

  @Test
  @Tag("long")
  void workerThatHasFallenSilentOutranksARankThatFailsMeanwhile() throws Exception {
    environment.put("MUSTER_HOST_TIMEOUT", "10");
    StartedProcess silent = workers(2).get(1);
    String rank = "echo up; until [ -e fail ]; do sleep 0.05; done; exit 3";
    StartedProcess job =
        start(command(PodLauncher.class, "mpiexec", "-ppn", "1", "sh", "-c", rank));
    job.awaitLines(2);
    silent.signal("STOP");
    write("fail", "");

    assertThat(job.failure(1)).contains("rank 0 on w0 exited with code 3", "Lost the agent on w1");
    assertThat(terminationMessage()).contains("\"reason\":\"AgentLost\",\"host\":\"w1\"");
  }

  @Test
  void launcherWaitsForTheHostfileAndKeepsTheMessageOfItsCommand() throws Exception {
    workers(1);
    String hosts = Files.readString(directory.resolve("hosts"));
    write("hosts", "");
    StartedProcess job = launcher("cat hosts; command -v java; echo own >log; exit 5");
    StartedProcess.await(
        () -> job.process().info().totalCpuDuration().orElseThrow().toMillis() > 40);
    Files.move(write("next", hosts), directory.resolve("hosts"), StandardCopyOption.ATOMIC_MOVE);

    assertThat(job.failure(5)).isEmpty();
    assertThat(job.lines()).containsExactly(hosts.strip(), JAVA);
    assertThat(terminationMessage()).isEqualTo("own\n");
  }
}
