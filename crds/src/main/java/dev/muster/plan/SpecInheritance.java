package dev.muster.plan;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.muster.api.v1.MPIJobSpec;
import dev.muster.api.v1.Network;
import dev.muster.api.v1.PodFields;
import dev.muster.api.v1.WorkerGroup;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.PodSpecBuilder;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.fabric8.kubernetes.api.model.PodTemplateSpecBuilder;
import io.fabric8.kubernetes.api.model.ResourceRequirements;
import io.fabric8.kubernetes.api.model.ResourceRequirementsBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Works out what each group and the launcher take from a spec. A worker's template has four layers,
 * each over those before it: {@code workerTemplate}, the spec's short fields, the group's template,
 * and the group's short fields.
 */
final class SpecInheritance {
  static final String HOME = "$(MUSTER_HOME)";

  private final MPIJobSpec spec;
  private final String namespace;
  private final Network network;
  private final List<EnvVar> env;

  /** The first two layers, which all groups share. */
  private final PodTemplateSpec shared;

  SpecInheritance(MPIJobSpec spec, String namespace) {
    this.spec = spec;
    this.namespace = namespace;
    network = requireNonNullElse(spec.network(), new Network(null, null, null, null, null));
    env = environment(spec, network);
    PodTemplateSpec written = requireNonNullElse(spec.workerTemplate(), new PodTemplateSpec());
    shared =
        TemplateOverlay.of(
            written, asTemplate(spec, env, resourcesOver(written, spec.resources())));
  }

  List<EnvVar> env() {
    return env;
  }

  List<GroupPlan> groups() {
    if (spec.workerGroups() != null) {
      List<WorkerGroup> groups = spec.workerGroups();
      return IntStream.range(0, groups.size())
          .mapToObj(index -> group(groups.get(index), index))
          .toList();
    }
    return List.of(
        new GroupPlan(
            Optional.empty(),
            requireNonNull(spec.workers()),
            requireNonNullElse(spec.slotsPerWorker(), 1),
            ranksCommand(spec.command(), spec.args()),
            shared,
            Networking.of(network, shared, namespace),
            Set.of()));
  }

  private GroupPlan group(WorkerGroup group, int index) {
    PodTemplateSpec written = requireNonNullElse(group.template(), new PodTemplateSpec());
    PodTemplateSpec fields =
        asTemplate(group, orEmpty(group.env()), resourcesOver(written, group.resources()));
    PodTemplateSpec own = TemplateOverlay.of(written, fields);
    PodTemplateSpec template = TemplateOverlay.of(shared, own);
    if (launcherCommand()
        .isEmpty()) { // It comes first, so that the user's variables can refer to it.
      Role.WORKER
          .containerIn(template)
          .getEnv()
          .addFirst(new EnvVar("MPI_APPNUM", Integer.toString(index), null));
    }
    // As in a container, a command does not take the arguments that were meant for another.
    List<String> command =
        group.command() != null
            ? ranksCommand(group.command(), group.args())
            : ranksCommand(spec.command(), group.args() != null ? group.args() : spec.args());
    return new GroupPlan(
        Optional.of(group.name()),
        group.workers(),
        requireNonNullElse(group.slotsPerWorker(), requireNonNullElse(spec.slotsPerWorker(), 1)),
        command,
        template,
        Networking.of(network, template, namespace),
        Set.copyOf(Role.WORKER.containerIn(own).getEnv().stream().map(EnvVar::getName).toList()));
  }

  private List<String> ranksCommand(@Nullable List<String> command, @Nullable List<String> args) {
    return launcherCommand().isEmpty() ? concat(command, args) : List.of();
  }

  /**
   * What the launcher runs in place of mpiexec, in the form that the kubelet expands. It may be
   * empty.
   */
  private List<String> launcherCommand() {
    Container written = Role.LAUNCHER.containerIn(writtenLauncher());
    if (!written.getCommand().isEmpty()) {
      return concat(written.getCommand(), written.getArgs());
    }
    List<String> command = concat(spec.command(), spec.args());
    boolean groupsHaveNone =
        orEmpty(spec.workerGroups()).stream()
            .allMatch(group -> group.command() == null && group.args() == null);
    return groupsHaveNone && MpiexecCall.isIn(command)
        ? command.stream().map(word -> word.replace("$", "$$").replace("$" + HOME, HOME)).toList()
        : List.of();
  }

  PodTemplateSpec launcherTemplate(List<GroupPlan> groups) {
    PodTemplateSpec written = writtenLauncher();
    PodSpec writtenPod = requireNonNullElse(written.getSpec(), new PodSpec());
    Container writtenMain = Role.LAUNCHER.containerIn(written);
    PodSpecBuilder pod =
        new PodSpecBuilder()
            .withImagePullSecrets(orEmpty(spec.imagePullSecrets()))
            .withTolerations(orEmpty(spec.tolerations()));
    if (writtenPod.getNodeSelector() == null || writtenPod.getNodeSelector().isEmpty()) {
      pod.withNodeSelector(spec.nodeSelector());
    }
    ContainerBuilder main = new ContainerBuilder().withName(Role.LAUNCHER.toString());
    if (launcherCommand().isEmpty()) {
      main.withEnv(
          env.stream().filter(variable -> variable.getName().startsWith("MUSTER_")).toList());
    } else {
      main.withEnv(env).withEnvFrom(orEmpty(spec.envFrom()));
      if (writtenMain.getCommand().isEmpty()) {
        main.withCommand(launcherCommand());
      }
      if (writtenMain.getImage() == null) {
        boolean specHasImage = Role.WORKER.containerIn(shared).getImage() != null;
        useImageOf(specHasImage ? shared : groups.getFirst().template(), writtenMain, pod, main);
      }
    }
    return TemplateOverlay.of(
        written, new PodTemplateSpec(null, pod.withContainers(main.build()).build()));
  }

  /**
   * Runs the launcher in the workers' image, since a user's command is likely to need the user's
   * files.
   */
  private static void useImageOf(
      PodTemplateSpec workers, Container written, PodSpecBuilder pod, ContainerBuilder main) {
    Container worker = Role.WORKER.containerIn(workers);
    main.withImage(worker.getImage());
    pod.withImagePullSecrets(workers.getSpec().getImagePullSecrets());
    if (written.getImagePullPolicy() == null) {
      main.withImagePullPolicy(worker.getImagePullPolicy());
    }
    if (written.getWorkingDir() == null) {
      main.withWorkingDir(worker.getWorkingDir());
    }
  }

  private PodTemplateSpec writtenLauncher() {
    return requireNonNullElse(spec.launcherTemplate(), new PodTemplateSpec());
  }

  private static PodTemplateSpec asTemplate(
      PodFields fields, List<EnvVar> env, ResourceRequirements resources) {
    return new PodTemplateSpecBuilder()
        .withNewSpec()
        .withImagePullSecrets(orEmpty(fields.imagePullSecrets()))
        .withNodeSelector(fields.nodeSelector())
        .withTolerations(orEmpty(fields.tolerations()))
        .addNewContainer()
        .withName(Role.WORKER.toString())
        .withImage(fields.image())
        .withImagePullPolicy(fields.imagePullPolicy())
        .withEnv(env)
        .withEnvFrom(orEmpty(fields.envFrom()))
        .withWorkingDir(fields.workingDir())
        .withResources(resources)
        .endContainer()
        .endSpec()
        .build();
  }

  /**
   * The field {@code resources} and the template beside it add up, request by request and limit by
   * limit.
   */
  private static ResourceRequirements resourcesOver(
      PodTemplateSpec template, @Nullable ResourceRequirements field) {
    ResourceRequirements over = requireNonNullElse(field, new ResourceRequirements());
    return new ResourceRequirementsBuilder(Role.WORKER.containerIn(template).getResources())
        .addToRequests(over.getRequests())
        .addToLimits(over.getLimits())
        .addAllToClaims(over.getClaims())
        .build();
  }

  private static List<EnvVar> environment(MPIJobSpec spec, Network network) {
    List<EnvVar> env = new ArrayList<>(orEmpty(spec.env()));
    if (spec.library() == MPIJobSpec.Library.MUSTER) {
      set(env, "MUSTER_LIBMPI", "1");
    }
    if (network.fabrics() != null) {
      set(
          env,
          "MUSTER_FABRICS",
          network.fabrics().stream()
              .distinct()
              .map(Network.Fabric::toString)
              .collect(joining(",")));
    }
    if (network.interfaceName() != null) {
      set(env, "MUSTER_IFACE", network.interfaceName());
    }
    return List.copyOf(env);
  }

  private static void set(List<EnvVar> env, String name, String value) {
    env.removeIf(variable -> name.equals(variable.getName()));
    env.add(new EnvVar(name, value, null));
  }

  private static List<String> concat(@Nullable List<String> command, @Nullable List<String> args) {
    return Stream.concat(orEmpty(command).stream(), orEmpty(args).stream()).toList();
  }

  private static <T> List<T> orEmpty(@Nullable List<T> list) {
    return requireNonNullElse(list, List.of());
  }
}
