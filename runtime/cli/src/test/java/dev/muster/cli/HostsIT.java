package dev.muster.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;
import static org.junit.jupiter.api.parallel.ResourceAccessMode.READ;

import dev.muster.cli.Terminal.Result;
import dev.muster.cli.Terminal.Running;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ResourceLock;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Java ranks on the test bed's hosts, with real SSH, and hosts and networks that break. */
class HostsIT {
  /** Keeps the test of 32 hosts from starving those whose jobs have timeouts. */
  private static final String CPUS = "cpus";

  private static final String FUNCTIONS =
      """
      await() { until grep -qs "$1" "$2"; do kill -0 $job || exit 99; sleep 0.1; done; }
      drop() {
        ssh -n $1 "nft 'add table ip t; add chain ip t c { type filter hook input priority 0; };
          add rule ip t c $2 drop'"
      }
      """;

  @RegisterExtension final Terminal terminal = new Terminal();

  @BeforeEach
  void findPrograms() throws Exception {
    Built.assumeRoot("for the test hosts");
    terminal.export("CLASSPATH", Built.programs(terminal).toString()).export("MUSTER_SHM_DIR", "");
  }

  private Result onHosts(int hosts, String script) throws Exception {
    return startOnHosts(hosts, script).finish();
  }

  private Running startOnHosts(int hosts, String script) throws Exception {
    return terminal.start(
        "exec \"$1\" $2 bash \"$3\"",
        Built.CHECKOUT.resolve("e2e/testbed/hosts.sh"),
        hosts,
        terminal.write("script", FUNCTIONS + script));
  }

  private String file(String name) throws Exception {
    return Files.readString(terminal.directory().resolve(name));
  }

  /** How a report names the line of Waits.java that has this text. */
  private static String lineOf(String text) throws Exception {
    List<String> lines = Files.readAllLines(Built.SOURCES.resolve("Waits.java"));
    String line = lines.stream().filter(one -> one.contains(text)).findFirst().orElseThrow();
    return "Waits.main(Waits.java:" + (lines.indexOf(line) + 1) + ")";
  }

  @Test
  @ResourceLock(CPUS)
  @Tag("long")
  void thirtyTwoHostsRunARing() throws Exception {
    terminal.export("MUSTER_STALL_REPORT", "0"); // 64 JVMs take long to start on a few CPUs.
    Running ring = startOnHosts(32, "mpiexec -hosts $(seq -s, -f host%g 32) java Ring 10");
    assertThat(ring.finish(Terminal.TIMEOUT.multipliedBy(2)))
        .isEqualTo(new Result(0, "counted 320\n", ""));
  }

  /** Most of these wait for a timeout. */
  @Nested
  @Execution(CONCURRENT)
  @ResourceLock(value = CPUS, mode = READ)
  class SideBySide {
    @Test
    void silentHostIsNamedAndEndsItsOwnRanks() throws Exception {
      terminal.export("MUSTER_HOST_TIMEOUT", "20");
      Result result =
          onHosts(
              2,
              """
              mpiexec -hosts host1,host2 java Waits steps >out & job=$!
              await met out
              ssh -n host2 "cd $PWD; exec >left 2>&1 sh -c '
                pgrep -cx java; ip link set eth0 down
                while pgrep -x java >/dev/null; do sleep 0.2; done; echo none'" &
              wait $job; code=$?
              until grep -qs none left; do sleep 0.1; done
              exit $code
              """);
      assertThat(result.code()).isOne();
      assertThat(result.err())
          .startsWith("mpiexec: Lost the agent on host2: nothing came from it for 20 s.")
          .hasLineCount(1);
      assertThat(file("left")).as("the agent and its rank").isEqualTo("2\nnone\n");
    }

    @Test
    void hostsThatLoseOnlyEachOtherAreBothNamed() throws Exception {
      terminal.export("MUSTER_HOST_TIMEOUT", "20");
      Result result =
          onHosts(
              3,
              """
              mpiexec -hosts host2,host3 java Waits steps >out & job=$!
              await met out
              drop host3 'ip saddr 10.77.0.2'
              wait $job
              """);
      assertThat(result.code()).isOne();
      assertThat(result.err())
          .contains("rank 0 on host2", "rank 1 on host3", "has not answered for 20 s")
          .hasLineCount(1);
    }

    /**
     * The outage ends after TCP's seventh retransmission, at about 26 s. The eighth would come at
     * about 52 s, after the timeout, so only a renewal of the lease saves the job. The ranks' first
     * connection is due during the outage. The warnings are due after 20 s, and have until the
     * agent gives up, after 46 s.
     */
    @Test
    void outageThatEndsIsWarnedOfAndLosesNothing() throws Exception {
      terminal.export("MUSTER_HOST_TIMEOUT", "48").export("MUSTER_STALL_REPORT", "0");
      Result result =
          onHosts(
              2,
              """
              mpiexec -hosts host1,host2 -genv MUSTER_CONNECT_TIMEOUT 20 java FirstMessage >out 2>err &
              job=$!
              await ready out
              nft 'add table ip t; add chain ip t c { type filter hook input priority 0; };
                add rule ip t c iifname eth0 drop'
              touch proceed
              await 'Nothing has come' err
              await 'warning: rank 0 on host1 reports: No tcp connection' err
              until ss -Htin state established dst 10.77.0.2 | grep -q 'backoff:[7-9]'; do
                kill -0 $job || exit 99; sleep 0.1
              done
              nft flush ruleset
              wait $job
              """);
      assertThat(result.code()).as(file("err")).isZero();
      assertThat(file("out")).isEqualTo("ready\ngot 7\n");
      assertThat(file("err"))
          .contains(
              "mpiexec: warning: Nothing has come from host2 for 20 s. The job ends after 48 s",
              "mpiexec: host2 answers again.\n");
    }

    /** One rank waits for the other all along. A slow start may be a stall, and is left out. */
    @ParameterizedTest
    @ValueSource(strings = {"mpiexec -hosts host1,host2 java Waits late", "muster run job.yaml"})
    void suspensionIsNeitherASilenceNorAStall(String command) throws Exception {
      terminal.export("MUSTER_HOST_TIMEOUT", "20").export("MUSTER_STALL_REPORT", "25");
      terminal.write(
          "job.yaml",
          """
          apiVersion: muster.dev/v1
          kind: MPIJob
          metadata: {name: late}
          spec: {image: none, workers: 2, command: [java, Waits, late]}
          """);
      Result result =
          onHosts(
              2,
              """
              set -m; %s >out 2>>err & job=$!; set +m
              ranks() { ps -eo state=,args=; ssh -n host2 ps -eo state=,args=; }
              await met out
              kill -TSTP -- -$job
              until [[ $(ps -o state= -p $job) = T ]]; do kill -0 $job || exit 99; sleep 0.1; done
              until [[ $(ranks | grep -c '^T.*ActiveProcessorCoun[t]') = 2 ]]; do sleep 0.1; done
              sleep 26
              : >err
              kill -CONT -- -$job
              sleep 2
              touch proceed
              wait $job
              """
                  .formatted(command));
      assertThat(file("err")).doesNotContain("mpiexec: ");
      result.succeeded();
    }

    @Test
    void firewallIsReportedWithEveryAddressTriedAndTheSettingToChange() throws Exception {
      terminal
          .export("MUSTER_CONNECT_TIMEOUT", "60")
          .export("MUSTER_STALL_REPORT", "0")
          .export("MUSTER_PORT_RANGE", "5000:5009");
      Result result =
          onHosts(
              2,
              """
              drop host1 'iifname eth0 tcp dport 5000-5009'
              drop host2 'iifname eth0 tcp dport 5001-5009' # its agent has 5000
              mpiexec -hosts host1,host2 java Main
              """);
      assertThat(result.code()).isOne();
      assertThat(result.err())
          .contains("rank 0 on host1", "rank 1 on host2", "172.17.0.1:500", "MUSTER_PORT_RANGE")
          .containsPattern("10.77.0.(1:5000|2:5001) \\(no answer in 60 s\\)")
          .hasLineCount(1);
    }

    /** The ranks have the rights of a user who is not root, with ICMP datagram sockets or not. */
    @ParameterizedTest
    @CsvSource({
      "0 0, drop, no answer in",
      "1 0, reject with icmp type admin-prohibited, No route to host"
    })
    void firewallIsNotTakenForAnOutageWithoutRawSockets(
        String groups, String verdict, String evidence) throws Exception {
      terminal.export("MUSTER_STALL_REPORT", "0").export("MUSTER_PORT_RANGE", "5000:5009");
      Result result =
          onHosts(
              2,
              """
              for i in 1 2; do # The agent on host2 has port 5000.
                ssh -n host$i "echo %1$s >/proc/sys/net/ipv4/ping_group_range
                  nft 'add table ip t; add chain ip t c { type filter hook input priority 0; };
                    add rule ip t c iifname eth0 tcp dport { 7, $((4999 + i))-5009 } %2$s;
                    add rule ip t c ip protocol udp %2$s'" || exit 99
              done
              mpiexec -hosts host1,host2 env MUSTER_CONNECT_TIMEOUT=20 \\
                setpriv --bounding-set -net_raw "$JAVA_HOME/bin/java" \\
                --enable-native-access=ALL-UNNAMED -cp "%3$s/lib/mpi.jar:$CLASSPATH" Main
              """
                  .formatted(groups, verdict, Built.HOME));
      assertThat(result.code()).isOne();
      assertThat(result.err()).contains(evidence).doesNotContain("warning").hasLineCount(1);
    }

    /**
     * The rank is late for longer than both the agents' lease and the timeout of the ranks' own
     * heartbeats.
     */
    @Test
    void lateRankIsReportedAndLeftAlone() throws Exception {
      terminal
          .export("MUSTER_HOST_TIMEOUT", "20")
          .export("MUSTER_STALL_REPORT", "31")
          .export("MUSTER_TERMINATION_LOG", "log");
      onHosts(
              2,
              """
              mpiexec -hosts host1:2,host2 java Waits late >out 2>err & job=$!
              await Stalled err
              touch proceed
              wait $job
              """)
          .succeeded();
      assertThat(file("err"))
          .containsSubsequence(
              "muster-report/1 {\"kind\":\"Fabrics\",\"fabrics\":[\"shm\",\"tcp\"]}\n",
              "mpiexec: stall: ",
              "ranks 0-1 on host1 have waited 3",
              " s in barrier at " + lineOf("// the last"),
              " for rank 2, which has not entered it.\n  rank 2 on host2 is outside MPI at Waits.",
              "muster-report/1 {\"kind\":\"Stalled\",\"message\":\"stall: ",
              "muster-report/1 {\"kind\":\"Resumed\"}\n");
      assertThat(file("log"))
          .contains("\"reason\":\"Completed\"", "\"fabrics\":[\"shm\",\"tcp\"],\"warnings\":[]");
    }

    /** Both hosts also have a docker0 with one address, as all of the test bed's do. */
    @Test
    void hostsOfOneNameRunAJobWhoseDeadlockSigusr1Shows() throws Exception {
      Result result =
          onHosts(
              2,
              """
              ssh -n host2 hostname host1
              mpiexec -genv MUSTER_DEBUG 1 -hosts localhost,host2 java Waits deadlock >out 2>err &
              job=$!
              await met out
              until grep -q Deadlock err; do kill -USR1 $job || exit; sleep 1; done
              kill $job; wait $job
              """);
      assertThat(result.code()).isEqualTo(143);
      assertThat(file("err"))
          .contains(
              "tcp to 1",
              "tcp to 0",
              "Deadlock: 2 ranks wait for each other, in the cycle 0 -> 1 -> 0.",
              "rank 1 on host2 has waited ",
              " s in recv at " + lineOf("world.recv") + " to receive from rank 0 with tag 7.")
          .endsWith("mpiexec: The job was stopped by SIGTERM.\n");
    }

    @Test
    void remoteRanksMistakeIsPrintedOnceWithItsMeaning() throws Exception {
      onHosts(
          2,
          """
          for mistake in rank thread noFinalize crash; do
            mpiexec -hosts host1,host2 java Mistake $mistake 2>$mistake; echo "exit $?" >>$mistake
          done
          """);
      String rank = "mpiexec: rank 1 on host2 ";
      assertThat(file("rank"))
          .startsWith(rank + "threw an uncaught exception in thread \"main\": mpi.MPIException")
          .containsOnlyOnce("dest 17 is out of range")
          .containsOnlyOnce("at Mistake.main(Mistake.java:")
          .endsWith("exit 1\n");
      assertThat(file("thread"))
          .startsWith(rank + "threw an uncaught exception in thread \"solver\": java.lang.Number")
          .endsWith("exit 1\n");
      assertThat(file("noFinalize"))
          .startsWith(rank + "exited without calling MPI_Finalize.")
          .endsWith("exit 1\n");
      assertThat(file("crash"))
          .startsWith(rank + "crashed: its JVM got SIGSEGV")
          .containsPattern("invalid memory address.* See .*hs_err_pid\\d+.log on host2.");
    }
  }
}
