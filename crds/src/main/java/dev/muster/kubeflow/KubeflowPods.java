package dev.muster.kubeflow;

import static dev.muster.kubeflow.KubeflowNames.DISCOVER_HOSTS;
import static dev.muster.kubeflow.KubeflowNames.HOSTFILE;
import static dev.muster.kubeflow.KubeflowNames.PRIVATE_KEY;
import static dev.muster.kubeflow.KubeflowNames.PUBLIC_KEY;

import dev.muster.kubeflow.api.KubeflowSpec;
import dev.muster.plan.Attempt;
import dev.muster.plan.JobIdentity;
import dev.muster.plan.Role;
import dev.muster.pods.template.PodTemplateEditor;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.fabric8.kubernetes.api.model.PodTemplateSpecBuilder;
import io.fabric8.kubernetes.api.model.VolumeBuilder;
import java.util.List;

/**
 * Builds a Kubeflow job's pods. They get none of the security defaults of a muster.dev job, and
 * only their first container is changed.
 *
 * @param searchDomain lets workers find the launcher by its bare host name, as Hydra needs
 */
record KubeflowPods(KubeflowPlan plan, Attempt attempt, String searchDomain) {
  private static final String CONFIG = "/etc/mpi";
  private static final String SSH_RETRIES = "-o ConnectionAttempts=10";
  private static final List<String> HOSTFILE_VARIABLES =
      List.of(
          "OMPI_MCA_orte_default_hostfile",
          "PRTE_MCA_prte_default_hostfile",
          "I_MPI_HYDRA_HOST_FILE",
          "HYDRA_HOST_FILE");
  private static final int OWNER_ONLY = 0600;
  private static final int READABLE = 0444;
  private static final int EXECUTABLE = 0555;

  Pod worker(int index) {
    String name = plan.identity().workerName(index);
    PodTemplateSpec template = plan.workerGroup().template();
    PodTemplateEditor pod = edit(template, Role.WORKER, name);
    pod.labels.put(
        KubeflowLabels.INDEX, Integer.toString(plan.launcherIsWorker() ? index + 1 : index));
    pod.spec.editOrNewDnsConfig().addToSearches(searchDomain).endDnsConfig();
    Container written = PodTemplateEditor.firstContainer(template);
    if (plan.agents()) {
      AgentPods.makeWorker(pod, written);
    } else if (written.getCommand().isEmpty() && written.getArgs().isEmpty()) {
      pod.main.withCommand("/usr/sbin/sshd", "-De");
    }
    ObjectMeta metadata = plan.identity().owned(name);
    metadata.setLabels(pod.labels);
    metadata.setAnnotations(pod.annotations);
    return new PodBuilder().withMetadata(metadata).withSpec(pod.buildSpec()).build();
  }

  PodTemplateSpec launcher() {
    PodTemplateSpec template = plan.jobPlan().launcherTemplate();
    PodTemplateEditor pod = edit(template, Role.LAUNCHER, plan.identity().launcherName());
    configureMpi(pod);
    if (plan.launcherIsWorker()) {
      pod.labels.put(KubeflowLabels.INDEX, "0");
    } else {
      // NVIDIA's runtime would show all of the node's GPUs to a container that asked for none.
      pod.set("NVIDIA_VISIBLE_DEVICES", "");
      pod.set("NVIDIA_DRIVER_CAPABILITIES", "");
    }
    pod.mount(
        new VolumeBuilder()
            .withName("mpi-job-config")
            .withNewConfigMap()
            .withName(KubeflowNames.configName(plan.identity()))
            .addNewItem(HOSTFILE, READABLE, HOSTFILE)
            .addNewItem(DISCOVER_HOSTS, EXECUTABLE, DISCOVER_HOSTS)
            .endConfigMap()
            .build(),
        CONFIG,
        false);
    if (plan.agents()) {
      AgentPods.makeLauncher(pod, PodTemplateEditor.firstContainer(template), plan);
    }
    return new PodTemplateSpecBuilder()
        .withNewMetadata()
        .withLabels(pod.labels)
        .withAnnotations(pod.annotations)
        .endMetadata()
        .withSpec(pod.buildSpec())
        .build();
  }

  private PodTemplateEditor edit(PodTemplateSpec template, Role role, String hostName) {
    JobIdentity job = plan.identity();
    PodTemplateEditor pod =
        new PodTemplateEditor(attempt, template, PodTemplateEditor.firstContainer(template));
    pod.labels.putAll(KubeflowLabels.ofPods(job));
    pod.labels.put(KubeflowLabels.ROLE, role.toString());
    pod.spec.withHostname(hostName).withSubdomain(job.name());
    if (Boolean.TRUE.equals(pod.spec.getHostNetwork())) {
      pod.spec.withDnsPolicy("ClusterFirstWithHostNet");
    }
    pod.set("K_MPI_JOB_ROLE", role.toString());
    pod.mount(
        new VolumeBuilder()
            .withName("ssh-auth")
            .withNewSecret()
            .withSecretName(KubeflowNames.sshSecretName(job))
            // The files belong to root. ssh refuses a key of its own user that others can read, and
            // any other user must be able to read it.
            .withDefaultMode(plan.sshDirectory().equals(KubeflowSpec.ROOT_SSH) ? OWNER_ONLY : null)
            .addNewItem(PRIVATE_KEY, null, "id_rsa")
            .addNewItem(PUBLIC_KEY, null, "id_rsa.pub")
            .addNewItem(PUBLIC_KEY, null, "authorized_keys")
            .endSecret()
            .build(),
        plan.sshDirectory(),
        false);
    pod.joinGang();
    return pod;
  }

  private void configureMpi(PodTemplateEditor pod) {
    String hostfile = CONFIG + "/" + HOSTFILE;
    String slots = Integer.toString(plan.workerGroup().slotsPerWorker());
    switch (plan.implementation()) {
      case OPEN_MPI -> {
        pod.set("OMPI_MCA_orte_keep_fqdn_hostnames", "true");
        pod.set("OMPI_MCA_orte_default_hostfile", hostfile);
        pod.set("OMPI_MCA_plm_rsh_args", SSH_RETRIES);
        pod.set("OMPI_MCA_orte_set_default_slots", slots);
        // Open MPI 5 starts ranks with PRRTE, which has the same settings under its own names.
        pod.setIfAbsent("PRTE_MCA_prte_keep_fqdn_hostnames", "true");

        pod.setIfAbsent("PRTE_MCA_plm_ssh_args", SSH_RETRIES);
        pod.setIfAbsent("PRTE_MCA_prte_set_default_slots", slots);
      }
      case INTEL -> {
        pod.set("I_MPI_HYDRA_HOST_FILE", hostfile);
        pod.set("I_MPI_HYDRA_BOOTSTRAP_EXEC_EXTRA_ARGS", SSH_RETRIES);
        pod.set("I_MPI_PERHOST", slots);
      }
      case MPICH -> {
        pod.set("HYDRA_HOST_FILE", hostfile);
        pod.set("HYDRA_LAUNCH_EXTRA_ARGS", SSH_RETRIES);
      }
    }
    // The image may have another MPI than the job says. With no hostfile, that would run all ranks
    // in the launcher's pod and succeed. With one, it runs on the workers or refuses the format.
    if (!plan.supervised()) {
      HOSTFILE_VARIABLES.forEach(variable -> pod.setIfAbsent(variable, hostfile));
    }
  }
}
