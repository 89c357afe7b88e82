package dev.muster.cli.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.muster.api.v1.MPIJob;
import dev.muster.diagnosis.DiagnosedException;
import dev.muster.launcher.pod.PodExec;
import dev.muster.launcher.pod.Visit;
import dev.muster.plan.Labels;
import dev.muster.plan.Role;
import dev.muster.plan.RuntimeImage;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodList;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Runs the user's kubectl. That knows their credentials, and a client library would double the size
 * of the jars that are copied into every pod.
 *
 * @param flags those that choose the cluster and the namespace; the last of a name wins
 */
public record Kubectl(List<String> flags) {
  public static final ObjectMapper JSON = new ObjectMapper();

  /** The resource's name with its group, because Kubeflow's resource has the same name. */
  public static final String JOBS = HasMetadata.getFullResourceName(MPIJob.class);

  private static final String NAMESPACE = "--namespace=";

  public Kubectl in(String namespace) {
    List<String> more = new ArrayList<>(flags);
    more.add(NAMESPACE + namespace);
    return new Kubectl(more);
  }

  /** Returns a kubectl for this namespace, unless the flags already name one. */
  public Kubectl unlessNamed(String namespace) {
    return flags.stream().anyMatch(flag -> flag.startsWith(NAMESPACE)) ? this : in(namespace);
  }

  public KubectlProcess start(String... arguments) {
    List<String> command = new ArrayList<>(List.of("kubectl"));
    command.addAll(flags);
    Collections.addAll(command, arguments);
    try {
      return new KubectlProcess(new ProcessBuilder(command).start());
    } catch (IOException e) {
      throw new DiagnosedException(
          "NoKubectl", "cannot run kubectl.", "Install it, and put it on PATH.");
    }
  }

  /** Runs kubectl to its end, and returns what it printed. */
  public byte[] run(byte[] input, String... arguments) throws IOException {
    try (KubectlProcess kubectl = start(arguments)) {
      kubectl.write(input, input.length);
      kubectl.endInput();
      byte[] output = kubectl.stdout().readAllBytes();
      kubectl.awaitSuccess();
      return output;
    }
  }

  public byte[] run(String... arguments) throws IOException {
    return run(new byte[0], arguments);
  }

  public Optional<MPIJob> job(String name) throws IOException {
    byte[] json = run("get", JOBS, "--ignore-not-found", "--output=json", "--", name);
    return json.length == 0 ? Optional.empty() : Optional.of(JSON.readValue(json, MPIJob.class));
  }

  public MPIJob create(JsonNode job) throws IOException {
    byte[] json = run(JSON.writeValueAsBytes(job), "create", "--filename=-", "--output=json");
    return JSON.readValue(json, MPIJob.class);
  }

  /** Applies a JSON merge patch. */
  public void patch(String job, JsonNode patch) throws IOException {
    run("patch", JOBS, "--type=merge", "--patch=" + patch, "--", job);
  }

  /** Deletes a job, and returns once its pods are gone too. */
  public void delete(String job) throws IOException {
    run("delete", JOBS, "--ignore-not-found", "--cascade=foreground", "--", job);
  }

  public Optional<Pod> launcher(String job) throws IOException {
    String selector = "%s=%s,%s=%s".formatted(Labels.JOB, job, Labels.ROLE, Role.LAUNCHER);
    return JSON
        .readValue(run("get", "pods", "--selector=" + selector, "--output=json"), PodList.class)
        .getItems()
        .stream()
        .max(Comparator.comparing(pod -> pod.getMetadata().getCreationTimestamp()));
  }

  public Optional<Pod> pod(String name) throws IOException {
    byte[] json = run("get", "pods", "--ignore-not-found", "--output=json", "--", name);
    return json.length == 0 ? Optional.empty() : Optional.of(JSON.readValue(json, Pod.class));
  }

  /** Starts {@link PodExec} in a pod's launcher or worker container. */
  public KubectlProcess execInPod(
      String pod, Role role, PodExec.Subcommand subcommand, String... arguments) {
    List<String> words = new ArrayList<>();
    Collections.addAll(words, "exec", "--stdin", "--container=" + role, pod, "--");
    words.addAll(RuntimeImage.command(Visit.class.getName()));
    words.add(subcommand.name());
    Collections.addAll(words, arguments);
    return start(words.toArray(String[]::new)).limitSilence(Duration.ofMinutes(1));
  }
}
