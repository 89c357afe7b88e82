package dev.muster.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.muster.cli.Terminal.Result;
import dev.muster.cli.check.CheckReport;
import dev.muster.cli.check.CheckReport.Finding;
import dev.muster.cli.check.HostPair;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class CheckIT {
  @RegisterExtension final Terminal terminal = new Terminal();

  private Result onThreeHosts(String script) throws Exception {
    Built.assumeRoot("for the test hosts");
    return terminal.run(
        "\"$1\" install >&2 && MUSTER_SHM_DIR= \"$1\" 3 sh -ec \"$2\"",
        Built.CHECKOUT.resolve("e2e/testbed/hosts.sh"),
        script);
  }

  @Test
  void measuresEveryPairAndFindsTheHostWithAThrottledLink() throws Exception {
    Result result =
        onThreeHosts(
            """
            ssh host3 /usr/sbin/tc qdisc add dev eth0 root tbf rate 20mbit burst 64kb latency 1s
            muster check --json -hosts host1,host2,host3
            """);
    CheckReport report = new ObjectMapper().readValue(result.succeeded().out(), CheckReport.class);
    assertThat(report.hosts())
        .extracting(host -> host.facts().host(), host -> host.facts().version())
        .containsExactly(
            tuple("host1", Built.VERSION),
            tuple("host2", Built.VERSION),
            tuple("host3", Built.VERSION));
    assertThat(report.pairs())
        .extracting(HostPair::first, HostPair::second, HostPair::fabric)
        .containsExactlyInAnyOrder(
            tuple(0, 0, "shm"),
            tuple(1, 1, "shm"),
            tuple(2, 2, "shm"),
            tuple(0, 1, "tcp"),
            tuple(0, 2, "tcp"),
            tuple(1, 2, "tcp"));
    assertThat(report.findings())
        .map(Finding::message)
        .anyMatch(message -> message.matches("host1 and host3 get [0-9.]+ MB/s.*"))
        .anyMatch(message -> message.matches("host2 and host3 get [0-9.]+ MB/s.*"));
  }

  @Test
  void hostThatCannotBeLaunchedIsInTheJsonToo() throws Exception {
    Result result = onThreeHosts("muster check --json -hosts host1,nowhere");
    assertThat(result.code()).isEqualTo(1);
    assertThat(new ObjectMapper().readValue(result.out(), CheckReport.class).failure().host())
        .isEqualTo("nowhere");
    assertThat(result.err()).contains("nowhere");
  }

  @Test
  void runsAsTheProgramOfAJob() throws Exception {
    assertThat(terminal.run("mpiexec -n 2 muster check").succeeded().out())
        .containsPattern("Fabric +\\S+\n\\S+ +shm\n")
        .endsWith("The host works.\n");
  }
}
