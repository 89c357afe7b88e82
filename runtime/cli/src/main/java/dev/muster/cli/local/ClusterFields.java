package dev.muster.cli.local;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.muster.api.v1.MPIJob;
import dev.muster.api.v1.MPIJobSpec;
import dev.muster.api.v1.Network;
import dev.muster.api.v1.PodFields;
import dev.muster.api.v1.RestartStrategy;
import dev.muster.api.v1.RunPolicy;
import dev.muster.api.v1.WorkerGroup;
import dev.muster.cli.manifest.ConfigData;
import dev.muster.plan.JobPlan;
import dev.muster.plan.Role;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.EnvFromSource;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.EnvVarSource;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The fields of a job that mean nothing without a cluster. */
public final class ClusterFields {
  private static final String GRACE = "terminationGracePeriodSeconds";
  private static final Set<String> USED = Set.of("command", "args", "env", "envFrom", "workingDir");

  private final ConfigData config;
  private final List<String> paths = new ArrayList<>();

  private ClusterFields(ConfigData config) {
    this.config = config;
  }

  /** Returns the paths of such fields in a job. They include variables that the file lacks. */
  public static List<String> of(MPIJob job, ConfigData config) {
    ClusterFields fields = new ClusterFields(config);
    MPIJobSpec spec = job.getSpec();
    fields.add("metadata.namespace", job.getMetadata().getNamespace());
    fields.add("spec.minWorkers", spec.minWorkers());
    fields.addPodFields("spec", spec);
    fields.add("spec.volumes", spec.volumes());
    Network network = spec.network();
    if (network != null) {
      fields.add("spec.network.mode", network.mode());
      fields.add("spec.network.attachment", network.attachment());
      fields.add("spec.network.device", network.device());
      fields.add("spec.network.interface", network.interfaceName());
    }
    RunPolicy policy = spec.runPolicy();
    if (policy != null) {
      if (JobPlan.of(job).policy().restartStrategy() != RestartStrategy.IN_PLACE) {
        fields.add("spec.runPolicy.backoffLimit", policy.backoffLimit());
        fields.add("spec.runPolicy.podFailurePolicy", policy.podFailurePolicy());
      }
      fields.add("spec.runPolicy.ttlSecondsAfterFinished", policy.ttlSecondsAfterFinished());
      fields.add("spec.runPolicy.cleanPodPolicy", policy.cleanPodPolicy());
      fields.add("spec.runPolicy.suspend", policy.suspend());
      fields.add("spec.runPolicy.managedBy", policy.managedBy());
      fields.add("spec.runPolicy.schedulingPolicy", policy.schedulingPolicy());
    }
    fields.addTemplate("spec.workerTemplate", Role.WORKER, spec.workerTemplate());
    fields.addTemplate("spec.launcherTemplate", Role.LAUNCHER, spec.launcherTemplate());
    for (WorkerGroup group : requireNonNullElse(spec.workerGroups(), List.<WorkerGroup>of())) {
      String path = "spec.workerGroups[" + group.name() + "]";
      fields.addPodFields(path, group);
      fields.addTemplate(path + ".template", Role.WORKER, group.template());
    }
    return List.copyOf(fields.paths);
  }

  private void addPodFields(String path, PodFields fields) {
    add(path + ".image", fields.image());
    add(path + ".imagePullPolicy", fields.imagePullPolicy());
    add(path + ".imagePullSecrets", fields.imagePullSecrets());
    addVariables(path, fields.env(), fields.envFrom());
    add(path + ".resources", fields.resources());
    add(path + ".nodeSelector", fields.nodeSelector());
    add(path + ".tolerations", fields.tolerations());
  }

  private void addVariables(
      String path, @Nullable List<EnvVar> env, @Nullable List<EnvFromSource> envFrom) {
    for (int i = 0; env != null && i < env.size(); i++) {
      EnvVarSource source = env.get(i).getValueFrom();
      if (source != null && !config.has(source)) {
        paths.add(path + ".env[" + i + "].valueFrom");
      }
    }
    for (int i = 0; envFrom != null && i < envFrom.size(); i++) {
      if (config.variables(envFrom.get(i)).isEmpty()) {
        paths.add(path + ".envFrom[" + i + "]");
      }
    }
  }

  /** The init containers and sidecars of a job's templates, which only a cluster can run. */
  public static List<String> containersOf(JobPlan plan) {
    return Stream.concat(
            plan.groups().stream()
                .flatMap(group -> others(Role.WORKER, group.template()))
                .distinct(),
            others(Role.LAUNCHER, plan.launcherTemplate()))
        .toList();
  }

  private static Stream<String> others(Role role, PodTemplateSpec template) {
    return Stream.ofNullable(template.getSpec())
        .flatMap(
            pod -> Stream.concat(pod.getInitContainers().stream(), pod.getContainers().stream()))
        .filter(container -> !role.toString().equals(container.getName()))
        .map(container -> container.getName() + " of the " + role);
  }

  /** A template of which nothing is used is named as a whole. */
  private void addTemplate(String path, Role role, @Nullable PodTemplateSpec template) {
    if (template == null) {
      return;
    }
    JsonNode tree = new ObjectMapper().valueToTree(template);
    Optional<JsonNode> main =
        tree.at("/spec/containers")
            .valueStream()
            .filter(container -> container.path("name").asText().equals(role.toString()))
            .findFirst();
    boolean hasGrace = tree.path("spec").has(GRACE);
    if (!hasGrace && main.filter(container -> USED.stream().anyMatch(container::has)).isEmpty()) {
      paths.add(path);
      return;
    }
    addOthers(path, tree, Set.of("spec"));
    addOthers(path + ".spec", tree.path("spec"), Set.of("containers", "initContainers", GRACE));
    String containerPath = path + ".spec.containers[" + role + "]";
    main.ifPresent(container -> addContainer(containerPath, container));
    Container written = role.containerIn(template);
    addVariables(containerPath, written.getEnv(), written.getEnvFrom());
  }

  private void addContainer(String path, JsonNode container) {
    Set<String> used = new HashSet<>(USED);
    used.add("name");
    addOthers(path, container, used);
  }

  private void addOthers(String path, JsonNode object, Set<String> used) {
    object.properties().stream()
        .filter(field -> !used.contains(field.getKey()))
        .forEach(field -> paths.add(path + "." + field.getKey()));
  }

  private void add(String path, @Nullable Object value) {
    if (value != null) {
      paths.add(path);
    }
  }
}
