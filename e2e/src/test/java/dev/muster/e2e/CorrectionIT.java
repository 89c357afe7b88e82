package dev.muster.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * A job that cannot start runs once its spec is corrected. {@link WorkerGroupsIT} corrects an
 * image.
 */
@ExtendWith(OnCluster.class)
@Tag("long")
class CorrectionIT {
  @Test
  void resourcesAreCorrectedUntilTheJobRuns(Namespace namespace) {
    namespace
        .kubectl("create", "quota", "q", "--hard=limits.cpu=2000,limits.memory=8Gi")
        .succeeded();
    namespace.await("quota/q", "jsonpath={.status.hard.limits\\.memory}=8Gi");
    namespace.submit(
        "{command: [sleep, '600'], workers: 1, resources: {requests: {cpu: 1000}, limits: {cpu: 1000, memory: 9Gi}}}");
    assertThat(namespace.awaitPendingReason("PodRefused")).contains("exceeded quota");

    namespace.patchJob("{resources: {limits: {memory: 512Mi}}}").succeeded();
    namespace.awaitPendingReason("Unschedulable");
    namespace.patchJob("{resources: {requests: {cpu: 100m}, limits: {cpu: 1}}}").succeeded();

    JsonNode status = namespace.awaitJob("Running");
    assertThat(status.path("attempt").asInt()).isOne();
    assertThat(status.path("restarts").asInt()).isZero();
    assertThat(namespace.patchJob("{resources: {limits: {cpu: 2}}}").failed())
        .contains("spec.resources: Forbidden");
  }

  @Test
  void theLaunchersImageIsCorrectedWhileTheWorkersAreUp(Namespace namespace) {
    namespace.submit(
        """
        workers: 1
        launcherTemplate: {spec: {containers: [{name: launcher, command: [echo, ran], image: 'localhost/absent:1', imagePullPolicy: Never}]}}
        """);
    namespace.awaitPendingReason("ImagePullFailed");
    namespace.await("pod/job-worker-0", "condition=Ready");

    namespace
        .patchJob(
            "launcherTemplate: {spec: {containers: [{name: launcher, command: [echo, ran]}]}}")
        .succeeded();

    namespace.awaitJob("Succeeded");
    assertThat(namespace.launcherLog()).contains("ran");
  }
}
