package dev.muster.kubeflow;

import static java.util.stream.Collectors.joining;

import dev.muster.kubeflow.api.KubeflowSpec.Implementation;
import dev.muster.plan.Attempt;
import dev.muster.plan.ClusterSettings;
import dev.muster.plan.JobIdentity;
import dev.muster.plan.Labels;
import dev.muster.plan.RuntimeImage;
import dev.muster.pods.AuxiliaryObjects;
import dev.muster.pods.Hostfile;
import dev.muster.pods.template.AttemptSecret;
import dev.muster.pods.template.RuntimeInitContainer;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.SecretBuilder;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.ServiceBuilder;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.api.model.batch.v1.JobBuilder;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Builds the objects of one Kubeflow job. */
public final class KubeflowObjects {

  private static final SecureRandom RANDOM = new SecureRandom();

  private final KubeflowPlan plan;
  private final JobIdentity job;
  private final Attempt attempt;
  private final Optional<String> clusterDomain;
  private final KubeflowPods pods;

  /**
   * Makes a builder.
   *
   * @param clusterDomain what follows {@code .svc} in host names, if anything
   */
  public KubeflowObjects(
      KubeflowPlan plan,
      RuntimeImage runtime,
      ClusterSettings settings,
      Optional<String> clusterDomain) {
    this.plan = plan;
    this.clusterDomain = clusterDomain;
    job = plan.identity();
    attempt = new Attempt(plan.jobPlan(), 1, runtime, settings);
    pods = new KubeflowPods(plan, attempt, domain() + "." + clusterDomain.orElse("cluster.local"));
  }

  /** The job's only attempt. It is the launcher's batch Job that retries. */
  public Attempt attempt() {
    return attempt;
  }

  /** All objects of a new job, in the order of their creation. */
  public List<HasMetadata> all() {
    List<HasMetadata> all = new ArrayList<>(auxiliaryObjects());
    all.add(config(List.of()));
    all.addAll(serviceAndSecrets());
    IntStream.range(0, plan.jobPlan().workers()).mapToObj(this::worker).forEach(all::add);
    all.add(launcher());
    return all;
  }

  public List<GenericKubernetesResource> auxiliaryObjects() {
    PodSpec worker = plan.jobPlan().workers() == 0 ? new PodSpec() : worker(0).getSpec();
    return AuxiliaryObjects.of(
        plan.jobPlan(),
        attempt.settings(),
        KubeflowLabels.ofPods(job),
        pods.launcher().getSpec(),
        List.of(worker));
  }

  /** The objects that pods need in addition to {@link #config}. Each call makes new keys. */
  public List<HasMetadata> serviceAndSecrets() {
    return plan.agents()
        ? List.of(service(), sshSecret(), AttemptSecret.build(attempt, RANDOM))
        : List.of(service(), sshSecret());
  }

  /** The hostfile, and the script that prints the hosts that run. */
  public ConfigMap config(Collection<String> runningWorkers) {
    String slots =
        (plan.implementation() == Implementation.OPEN_MPI ? " slots=" : ":")
            + plan.workerGroup().slotsPerWorker();
    Stream<String> workers = IntStream.range(0, plan.jobPlan().workers()).mapToObj(job::workerName);
    return new ConfigMapBuilder()
        .withMetadata(metadata(KubeflowNames.configName(job)))
        .addToData(
            KubeflowNames.HOSTFILE,
            hosts(workers).map(host -> host + slots + "\n").collect(joining()))
        .addToData(
            KubeflowNames.DISCOVER_HOSTS,
            hosts(runningWorkers.stream().sorted())
                .map(host -> "echo " + host + "\n")
                .collect(joining("", "#!/bin/sh\n", "")))
        .build();
  }

  /**
   * The hostfile of the agents, for one pod of the launcher. It is empty while that pod should be
   * in it, and has no address.
   */
  public String agentHostfile(Pod launcher, List<Pod> workers) {
    List<Pod> hosts = new ArrayList<>(workers);
    if (plan.launcherHasAgent()) {
      if (launcher.getStatus() == null || launcher.getStatus().getPodIP() == null) {
        return "";
      }
      hosts.addFirst(
          launcher.edit().editMetadata().withName(job.launcherName()).endMetadata().build());
    }
    return Hostfile.text(plan.jobPlan(), hosts);
  }

  /**
   * The runtime for a job's new pods. It is that of a present pod with agents, since the agents of
   * one release cannot serve the launcher of another.
   */
  public static RuntimeImage runtimeFor(Optional<PodSpec> running, RuntimeImage current) {
    return running.filter(AgentBootstrap::isIn).stream()
        .flatMap(pod -> pod.getInitContainers().stream())
        .filter(container -> container.getName().equals(RuntimeInitContainer.NAME))
        .map(container -> new RuntimeImage(container.getImage(), current.pullPolicy()))
        .findFirst()
        .orElse(current);
  }

  public Pod worker(int index) {
    return pods.worker(index);
  }

  /**
   * The launcher's batch Job. Until its result is stored it has a finalizer and no time to live,
   * since a Job that vanished unseen would be run again.
   */
  public Job launcher() {
    return new JobBuilder()
        .withMetadata(metadata(job.launcherName()))
        .editMetadata()
        .withFinalizers(plan.jobPlan().policy().suspend() ? List.of() : List.of(Labels.FINALIZER))
        .endMetadata()
        .withNewSpec()
        .withActiveDeadlineSeconds(plan.runPolicy().activeDeadlineSeconds())
        .withBackoffLimit(plan.runPolicy().backoffLimit())
        .withSuspend(plan.jobPlan().policy().suspend())
        .withPodReplacementPolicy("Failed")
        .withTemplate(pods.launcher())
        .endSpec()
        .build();
  }

  private Service service() {
    return new ServiceBuilder()
        .withMetadata(metadata(job.name()))
        .withNewSpec()
        .withClusterIP("None")
        .withSelector(KubeflowLabels.ofPods(job))
        // A launcher that is also a worker must resolve its own name before it is ready.
        .withPublishNotReadyAddresses(plan.launcherIsWorker())
        .endSpec()
        .build();
  }

  private Secret sshSecret() {
    SshKeys keys = SshKeys.generate();
    return new SecretBuilder()
        .withMetadata(metadata(KubeflowNames.sshSecretName(job)))
        .withType("kubernetes.io/ssh-auth")
        .addToStringData(KubeflowNames.PRIVATE_KEY, keys.privateKey())
        .addToStringData(KubeflowNames.PUBLIC_KEY, keys.publicKey())
        .build();
  }

  private Stream<String> hosts(Stream<String> workers) {
    String suffix = "." + domain() + clusterDomain.map(domain -> "." + domain).orElse("");
    return Stream.concat(
            Stream.of(job.launcherName()).filter(_ -> plan.launcherIsWorker()), workers)
        .map(pod -> pod + suffix);
  }

  private String domain() {
    return job.name() + "." + job.namespace() + ".svc";
  }

  private ObjectMeta metadata(String name) {
    return job.owned(name).edit().addToLabels(KubeflowLabels.APP, job.name()).build();
  }
}
