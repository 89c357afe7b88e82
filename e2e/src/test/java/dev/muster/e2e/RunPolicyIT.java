package dev.muster.e2e;

import static dev.muster.e2e.Namespace.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(OnCluster.class)
class RunPolicyIT {
  @Test
  void aFailedAttemptIsFollowedByOneWithNewPodsAndANewSecret(Namespace namespace) {
    namespace.submit(
        """
        command: [sh, -c, 'echo attempt $MUSTER_ATTEMPT; [ $MUSTER_ATTEMPT = 2 ]']
        workers: 1
        runPolicy: {backoffLimit: 1}
        """);
    JsonNode status = namespace.awaitJob("Succeeded");

    assertThat(status.path("restarts").asInt()).isEqualTo(1);
    assertThat(status.has("failure")).isFalse();
    assertThat(namespace.launcherLog()).isEqualTo("attempt 2\n");
    assertThat(namespace.get("secrets").findValuesAsText("token"))
        .hasSize(2)
        .doesNotHaveDuplicates();

    namespace.patchJob("{runPolicy: {ttlSecondsAfterFinished: 0}}").succeeded();
    eventually(() -> assertThat(namespace.names("mj,pods,secrets")).isEmpty());
  }

  @Test
  void noPodIsHeldForAJobThatIsGone(Namespace namespace) {
    String unplaced = "{spec: {nodeSelector: {no-such: node}}}";
    for (String name : List.of("orphan", "background", "job")) {
      namespace
          .apply(
              Namespace.job(
                  "name: " + name,
                  "{command: [app], workers: 1, workerTemplate: %s, launcherTemplate: %1$s}"
                      .formatted(unplaced)))
          .succeeded();
      namespace.await("mj/" + name, "condition=Created");
    }
    assertThat(namespace.get("pods").findValues("finalizers")).hasSize(6);

    namespace.kubectl("delete", "mj/orphan", "--cascade=orphan").succeeded();
    namespace.kubectl("delete", "mj/background").succeeded();
    eventually(() -> assertThat(namespace.names("pods")).hasSize(4));
    eventually(() -> assertThat(namespace.get("pods").findValues("finalizers")).hasSize(2));
    namespace.kubectl("delete", "namespace", namespace.name(), "--timeout=300s").succeeded();
  }

  @Test
  void theDeadlineStopsRanksEvenIfTheirPodsAreKept(Namespace namespace) {
    namespace.submit(
        "{command: [sh, -c, 'echo started; exec sleep 600'], workers: 1, runPolicy: {cleanPodPolicy: None}}");
    namespace.awaitJob("Running");
    eventually(() -> assertThat(namespace.launcherLog()).contains("started"));

    namespace.patchJob("{runPolicy: {activeDeadlineSeconds: 1}}").succeeded();
    assertThat(namespace.awaitJob("Failed").at("/failure/reason").asText())
        .isEqualTo("DeadlineExceeded");
    eventually(
        () ->
            assertThat(namespace.get("pods").findValues("state"))
                .as("the launcher, its sidecar, the worker and its init container")
                .hasSize(4)
                .allMatch(state -> state.has("terminated")));
    assertThat(namespace.launcherLog()).contains("started");
  }
}
