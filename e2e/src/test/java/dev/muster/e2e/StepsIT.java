package dev.muster.e2e;

import static dev.muster.e2e.Namespace.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Tests launchers whose scripts call mpiexec several times. */
@ExtendWith(OnCluster.class)
class StepsIT {
  private static String scriptJob(String script) {
    return """
        workers: 2
        launcherTemplate:
          spec:
            containers:
              - name: launcher
                command: [bash, -ec]
                args:
                  - |
        """
        + script.indent(12);
  }

  @Test
  void theStatusHasTheCallThatEndedTheScriptAndTheFabricsOfAnother(Namespace namespace) {
    namespace.submit(
        scriptJob(
            """
            mpiexec -n 1 sh -c 'exit 9' || true
            mpiexec -hosts job-worker-1 sh -c 'echo no input >&2; exit 3' & failing=$!
            mpiexec java -cp $MUSTER_HOME/examples/examples.jar Pi
            wait $failing
            """));

    JsonNode status = namespace.awaitJob("Failed");
    assertThat(status.at("/failure/reason").asText()).isEqualTo("RankFailed");
    assertThat(status.at("/failure/pod").asText()).isEqualTo("job-worker-1");
    assertThat(status.at("/failure/message").asText()).contains("code 3", "no input");
    assertThat(status.path("fabrics").toString()).isEqualTo("[\"tcp\"]");
    assertThat(namespace.launcherLog()).contains("3.14159");
  }

  @Test
  @Tag("long")
  void aSerialStepThatFailsIsTheLaunchersFailure(Namespace namespace) {
    namespace.submit(scriptJob("mpiexec false || true\nmpiexec true\nls /no-such-file"));

    JsonNode status = namespace.awaitJob("Failed");
    assertThat(status.at("/failure/reason").asText()).isEqualTo("LauncherFailed");
    assertThat(status.at("/failure/exitCode").asInt()).isEqualTo(2);
    assertThat(status.at("/failure/message").asText()).contains("after mpiexec had succeeded");
    assertThat(status.path("lastOutput").asText()).contains("/no-such-file");
  }

  @Test
  @Tag("long")
  void theLauncherReapsOrphansAndAWorkerThatDiesBetweenCallsEndsItsScript(Namespace namespace) {
    namespace.submit(
        scriptJob(
            """
            trap 'echo saved; exit 0' TERM
            mpiexec true
            orphan=`sleep 0.1 >/dev/null & echo $!`
            while [[ -e /proc/$orphan ]]; do sleep 0.1; done
            echo between calls
            sleep 600 & wait
            """));
    namespace.awaitJob("Running");
    eventually(() -> assertThat(namespace.launcherLog()).contains("between calls"));
    namespace.kill("job-worker-1");

    assertThat(namespace.awaitJob("Failed").at("/failure/pod").asText()).isEqualTo("job-worker-1");
    eventually(
        () ->
            assertThat(namespace.launcherLog())
                .contains("saved", "Lost the agent on job-worker-1"));
  }

  @Test
  @Tag("long")
  void theExampleOfSeveralStepsSucceeds(Namespace namespace) throws IOException {
    namespace.submitExample("steps/mpijob.yaml", "{}");

    assertThat(namespace.awaitJob("Succeeded").path("fabrics").toString())
        .isEqualTo("[\"shm\",\"tcp\"]");
    assertThat(namespace.launcherLog()).contains("3.14159", "cg: ");
  }

  @Test
  @Tag("long")
  void theExampleOfASweepRunsOnEachWorker(Namespace namespace) {
    String example = Command.ROOT.resolve("examples/sweep/mpijob.yaml").toString();
    namespace.kubectl("apply", "-f", example).succeeded();

    namespace.await("mj/sweep", "condition=Succeeded");
    assertThat(namespace.kubectl("logs", "sweep-launcher").succeeded())
        .contains("sweep-worker-0: the ball in 4", "sweep-worker-1: the ball in 5");
  }
}
