package dev.muster.pods;

import static dev.muster.pods.TestJobs.YAML;
import static dev.muster.pods.TestJobs.attempt;
import static dev.muster.pods.TestJobs.main;
import static dev.muster.pods.TestJobs.tree;
import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.api.v1.MPIJob;
import dev.muster.api.v1.MPIJobSpec;
import dev.muster.plan.Attachment;
import dev.muster.plan.Attachments;
import dev.muster.plan.Attempt;
import dev.muster.plan.GroupPlan;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodStatusBuilder;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NetworkPodsTest {
  private static final String STATUS =
      """
      [{"name": "pods", "interface": "eth0", "default": true},
       {"name": "ns/storage", "interface": "net1"},
       {"name": "other/a", "interface": "net2"},
       {"name": "ns/a", "interface": "net3"},
       {"name": "b", "interface": "net4"},
       {"name": "ns/odd", "interface": "x port=1"}]""";

  @ParameterizedTest
  @ValueSource(strings = {"network: {mode: Host}", "workerTemplate: {spec: {hostNetwork: true}}"})
  void onTheHostsNetworkAnAgentDeclaresItsOwnPort(String field) throws Exception {
    Attempt attempt = attempt(field);
    Pod worker =
        running(WorkerPod.build(attempt, 0, new WorkerAllocation(20_001, Map.of())), "10.0.0.1");

    assertThat(worker.getSpec().getHostNetwork()).isTrue();
    assertThat(worker.getSpec().getDnsPolicy()).isEqualTo("ClusterFirstWithHostNet");
    assertThat(tree(main(worker).getPorts()))
        .isEqualTo(YAML.readTree("[{name: muster-agent, containerPort: 20001, hostPort: 20001}]"));
    assertThat(main(worker).getArgs()).containsSequence("--listen", "20001");
    assertThat(main(worker).getStartupProbe().getTcpSocket().getPort().getIntVal())
        .isEqualTo(20_001);
    assertThat(Hostfile.text(attempt.plan(), List.of(worker)))
        .isEqualTo("10.0.0.1:1 port=20001 name=job-worker-0\n");
    assertThat(LauncherPod.build(attempt).getSpec().getHostNetwork()).isNull();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {attachment: a}            | ``                | a                   | ns/a
          {attachment: [a, other/b]} | ``                | a,other/b           | ns/a other/b
          {attachment: a}            | storage, ns/a@ib0 | storage, ns/a@ib0   | ns/a
          {attachment: [a, a]}       | a                 | a,a                 | ns/a ns/a
          {mode: SRIOV}              | a, other/b        | a, other/b          | ns/a other/b
          {}                         | [{"name":"a"}]    | [{"name":"a"}]      | ns/a
          {mode: Pod}                | storage           | storage             | ``
          {mode: Host}               | storage           | storage             | ``
          {attachment: b}            | [{"name":"a","mac":"m"}] | [{"name":"a","mac":"m"},{"name":"b","namespace":"ns"}] | ns/b
          """)
  void attachmentsJoinThoseOfTheTemplate(
      String network, String written, String annotation, String forRanks) throws Exception {
    Attempt attempt = attempt("network: " + network + "\n" + annotated(written));

    assertThat(WorkerPod.build(attempt, 0, WorkerAllocation.DEFAULT).getMetadata().getAnnotations())
        .containsEntry("k8s.v1.cni.cncf.io/networks", annotation);
    assertThat(
            String.join(
                " ",
                attempt.plan().groupOf(0).networking().attachments().forRanks().stream()
                    .map(Attachment::definition)
                    .toList()))
        .isEqualTo(forRanks);
    assertThat(LauncherPod.build(attempt).getMetadata().getAnnotations())
        .doesNotContainKey(Attachments.ANNOTATION);
  }

  @ParameterizedTest
  @ValueSource(strings = {"[{", "[1]", "{\"name\":\"a\"}", "a,", "../a", "a/b/c", "a?watch=1"})
  void anAnnotationThatNamesNoDefinitionIsAProblem(String written) throws Exception {
    GroupPlan group = attempt(annotated(written)).plan().groupOf(0);

    assertThat(group.annotationProblem().orElseThrow()).contains("spec.workerTemplate");
    assertThat(group.networking().attachments().all()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {resource: x.io/vf}           | {}                       | 0 | 1
          {resource: x.io/vf, count: 3} | {limits: {x.io/vf: 2}}   | 0 | 3
          {resource: x.io/vf}           | {requests: {x.io/vf: 2}} | 0 | 2
          {resource: x.io/vf}           | {}                       | 2 | 2
          null                          | {limits: {x.io/vf: 1}}   | 1 | 1
          null                          | {limits: {x.io/vf: 1k}}  | 1 | 1000
          """)
  void aDeviceIsRequestedOnce(String device, String resources, int attached, int count)
      throws Exception {
    Attempt attempt =
        attempt("image: app\nnetwork: {device: %s}\nresources: %s".formatted(device, resources));
    Map<String, Integer> devices = attached == 0 ? Map.of() : Map.of("x.io/vf", attached);
    Pod worker =
        WorkerPod.build(attempt, 0, new WorkerAllocation(WorkerAllocation.DEFAULT_PORT, devices));

    assertThat(tree(main(worker).getResources()))
        .isEqualTo(
            YAML.readTree(
                "{limits: {x.io/vf: 'N'}, requests: {x.io/vf: 'N'}}".replace("N", "" + count)));
    assertThat(tree(worker.getSpec().getInitContainers().getFirst().getResources())).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {attachment: [b, a]}            | ' iface=net4,net3'
          {attachment: other/a}           | ' iface=net2'
          {attachment: a, interface: ib0} | ''
          {attachment: odd}               | ''
          """)
  void ranksGetTheInterfacesOfTheirAttachments(String network, String suffix) throws Exception {
    Attempt attempt = attempt("network: " + network);
    Pod worker = running(WorkerPod.build(attempt, 0, WorkerAllocation.DEFAULT), "10.0.0.1");
    worker.getMetadata().getAnnotations().put("k8s.v1.cni.cncf.io/network-status", STATUS);

    assertThat(Hostfile.text(attempt.plan(), List.of(worker)))
        .isEqualTo("10.0.0.1:1 name=job-worker-0" + suffix + "\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"{}", "{mode: Host}", "{attachment: a}"})
  void theLargestJobFitsInTheHostfileAndItsLongestNameInAHostName(String network) throws Exception {
    Attempt attempt =
        attempt(
            "n".repeat(MPIJob.MAX_NAME_LENGTH),
            "workers: %d\nslotsPerWorker: 32\nnetwork: %s"
                .formatted(MPIJobSpec.MAX_WORKERS, network));
    int port =
        attempt.plan().groupOf(0).networking().host() ? 29_999 : WorkerAllocation.DEFAULT_PORT;
    Pod last =
        running(
            WorkerPod.build(
                attempt, MPIJobSpec.MAX_WORKERS - 1, new WorkerAllocation(port, Map.of())),
            "ffff:ffff:ffff:ffff:ffff:ffff:ffff:ffff");
    last.getMetadata().getAnnotations().put(NetworkStatus.ANNOTATION, STATUS);
    int room = Hostfile.capacity(attempt.plan());

    assertThat(room).isGreaterThanOrEqualTo(MPIJobSpec.MAX_WORKERS);
    assertThat(room * Hostfile.text(attempt.plan(), List.of(last)).length()).isLessThan(255 * 1024);
    assertThat(last.getMetadata().getName()).hasSize(63);
  }

  private static String annotated(String written) {
    return "workerTemplate: {metadata: {annotations: {k8s.v1.cni.cncf.io/networks: '%s'}}}"
        .formatted(written);
  }

  private static Pod running(Pod pod, String address) {
    pod.setStatus(new PodStatusBuilder().withPodIP(address).build());
    return pod;
  }
}
