package dev.muster.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A command that starts a job itself never runs once for each rank. */
@ExtendWith(OnCluster.class)
@Tag("long")
class SpecCommandIT {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "command: [mpirun, -np, '2']\nargs: [printenv, MUSTER_HOST]",
        "command: [sh, -c, 'cd /tmp && mpiexec printenv MUSTER_HOST']"
      })
  void mpirunRunsOnce(String command, Namespace namespace) {
    namespace.submit("workers: 2\n" + command);

    namespace.awaitJob("Succeeded");
    assertThat(namespace.launcherLog().lines())
        .containsExactlyInAnyOrder("job-worker-0", "job-worker-1");
  }

  @Test
  void anMpiexecThatTheSpecDoesNotShowRefusesToRunInARank(Namespace namespace) {
    namespace.submit(
        "{workers: 2, command: [sh, -c, 'RUN=$MUSTER_HOME/bin/mpiexec; $RUN -n 2 true']}");

    assertThat(namespace.awaitJob("Failed").toString()).contains("launcherTemplate");
  }
}
