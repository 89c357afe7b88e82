package dev.muster.e2e;

import static dev.muster.e2e.Namespace.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** A job that cannot start says why. */
@ExtendWith(OnCluster.class)
class WaitingIT {
  @Test
  void aQuotaIsSpentAndThenNoNodeFitsUntilTheDeadline(Namespace namespace) {
    namespace.kubectl("create", "quota", "few", "--hard=pods=2").succeeded();
    namespace.await("quota/few", "jsonpath={.status.hard.pods}=2");
    namespace.submit(
        "{command: [app], workers: 4, resources: {requests: {cpu: 10000}}, launcherTemplate: {spec: {schedulerName: none}}}");
    eventually(
        () ->
            assertThat(namespace.awaitPendingReason("PodRefused")).contains("exceeded quota: few"));
    assertThat(namespace.names("pods")).hasSize(2);

    namespace.kubectl("delete", "quota/few").succeeded();
    assertThat(namespace.awaitPendingReason("Unschedulable"))
        .contains("job-worker-0", "Insufficient cpu");

    namespace.patchJob("{runPolicy: {activeDeadlineSeconds: 1}}").succeeded();
    JsonNode failure = namespace.awaitJob("Failed").path("failure");
    assertThat(failure.path("reason").asText()).isEqualTo("DeadlineExceeded");
    assertThat(failure.path("message").asText()).contains("Insufficient cpu");
    namespace.await("pod/job-worker-0", "delete");
  }

  @Test
  void theImageIsNotThere(Namespace namespace) {
    namespace.submit(
        """
        command: [app]
        workers: 1
        image: localhost/absent:1
        launcherTemplate: {spec: {schedulerName: none}}
        workerTemplate: {spec: {containers: [{name: worker, imagePullPolicy: Never}]}}
        """);
    assertThat(namespace.awaitPendingReason("ImagePullFailed"))
        .contains("job-worker-0", "localhost/absent:1");
  }

  @Test
  void aVolumeIsMissing(Namespace namespace) {
    namespace.submit(
        """
        command: [app]
        workers: 1
        workerTemplate:
          spec:
            volumes: [{name: input, configMap: {name: absent}}]
            containers: [{name: worker, volumeMounts: [{name: input, mountPath: /input}]}]
        """);
    assertThat(namespace.awaitPendingReason("PodSetupFailed"))
        .contains("configmap \"absent\" not found");
  }

  @Test
  void podSecurityRefusesRootUntilItIsAllowed(Namespace namespace) {
    namespace.submit(
        "{command: [id, -u], workers: 1, workerTemplate: {spec: {securityContext: {runAsUser: 0}}}}");
    assertThat(namespace.awaitPendingReason("PodRefused")).contains("violates PodSecurity");

    namespace.liftPodSecurity();
    namespace.awaitJob("Succeeded");
    assertThat(namespace.launcherLog()).isEqualTo("0\n");
  }

  @Test
  void aPodThatCanNeverBeValidFailsTheJob(Namespace namespace) {
    namespace.submit(
        "{command: [app], workers: 1, resources: {requests: {cpu: 2}, limits: {cpu: 1}}}");
    JsonNode failure = namespace.awaitJob("Failed").path("failure");
    assertThat(failure.path("reason").asText()).isEqualTo("InvalidPod");
    assertThat(failure.path("message").asText()).contains("resources.requests");
  }

  @Test
  void someoneElsesPodIsNeitherAdoptedNorDeleted(Namespace namespace) {
    namespace.createIdlePod(
        "name: job-worker-0, labels: {muster.dev/job: job, muster.dev/role: worker, muster.dev/attempt: '1'}",
        "schedulerName: none",
        "");
    JsonNode before = namespace.get("pod/job-worker-0");
    namespace.submit("{command: ['true'], workers: 1}");
    assertThat(namespace.awaitPendingReason("NameTaken")).contains("job-worker-0");

    namespace.patchJob("{runPolicy: {suspend: true}}").succeeded();
    namespace.awaitJob("Suspended");
    namespace.patchJob("{runPolicy: {suspend: false}}").succeeded();
    namespace.awaitPendingReason("NameTaken");
    assertThat(namespace.get("pod/job-worker-0")).isEqualTo(before);

    namespace.kubectl("delete", "pod/job-worker-0").succeeded();
    namespace.awaitJob("Succeeded");
  }
}
