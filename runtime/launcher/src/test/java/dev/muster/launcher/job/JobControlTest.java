package dev.muster.launcher.job;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.launcher.testing.StartedProcess;
import dev.muster.launcher.testing.TestBedFixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Tests Ctrl-Z, fg and bg, and the other ways in which mpiexec is stopped or loses its network. */
@Tag("testbed")
class JobControlTest extends TestBedFixture {
  /**
   * Leaves the pids of the rank and of a child in a session of its own, and waits for "proceed".
   */
  private static final String RANK =
      """
      setsid sleep 600 >/dev/null 2>&1 & echo $$,$! >$MUSTER_HOST.$PMI_RANK.new
      mv $MUSTER_HOST.$PMI_RANK{.new,.pids}
      until [[ -e proceed ]]; do sleep 0.05; done; echo done
      """;

  /**
   * Starts the command as a job of its own. {@code until_all LETTER} waits for the ranks' processes
   * to be in that state, and with no letter for them to be gone.
   */
  private static final String JOB =
      """
      exec 2>/dev/null
      set -m; "$@" >out 2>err </dev/null & job=$!; set +m
      await() { until eval "$1"; do sleep 0.05; done; }
      await '(( $(ls | grep -c pids) == 2 ))'
      states() {
        for file in *.pids; do
          local on=; [[ $file = host2.* ]] && on='ssh -n host2'
          $on ps -o state= -p $(<$file)
        done | grep -v Z | sort -u
      }
      until_all() { await "[[ \\$(states) = '$1' ]]"; }
      suspend() { kill -TSTP -- -$job; await '[[ $(ps -o state= -p $job) = T ]]'; until_all T; }
      finish() { await '! kill -0 $job 2>/dev/null'; wait $job; echo "exit $?"; cat out err; }
      """;

  private static final String SUSPEND_FOR =
      "suspend; sleep %d; states; touch proceed; kill -CONT -- -$job; finish";

  /** The timeout is long enough that a loaded machine misses no heartbeat. */
  private static final String TWO_HOSTS = "-hosts host1,host2 -genv MUSTER_HOST_TIMEOUT 10";

  private List<String> onTwoHosts(String options, String script) throws Exception {
    StartedProcess run = onHosts(2, JOB + script, script(options, RANK));
    return run.output();
  }

  @Test
  void suspensionOutlastsTheHostTimeout() throws Exception {
    assertThat(onTwoHosts(TWO_HOSTS, SUSPEND_FOR.formatted(11)))
        .containsExactly("T", "exit 0", "done", "done");
  }

  /** The rank itself suspends the job, so the limit has to cover only one shell's start and end. */
  @Test
  void suspensionIsNoPartOfTheTimeLimit() throws Exception {
    String script =
        """
        exec 2>/dev/null
        set -m; "$@" 2>&1 </dev/null & job=$!; set +m
        until [[ $(ps -o state= -p $job) = T ]]; do kill -0 $job || exit; sleep 0.05; done
        sleep 21; touch proceed; kill -CONT $job
        while kill -0 $job; do sleep 0.05; done; wait $job
        """;
    String rank = "kill -TSTP $PPID; until [[ -e proceed ]]; do sleep 0.05; done; echo done";
    assertThat(within(script, script("-n 1 -timeout 20", rank)).output()).containsExactly("done");
  }

  @Test
  void jobInAnOrphanedProcessGroupStaysSuspended() throws Exception {
    String orphaned = JOB.replace("set -m;", "setsid env --default-signal");
    assertThat(within(orphaned + SUSPEND_FOR.formatted(1), script("-n 2", RANK)).output())
        .containsExactly("T", "exit 0", "done", "done");
  }

  @Test
  void jobWhoseMpiexecIsTheFirstProcessOfAContainerStaysSuspended() throws Exception {
    assumeRoot();
    String script =
        """
        first=$(pgrep -P $job)
        states() { ps -o state= -p $(pgrep -P $first -f 'echo don[e]' | paste -sd,) | sort -u; }
        kill -TSTP $first; until_all T; sleep 1; states; touch proceed; kill -CONT $first; finish
        """;
    List<String> unshare = List.of("unshare", "--pid", "--kill-child", "--mount-proc");
    assertThat(within(JOB + script, concat(unshare, script("-n 2", RANK))).output())
        .containsExactly("T", "exit 0", "done", "done");
  }

  @Test
  void suspensionDuringAnOutageWaitsForTheHostAndThenHolds() throws Exception {
    String script =
        """
        nft 'add table ip t; add chain ip t c { type filter hook output priority 0; };
          add rule ip t c oifname eth0 drop'
        kill -TSTP -- -$job
        await 'grep -q Waiting err || [[ $(ps -o state= -p $job) = T ]]'
        nft flush ruleset
        await '[[ $(ps -o state= -p $job) = T ]]'
        states; touch proceed; kill -CONT -- -$job; finish
        """;
    assertThat(onTwoHosts("-hosts host1,host2", script))
        .startsWith("T", "exit 0", "done", "done")
        .contains("mpiexec: Waiting for host2 to suspend the job. Ctrl-C ends it.");
  }

  @Test
  void mpiexecThatIsKilledWhileSuspendedTakesItsRanksWithIt() throws Exception {
    String script = "suspend; kill -KILL $job; until_all ''; await '! ssh -n host2 pgrep -x java'";
    onTwoHosts("-hosts host1,host2 -genv MUSTER_HOST_TIMEOUT 9999", script);
  }

  @Test
  void agentThatIsKilledWhileSuspendedTakesItsRanksWithItAndIsNamed() throws Exception {
    String script =
        """
        suspend; ssh -n host2 'kill -KILL $(pgrep -x java)'
        await '! ssh -n host2 ps -p $(<host2.1.pids) >/dev/null'
        kill -CONT -- -$job; finish; until_all ''
        """;
    assertThat(onTwoHosts("-hosts host1,host2 -genv MUSTER_HOST_TIMEOUT 9999", script))
        .satisfiesExactly(
            exit -> assertThat(exit).isEqualTo("exit 1"),
            cause -> assertThat(cause).startsWith("mpiexec: Lost the agent on host2: "));
  }

  @Test
  void suspendedRanksDoNotOutliveTheHostOfMpiexec() throws Exception {
    String script =
        """
        suspend
        ssh -n host2 "cd $PWD; exec >left; while pgrep -x java >/dev/null; do sleep 0.1; done
          ps -o state= -p $(<host2.1.pids) | grep -cv Z" &
        await '[[ -e left ]]'
        ip link set eth0 down; await '[[ -s left ]]'; cat left
        """;
    assertThat(onTwoHosts(TWO_HOSTS, script)).containsExactly("0");
  }

  @Test
  void mpiexecThatIsStoppedPastTheTimeoutLosesItsRemoteRanksAndNamesItself() throws Exception {
    String script =
        """
        kill -STOP $job; await '! ssh -n host2 pgrep -x java >/dev/null'
        kill -CONT $job; finish; until_all ''
        """;
    List<String> lines = onTwoHosts(TWO_HOSTS, script);
    assertThat(lines).startsWith("exit 1");
    assertThat(lines.getLast()).matches("mpiexec: mpiexec on host1 was stopped for \\d+ s, .*");
  }

  @Test
  void hostOfMpiexecIsNamedWhenItsInterfaceGoesDown() throws Exception {
    assertThat(onTwoHosts(TWO_HOSTS, "ip link set eth0 down; finish").getLast())
        .startsWith("mpiexec: host1, where mpiexec runs, has its network interface down: nothing");
  }

  @Test
  void jobOutlivesItsSshSession() throws Exception {
    String script =
        "kill -KILL $(pgrep -x -P $job ssh); await '! pgrep -x -P $job ssh >/dev/null'; touch proceed; finish";
    assertThat(onTwoHosts("-hosts host1,host2", script)).containsExactly("exit 0", "done", "done");
  }

  @Test
  void suspendedJobThatIsToldToEndGivesItsRanksTheirGrace() throws Exception {
    StartedProcess run =
        within(
            JOB + "suspend; kill -TERM $job; kill -CONT $job; finish",
            script(
                "-n 2 -genv MUSTER_GRACE_PERIOD 600",
                "trap 'echo saved; exit' TERM; exec 2>&-\n" + RANK));
    assertThat(run.output())
        .containsExactly("exit 143", "saved", "saved", "mpiexec: The job was stopped by SIGTERM.");
  }

  @Test
  void atATerminalRankZeroStillReadsItsInputAfterBgAndFg() throws Exception {
    program("job", script("-n 1", "echo $$ >pid; echo ready; read -r line; echo \"got $line\""));
    StartedProcess terminal =
        within("SHELL=/bin/sh exec script -qec 'bash --norc -i' /dev/null", List.of());
    type(terminal, "bin/job\n", "ready");
    Path stat = Path.of("/proc", Files.readString(directory.resolve("pid")).strip(), "stat");
    type(terminal, "\032", "Stopped");
    StartedProcess.await(() -> Files.readString(stat).contains(") T"));
    type(terminal, "bg\n", "bin/job &");
    StartedProcess.await(() -> Files.readString(stat).contains(") S"));
    type(terminal, "jobs\n", "Running");
    type(terminal, "echo back$?; fg; exit\n", "back0");
    type(terminal, "seven\n", "got ");
    assertThat(terminal.output()).contains("got seven");
  }

  @Test
  void rankZeroOfAJobThatStartsInTheBackgroundReadsItsInputAfterFg() throws Exception {
    program(
        "job",
        script("-n 1", "echo ready; read -r -t 1 line; echo \"read $?\"; head -1 | tr a-z A-Z"));
    StartedProcess terminal =
        within("SHELL=/bin/sh exec script -qec 'bash --norc -i' /dev/null", List.of());
    type(terminal, "bin/job &\n", "read ");
    assertThat(terminal.lines()).as("timed out").anyMatch(line -> line.contains("read 142"));
    type(terminal, "echo back$?; fg; exit\n", "back0");
    type(terminal, "seven\n", "SEVEN");
    assertThat(terminal.exitCode()).isZero();
  }

  private static void type(StartedProcess terminal, String keys, String answer) throws IOException {
    terminal.process().getOutputStream().write(keys.getBytes(UTF_8));
    terminal.process().getOutputStream().flush();
    StartedProcess.await(() -> terminal.lines().stream().anyMatch(line -> line.contains(answer)));
  }
}
