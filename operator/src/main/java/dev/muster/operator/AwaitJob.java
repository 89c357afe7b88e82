package dev.muster.operator;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.muster.api.v1.JobCondition;
import dev.muster.api.v1.MPIJob;
import dev.muster.api.v1.MPIJobStatus;
import dev.muster.api.v1.Phase;
import dev.muster.operator.decide.mpijob.MPIJobLifecycle;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.KubernetesClientTimeoutException;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.fabric8.kubernetes.client.vertx.VertxHttpClientFactory;
import java.util.List;
import java.util.Optional;

/**
 * The program of the pod of {@code helm test}, which can watch only a pod. It waits for the job
 * with the given namespace and name, prints how it went, and exits with 0 if it succeeded.
 */
public final class AwaitJob {
  /** Longer than the test job's deadline, and shorter than Helm's default timeout. */
  private static final int TIMEOUT_SECONDS = 270;

  private AwaitJob() {}

  public static void main(String[] arguments) {
    Resource<MPIJob> job =
        new KubernetesClientBuilder()
            .withHttpClientFactory(new VertxHttpClientFactory())
            .build()
            .resources(MPIJob.class)
            .inNamespace(arguments[0])
            .withName(arguments[1]);
    Optional<MPIJob> last;
    try {
      last =
          Optional.ofNullable(
              job.waitUntilCondition(
                  seen -> seen == null || MPIJobLifecycle.phase(seen.getStatus()).finished(),
                  TIMEOUT_SECONDS,
                  SECONDS));
    } catch (KubernetesClientTimeoutException unfinished) {
      last = Optional.ofNullable(job.get());
    }
    Optional<MPIJobStatus> status = last.map(MPIJob::getStatus);
    System.out.println(last.isEmpty() ? "The test job is gone." : describe(status));
    System.exit(MPIJobLifecycle.phase(status.orElse(null)) == Phase.SUCCEEDED ? 0 : 1);
  }

  private static String describe(Optional<MPIJobStatus> status) {
    return status.map(MPIJobStatus::conditions).orElse(List.of()).stream()
        .filter(condition -> condition.type().equals(JobCondition.RUNNING))
        .map(running -> running.reason() + ": " + running.message())
        .findFirst()
        .orElse("The operator has not seen the test job. Look at its pod and its log.");
  }
}
