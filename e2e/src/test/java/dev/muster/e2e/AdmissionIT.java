package dev.muster.e2e;

import static dev.muster.e2e.Namespace.parse;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

@ExtendWith(OnCluster.class)
class AdmissionIT {
  /** The specs that offline validation is tested on. */
  static Stream<JsonNode> specs() throws IOException {
    return parse(Files.readString(Command.ROOT.resolve("crds/src/test/resources/specs.yaml")))
        .valueStream();
  }

  @ParameterizedTest
  @MethodSource("specs")
  void theApiServerAgreesWithOfflineValidation(JsonNode example, TestCluster cluster) {
    JsonNode manifest = parse(Namespace.job("{command: [app], workers: 2}"));
    manifest.withObject("/metadata").put("name", example.path("name").asText("job"));
    if (example.get("spec") instanceof ObjectNode spec) {
      manifest.withObject("/spec").setAll(spec);
    }
    Command create =
        cluster.run(
            manifest.toString(), List.of("kubectl", "create", "--dry-run=server", "-f", "-"));

    if (example.has("refused")) {
      assertThat(create.failed()).contains(example.get("refused").asText());
    } else {
      assertThat(create.succeeded()).contains("created");
    }
  }

  private static final String CORRECTIONS =
      """
      image: null
      imagePullPolicy: Never
      imagePullSecrets: [{name: s}]
      resources: {limits: {cpu: 1}}
      nodeSelector: {a: b}
      tolerations: [{key: a}]
      workerTemplate: {spec: {nodeSelector: {a: c}}}
      launcherTemplate: {}
      """;

  @Test
  void onlyAJobThatHasNotStartedMayBeCorrected(Namespace namespace) {
    namespace.submit(
        "{command: [app], workers: 1, image: 'localhost/app:1', runPolicy: {managedBy: example.com/other}}");

    for (String started :
        List.of(
            "{phase: Pending, attempt: 1, startedAttempt: 1}",
            "{phase: Running, startedAttempt: null}",
            "{phase: Failed}")) {
      setStatus(namespace, started);
      assertEachIsRefused(namespace, CORRECTIONS);
    }
    setStatus(namespace, "{phase: Pending, attempt: 2, startedAttempt: 1}");
    namespace.patchJob(CORRECTIONS).succeeded();

    setStatus(namespace, "{phase: Running}");
    namespace.patchJob("{runPolicy: {suspend: true}}").succeeded();
    namespace
        .patchJob("{runPolicy: {suspend: false}, workerTemplate: {spec: {nodeSelector: {a: d}}}}")
        .succeeded();
  }

  @Test
  void aGroupIsCorrectedByTheSameRules(Namespace namespace) {
    String groups = "workerGroups: [{name: a, workers: 1}, {name: b, workers: 1, %s}]";
    namespace.submit(
        "command: [app]\nrunPolicy: {managedBy: example.com/other}\n"
            + groups.formatted("image: one"));

    assertThat(namespace.patchJob(groups.formatted("command: [other]")).failed())
        .contains("spec.workerGroups[1].command: Forbidden");
    assertThat(
            namespace
                .patchJob(
                    "workerGroups: [{name: b, workers: 1, image: one}, {name: a, workers: 1}]")
                .failed())
        .contains("spec.workerGroups: Forbidden");
    namespace.patchJob(groups.formatted("image: two, resources: {limits: {cpu: 1}}")).succeeded();

    setStatus(namespace, "{phase: Running}");
    assertThat(
            namespace
                .patchJob(groups.formatted("image: three, resources: {limits: {cpu: 1}}"))
                .failed())
        .contains("a group's image cannot change")
        .doesNotContain("resources cannot");
    namespace.patchJob("{runPolicy: {backoffLimit: 1}}").succeeded();
  }

  @Test
  void anElasticJobScalesDownToItsMinimum(Namespace namespace) {
    namespace.submit(
        "{command: [app], workers: 8, minWorkers: 4, runPolicy: {managedBy: example.com/other}}");

    namespace.kubectl("scale", "mj/job", "--replicas=4").succeeded();
    assertThat(namespace.kubectl("scale", "mj/job", "--replicas=3").failed())
        .contains("spec.minWorkers");
    assertThat(namespace.get("mj/job").at("/spec/workers").asInt()).isEqualTo(4);
  }

  @Test
  void whatAJobRunsNeverChanges(Namespace namespace) {
    namespace.submit(
        "{command: [app], workers: 1, network: {attachment: [a, b]}, runPolicy: {managedBy: example.com/other}}");

    assertEachIsRefused(
        namespace,
        """
        command: [other]
        args: [a]
        workers: 2
        minWorkers: 1
        slotsPerWorker: 2
        env: [{name: A}]
        envFrom: [{secretRef: {name: s}}]
        workingDir: /other
        network: {attachment: [a, c]}
        """);
    assertThat(namespace.kubectl("scale", "mj/job", "--replicas=2").failed())
        .contains("spec.workers: Forbidden");
    assertThat(
            namespace.patchJob("{runPolicy: {managedBy: null, restartStrategy: InPlace}}").failed())
        .contains(
            "spec.runPolicy.managedBy: Forbidden", "spec.runPolicy.restartStrategy: Forbidden");

    // Once the operator has reconciled a later job, it has seen this one and left it alone.
    namespace
        .apply(
            Namespace.job(
                    "{command: [app], workers: 1, runPolicy: {suspend: true, managedBy: muster.dev/operator}}")
                .replace("name: job", "name: ours"))
        .succeeded();
    namespace.await("mj/ours", "condition=Suspended");
    assertThat(namespace.get("mj/job").path("status")).hasToString("{\"observedGeneration\":-1}");
  }

  @ParameterizedTest
  @CsvSource({
    "spec, 33",
    "spec.workerGroups, 23",
    "spec.runPolicy.podFailurePolicy.rules, 4",
    "spec.volumes, 4",
    "spec.network, 5",
    "spec.network.device, 2",
    "spec.runPolicy, 9",
    "spec.runPolicy.schedulingPolicy, 5",
    "status, 18",
    "status.warnings, 2",
    "status.conditions, 5",
    "status.failure, 6"
  })
  void kubectlExplainDescribesEveryFieldOfOurs(String path, int fields, TestCluster cluster) {
    String explanation = cluster.run("kubectl", "explain", "mj." + path).succeeded();

    assertThat(explanation).doesNotContain("<no description>", "<empty>");
    assertThat(explanation.lines().filter(line -> line.matches("  \\w+\t<.*"))).hasSize(fields);
  }

  private static void assertEachIsRefused(Namespace namespace, String changes) {
    String error = namespace.patchJob(parse(changes).toString()).failed();
    assertThat(parse(changes).properties())
        .allSatisfy(
            change ->
                assertThat(error)
                    .contains("spec." + change.getKey() + ": Forbidden: cannot change"));
  }

  private static void setStatus(Namespace namespace, String status) {
    namespace
        .kubectl(
            "patch",
            "mj/job",
            "--subresource=status",
            "--type=merge",
            "-p",
            parse("status: " + status).toString())
        .succeeded();
  }
}
