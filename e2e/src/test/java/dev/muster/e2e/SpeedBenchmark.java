package dev.muster.e2e;

import static dev.muster.e2e.Namespace.eventually;
import static dev.muster.e2e.Namespace.parse;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.muster.plan.Attempt;
import dev.muster.plan.JobPlan;
import dev.muster.plan.Labels;
import dev.muster.plan.RuntimeImage;
import dev.muster.pods.LauncherPod;
import dev.muster.pods.WorkerAllocation;
import dev.muster.pods.WorkerPod;
import dev.muster.validation.Validation;
import io.fabric8.kubernetes.api.model.Pod;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.DoubleSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.api.parallel.Isolated;

/**
 * Measures the operator's speed and size, beside baselines in the same run. It prints figures, and
 * asserts nothing about them.
 */
@ExtendWith(OnCluster.class)
@Isolated("It measures.")
@Execution(ExecutionMode.SAME_THREAD)
class SpeedBenchmark {
  private static final int ROUNDS = Integer.getInteger("e2e.rounds", 3);

  private static final String JOBS = "/apis/muster.dev/v1/namespaces/%s/mpijobs";
  private static final String PODS = "/api/v1/namespaces/%s/pods";

  /** No scheduler takes these pods, so two nodes are enough for thousands. */
  private static final String UNSCHEDULED =
      "{command: [app], workers: %d, workerTemplate: {spec: {schedulerName: none}}, launcherTemplate: {spec: {schedulerName: none}}}";

  @Test
  void piFromApplyToSucceeded(Namespace namespace) throws IOException {
    namespace.liftPodSecurity();
    String pi = Files.readString(Command.ROOT.resolve("examples/pi/mpijob.yaml"));
    String pod =
        """
        apiVersion: v1
        kind: Pod
        metadata: {name: bare}
        spec: {restartPolicy: Never, containers: [{name: main, image: 'localhost/muster-runtime:%s', command: ['true']}]}
        """
            .formatted(System.getProperty("muster.version"));
    compare(
        "Seconds from apply to Succeeded",
        2 * ROUNDS - 1,
        Map.of(
            "bare pod", () -> run(namespace, pod, "pod/bare", "jsonpath={.status.phase}=Succeeded"),
            "pi", () -> run(namespace, pi, "mj/pi", "condition=Succeeded")));
  }

  @Test
  void creatingAThousandWorkers(TestCluster cluster, Namespace namespace) throws Exception {
    String manifest = Namespace.job(UNSCHEDULED.formatted(1000));
    Attempt attempt =
        new Attempt(
            JobPlan.of(Validation.accept(parse(manifest))),
            1,
            new RuntimeImage("localhost/muster-runtime:0", "IfNotPresent"));
    StringBuilder pods = new StringBuilder();
    for (int index = 0; index <= 1000; index++) {
      Pod pod =
          index < 1000
              ? WorkerPod.build(attempt, index, WorkerAllocation.DEFAULT)
              : LauncherPod.build(attempt);
      // The operator must not watch these pods, or it would take CPU from the baseline.
      pod.getMetadata().getLabels().remove(Labels.JOB);
      pod.getMetadata().setOwnerReferences(List.of());
      pods.append(new ObjectMapper().writeValueAsString(pod)).append('\n');
    }
    compare(
        "Pods a second",
        ROUNDS,
        Map.of(
            "operator", () -> rate(cluster, namespace, parse(manifest).toString(), JOBS, 1),
            "plain client, one at a time", () -> rate(cluster, namespace, pods.toString(), PODS, 1),
            "plain client, 16 at a time",
                () -> rate(cluster, namespace, pods.toString(), PODS, 16)));
  }

  @Test
  void fiveHundredSettledJobs(TestCluster cluster, Namespace namespace)
      throws InterruptedException {
    namespace.submit("{command: [sleep, '600'], workers: 1}");
    namespace.awaitJob("Running");
    String jobs =
        IntStream.range(0, 499)
            .mapToObj(i -> Namespace.job("name: job" + i, UNSCHEDULED.formatted(4)))
            .collect(joining("---\n"));
    namespace.kubectlWith(jobs, "create", "--validate=false", "-f", "-").succeeded();
    eventually(
        () ->
            assertThat(namespace.kubectl("get", "mj", "-o=wide").out().lines())
                .filteredOn(line -> line.contains("waits for its scheduler"))
                .hasSize(499));

    long before = writes(cluster);
    Thread.sleep(15_000);
    System.out.printf(
        "Writes to jobs, pods and secrets in 15 s of 500 settled jobs: %d%n",
        writes(cluster) - before);
    String peak =
        cluster
            .run(
                "kubectl",
                Chart.IN_ITS_NAMESPACE,
                "exec",
                "deployment/muster-operator",
                "--",
                "grep",
                "VmHWM",
                "/proc/1/status")
            .succeeded();
    System.out.printf(
        "The operator's peak resident memory: %d MiB, after %s restarts%n",
        Long.parseLong(peak.replaceAll("\\D", "")) / 1024,
        cluster
            .run("kubectl", Chart.IN_ITS_NAMESPACE, "get", "pods", "-o=jsonpath={..restartCount}")
            .succeeded());
    clear(namespace);
  }

  /** The API server's own count of writes, which includes those that change nothing. */
  private static long writes(TestCluster cluster) {
    return cluster
        .run("kubectl", "get", "--raw=/metrics")
        .succeeded()
        .lines()
        .filter(
            line ->
                line.matches(
                    "apiserver_request_total.*resource=\"(mpijobs|pods|secrets)\".*verb=\"(POST|PUT|PATCH|APPLY|DELETE)\".*"))
        .mapToLong(line -> (long) Double.parseDouble(line.substring(line.lastIndexOf(' '))))
        .sum();
  }

  private static double rate(
      TestCluster cluster, Namespace namespace, String objects, String path, int atOnce) {
    String java = System.getProperty("java.home") + "/bin/java";
    String seconds =
        cluster
            .run(
                objects,
                List.of(
                    java,
                    "-XX:TieredStopAtLevel=1",
                    "-XX:+UseSerialGC",
                    "-cp",
                    System.getProperty("java.class.path"),
                    BaselineClient.class.getName(),
                    namespace.name(),
                    path,
                    Integer.toString(atOnce)))
            .succeeded();
    assertThat(namespace.names("pods")).hasSize(1001);
    clear(namespace);
    return 1001 / Double.parseDouble(seconds);
  }

  private static double run(Namespace namespace, String manifest, String object, String condition) {
    long start = System.nanoTime();
    namespace.kubectlWith(manifest, "create", "--validate=false", "-f", "-").succeeded();
    namespace.await(object, condition);
    double seconds = (System.nanoTime() - start) / 1e9;
    clear(namespace);
    return seconds;
  }

  /** Deletes all jobs and pods. The garbage collector would take a minute for the pods. */
  private static void clear(Namespace namespace) {
    for (String kind : List.of(JOBS, PODS)) {
      namespace.kubectl("delete", "--raw=" + kind.formatted(namespace.name())).succeeded();
    }
    eventually(() -> assertThat(namespace.names("pods")).isEmpty());
  }

  /** Runs the measurements in turn, and prints their results. */
  private static void compare(String title, int rounds, Map<String, DoubleSupplier> measurements) {
    Map<String, List<Double>> results = new TreeMap<>();
    for (int round = 0; round < rounds; round++) {
      new TreeMap<>(measurements)
          .forEach(
              (name, measure) ->
                  results.computeIfAbsent(name, _ -> new ArrayList<>()).add(measure.getAsDouble()));
    }
    System.out.println(title + ": the median, then each round");
    results.forEach(
        (name, values) ->
            System.out.printf(
                "  %-28s %7.2f   %s%n",
                name,
                values.stream().sorted().toList().get(rounds / 2),
                values.stream().map("%.2f"::formatted).collect(joining(" "))));
  }
}
