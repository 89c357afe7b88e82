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

  @Test
  void onlyTheRunPolicyAndASuspendedJobsTemplatesMayChange(Namespace namespace) {
    namespace.submit(
        """
        command: [app]
        workers: 1
        image: localhost/app:1
        network: {attachment: [a, b]}
        workerTemplate: {spec: {nodeSelector: {a: b}}}
        runPolicy: {managedBy: example.com/other}
        """);
    JsonNode changes =
        parse(
            """
            command: [other]
            workers: 2
            slotsPerWorker: 2
            image: null
            env: [{name: A}]
            workingDir: /other
            resources: {limits: {cpu: 1}}
            network: {attachment: [a, c]}
            workerTemplate: {spec: {nodeSelector: {a: c}}}
            launcherTemplate: {}
            """);

    String error = namespace.patchJob(changes.toString()).failed();
    assertThat(changes.properties())
        .allSatisfy(
            change ->
                assertThat(error)
                    .contains("spec." + change.getKey() + ": Forbidden: cannot change"));
    namespace.patchJob("{runPolicy: {backoffLimit: 2, suspend: true}}").succeeded();
    namespace
        .patchJob("{runPolicy: {suspend: false}, workerTemplate: {spec: {nodeSelector: {a: c}}}}")
        .succeeded();
    assertThat(namespace.patchJob("{runPolicy: {managedBy: null}}").failed())
        .contains("spec.runPolicy.managedBy: Forbidden");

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
    "spec, 13",
    "spec.volumes, 4",
    "spec.network, 5",
    "spec.network.device, 2",
    "spec.runPolicy, 7",
    "spec.runPolicy.schedulingPolicy, 5",
    "status, 12",
    "status.warnings, 2",
    "status.conditions, 5",
    "status.failure, 6"
  })
  void kubectlExplainDescribesEveryFieldOfOurs(String path, int fields, TestCluster cluster) {
    String explanation = cluster.run("kubectl", "explain", "mj." + path).succeeded();

    assertThat(explanation).doesNotContain("<no description>", "<empty>");
    assertThat(explanation.lines().filter(line -> line.matches("  \\w+\t<.*"))).hasSize(fields);
  }
}
