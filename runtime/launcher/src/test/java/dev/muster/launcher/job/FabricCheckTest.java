package dev.muster.launcher.job;

import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.launcher.distribution.Distribution;
import dev.muster.launcher.options.MpiexecOptions;
import dev.muster.launcher.options.OptionParser;
import dev.muster.launcher.plan.Planner;
import dev.muster.launcher.testing.TestBedFixture;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FabricCheckTest extends TestBedFixture {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          true  | -n 2 -genv MUSTER_FABRICS shm,verbs ./app
          true  | -n 2 -genv FI_PROVIDER verbs java Main
          false | -n 2 -genv FI_PROVIDER verbs ./app
          false | -n 1 -genv MUSTER_FABRICS shm,verbs ./app
          false | -n 2 -genv MUSTER_FABRICS shm,tcp ./app
          false | -n 2 ./app
          """)
  void onlyAJobThatRequiresOurVerbsBetweenHostsIsChecked(boolean checked, String line)
      throws Exception {
    MpiexecOptions options =
        (MpiexecOptions) OptionParser.parse(List.of(("-hosts a,b " + line).split(" ")), Map.of());
    Map<String, String> variables =
        Map.of("MUSTER_SECRET_FILE", key("secret", "s".repeat(32)).toString());
    Planner.Plan plan = new Planner(options, variables, new Distribution("/m", "/j")).plan();
    plan.bootstrap().close();
    assertThat(FabricCheck.isNeeded(plan.job())).isEqualTo(checked);
  }

  /** These hosts have no RDMA, so the check passes only where their first ranks are given tcp. */
  @Test
  @Tag("testbed")
  void programStartsOnTheSameAgentsAndOnlyOnceTheCheckHasPassed() throws Exception {
    program("ssh", "echo login >>logins; exec /usr/bin/ssh \"$@\"");
    write("rank", "echo $PMI_RANK $(hostname) $(cat)");
    environment.put("CLASSPATH", System.getProperty("java.class.path")); // Netty, as in mpi.jar
    onTestBed(
        "hosts.sh",
        2,
        """
        export MUSTER_FABRICS=shm,verbs MUSTER_VERBS_DEVICE=nosuch
        tcp='-env MUSTER_FABRICS tcp'
        try passed sh -c "echo typed | mpiexec -genv JDK_JAVA_OPTIONS -broken \\
          -host host1 -n 1 $tcp bash rank : -host host2 -n 2 $tcp bash rank"
        MUSTER_TERMINATION_LOG=log.out try failed mpiexec \\
          -host host1 -n 3 $tcp touch ran : -host host2 -n 1 touch ran
        while /usr/bin/ssh -n host2 pgrep -r RSD -x java >/dev/null; do sleep 0.1; done
        """);
    assertThat(outcomeLines("passed"))
        .containsExactlyInAnyOrder("0 host1 typed", "1 host2", "2 host2", "exit 0");
    assertThat(directory.resolve("logins")).content().as("one for each job").hasLineCount(2);
    assertThat(directory.resolve("ran")).doesNotExist();
    assertThat(outcome("failed")).contains("on host2", "has not started").endsWith("exit 1\n");
    assertThat(outcome("log"))
        .contains("\"reason\":\"Verbs", "\"host\":\"host2\"")
        .doesNotContain("\"rank\"");
  }
}
