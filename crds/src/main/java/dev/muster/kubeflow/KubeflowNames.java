package dev.muster.kubeflow;

import dev.muster.plan.JobIdentity;

/** The names that mpi-operator gives to a job's ConfigMap and Secret, and to the keys in them. */
public final class KubeflowNames {
  static final String HOSTFILE = "hostfile";
  static final String DISCOVER_HOSTS = "discover_hosts.sh";
  static final String PRIVATE_KEY = "ssh-privatekey";
  static final String PUBLIC_KEY = "ssh-publickey";

  private KubeflowNames() {}

  public static String configName(JobIdentity job) {
    return job.name() + "-config";
  }

  static String sshSecretName(JobIdentity job) {
    return job.name() + "-ssh";
  }
}
