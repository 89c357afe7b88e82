package dev.muster.e2e;

import static org.assertj.core.api.Assertions.fail;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.awaitility.core.ThrowingRunnable;

/** A test's own namespace, which enforces the restricted Pod Security level. */
final class Namespace implements AutoCloseable {
  private static final ObjectMapper YAML = new YAMLMapper();
  private static final Duration TIMEOUT = Duration.ofMinutes(5);

  private final TestCluster cluster;
  private final String name = "test-" + UUID.randomUUID();

  Namespace(TestCluster cluster) {
    this.cluster = cluster;
    apply(
            """
            apiVersion: v1
            kind: Namespace
            metadata:
              name: %s
              labels: {pod-security.kubernetes.io/enforce: restricted}
            """
                .formatted(name))
        .succeeded();
    await("serviceaccount/default", "create");
  }

  String name() {
    return name;
  }

  Command kubectl(String... arguments) {
    return kubectlWith("", arguments);
  }

  Command apply(String manifest) {
    return kubectlWith(manifest, "apply", "-f", "-");
  }

  /** Applies an MPIJob named "job". */
  void submit(String spec) {
    apply(job(forBusyNodes(spec))).succeeded();
  }

  /**
   * Adds what a spec needs to run beside other tests, unless it has its own. Workers that request
   * no CPU would starve. The test bed's nodes all share one machine's CPUs, so a pod can get far
   * less than it requests. With a fifth of its 100m, an agent does not listen within mpiexec's
   * default of 20 s. See {@code StarvedAgentIT}.
   */
  static String forBusyNodes(String spec) {
    JsonNode fields = parse(spec);
    fields.withObject("/resources/requests").putIfAbsent("cpu", parse("100m"));
    return withDefault(fields.toString(), "MUSTER_CONNECT_TIMEOUT", "120");
  }

  /** Adds a variable to a spec that does not set it. */
  static String withDefault(String spec, String variable, String value) {
    JsonNode fields = parse(spec);
    ArrayNode env = fields.withArray("/env");
    if (env.valueStream().noneMatch(entry -> entry.path("name").asText().equals(variable))) {
      env.addObject().put("name", variable).put("value", value);
    }
    return fields.toString();
  }

  /** Applies an example under the name "job", with some fields of its spec replaced. */
  void submitExample(String file, String fields) throws IOException {
    JsonNode spec = parse(Files.readString(Command.ROOT.resolve("examples/" + file))).path("spec");
    submit(((ObjectNode) spec).setAll((ObjectNode) parse(fields)).toString());
  }

  /** Creates a pod that never runs, since no node has its image. */
  void createIdlePod(String metadata, String spec, String resources) {
    apply(
            """
            apiVersion: v1
            kind: Pod
            metadata: {%s}
            spec: {%s,
              securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}},
              containers: [{name: worker, image: 'localhost/absent:1', imagePullPolicy: Never, resources: {%s},
                securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}}]}
            """
                .formatted(metadata, spec, resources))
        .succeeded();
  }

  /** Installs a namespaced kind whose spec has these properties, and loses any others. */
  void installKind(String apiVersion, String kind, String plural, String properties) {
    String[] api = apiVersion.split("/", 2);
    apply(
            """
            apiVersion: apiextensions.k8s.io/v1
            kind: CustomResourceDefinition
            metadata: {name: %1$s.%2$s}
            spec:
              group: %2$s
              scope: Namespaced
              names: {plural: %1$s, kind: %3$s}
              versions:
                - name: %4$s
                  served: true
                  storage: true
                  schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {%5$s}}}}}
            """
                .formatted(plural, api[0], kind, api[1], properties))
        .succeeded();
    await("crd/" + plural + "." + api[0], "condition=Established");
  }

  /** Evicts a pod, as a drain does. */
  void evict(String pod) {
    kubectlWith(
            parse("{apiVersion: policy/v1, kind: Eviction, metadata: {name: " + pod + "}}")
                .toString(),
            "create",
            "--raw=/api/v1/namespaces/" + name + "/pods/" + pod + "/eviction",
            "-f",
            "-")
        .succeeded();
  }

  /** Sends SIGKILL to a pod's first container, and waits until its kubelet has reported that. */
  void kill(String pod) {
    JsonNode found = get("pod/" + pod);
    String container = found.at("/status/containerStatuses/0/containerID").asText();
    cluster
        .onNode(
            found.at("/spec/nodeName").asText(),
            "ctr -n k8s.io tasks kill --signal KILL " + container.replace("containerd://", ""))
        .succeeded();
    await("pod/" + pod, "jsonpath={.status.phase}=Failed");
  }

  void liftPodSecurity() {
    kubectl("label", "namespace", name, "pod-security.kubernetes.io/enforce-").succeeded();
  }

  String events() {
    return kubectl("events", "--for", "mj/job").succeeded();
  }

  static String job(String spec) {
    return job("name: job", spec);
  }

  static String job(String metadata, String spec) {
    return "apiVersion: muster.dev/v1\nkind: MPIJob\nmetadata: {%s}\nspec:\n%s"
        .formatted(metadata, spec.indent(2));
  }

  Command patchJob(String spec) {
    return patchJob("job", spec);
  }

  Command patchJob(String job, String spec) {
    return kubectl(
        "patch", "mj/" + job, "--type=merge", "-p", parse("spec:\n" + spec.indent(2)).toString());
  }

  JsonNode get(String what) {
    return parse(kubectl("get", what, "-o", "json").succeeded());
  }

  /** The names of the objects of a kind. */
  List<String> names(String kind) {
    return kubectl("get", kind, "--no-headers", "--show-kind")
        .succeeded()
        .lines()
        .filter(line -> !line.isEmpty())
        .map(line -> line.split("[/ ]", 3)[1])
        .toList();
  }

  /** The job's output. */
  String launcherLog() {
    return kubectl("logs", "job-launcher").succeeded();
  }

  /** Waits for a condition of the job, and returns its status. */
  JsonNode awaitJob(String condition) {
    return parse(await("mj/job", "condition=" + condition, "json")).path("status");
  }

  /** Waits until the job is not running for the given reason, and returns the message. */
  String awaitPendingReason(String reason) {
    String running = "jsonpath={.status.conditions[?(@.type==\"Running\")]";
    return await("mj/job", running + ".reason}=" + reason, running + ".message}");
  }

  /** Waits as {@code kubectl wait} does, but not for long on a job that has ended another way. */
  void await(String object, String condition) {
    await(object, condition, "name");
  }

  private String await(String object, String condition, String output) {
    Instant deadline = Instant.now().plus(TIMEOUT);
    boolean lastTry = false;
    while (true) {
      Command wait =
          kubectl("wait", object, "--for=" + condition, "--timeout=15s", "--output=" + output);
      if (wait.exitCode() == 0) {
        return wait.out();
      }
      if (lastTry) {
        fail(
            "Waited in vain for %s of %s.%n%s%n%s%n%s",
            condition,
            object,
            kubectl("get", "mj,pods,events", "-o", "wide").out(),
            kubectl("logs", "--selector=muster.dev/job", "--prefix", "--tail=30").out(),
            kubectl("logs", "--selector=!muster.dev/job", "--prefix", "--previous").out());
      }
      lastTry =
          Instant.now().isAfter(deadline)
              || !kubectl("get", object, "-o=jsonpath={.status.completionTime}").out().isEmpty();
    }
  }

  static void eventually(ThrowingRunnable assertion) {
    Awaitility.await()
        .pollInSameThread()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofSeconds(1))
        .atMost(TIMEOUT)
        .untilAsserted(assertion);
  }

  static JsonNode parse(String yaml) {
    try {
      return YAML.readTree(yaml);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    kubectl("delete", "mj,pods", "--all", "--wait=false").succeeded();
  }

  Command kubectlWith(String input, String... arguments) {
    return cluster.run(
        input, Stream.concat(Stream.of("kubectl", "-n", name), Stream.of(arguments)).toList());
  }
}
