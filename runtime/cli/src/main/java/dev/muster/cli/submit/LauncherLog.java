package dev.muster.cli.submit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.muster.cli.cluster.Kubectl;
import dev.muster.cli.cluster.KubectlProcess;
import dev.muster.cli.cluster.PodStatuses;
import dev.muster.launcher.pod.LogStartLine;
import dev.muster.plan.Role;
import dev.muster.pods.ReportSidecar;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.Pod;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Copies one launcher's output to stdout, each line once, however often the connection breaks. */
final class LauncherLog {
  /** How long the log of an attempt that is over may be silent. Its node may be lost. */
  private static final Duration SILENCE = Duration.ofSeconds(15);

  /** How much of an attempt's output was printed. */
  enum Completeness {
    WHOLE,
    /** The log's pod has gone, or never ran. */
    NO_LOG,
    /** The log could not be read to its end. */
    CUT,
    /** The kubelet no longer serves a part of the log. */
    ROTATED
  }

  private final Kubectl kubectl;
  private final String job;
  private final Predicate<Pod> isWanted;
  private final Consumer<String> say;
  private final LogLines lines = new LogLines(new BufferedOutputStream(System.out, 64 << 10));
  private final Thread reader = Thread.ofPlatform().daemon().unstarted(this::follow);
  private volatile boolean over;
  private volatile Optional<Pod> source = Optional.empty();
  private volatile boolean copied;
  private volatile Optional<KubectlProcess> process = Optional.empty();
  private volatile Optional<String> readFailure = Optional.empty();

  LauncherLog(Kubectl kubectl, String job, Predicate<Pod> isWanted, Consumer<String> say) {
    this.kubectl = kubectl;
    this.job = job;
    this.isWanted = isWanted;
    this.say = say;
  }

  void start() {
    reader.start();
  }

  /** Tells whether all that the launcher's log holds now has been printed. */
  BooleanSupplier caughtUp(String pod) throws IOException {
    byte[] last =
        kubectl.run("logs", pod, "--container=" + Role.LAUNCHER, "--timestamps", "--tail=1");
    String line = new String(last, ISO_8859_1);
    return () -> lines.hasReached(line);
  }

  /**
   * The attempt is over. Prints the rest of its output, and says what is missing of a log.
   *
   * @param launcherCouldRun false if its image cannot run the program that begins the log
   */
  Completeness finish(boolean launcherCouldRun) throws InterruptedException {
    over = true;
    process.ifPresent(logs -> logs.limitSilence(SILENCE));
    reader.join();
    if (readFailure.isPresent()) {
      say.accept("the end of the output may be missing: " + readFailure.get());
      return Completeness.CUT;
    }
    if (!copied) {
      return Completeness.NO_LOG;
    }
    Pod pod = source.orElseThrow();
    boolean lacksStart = !lines.hasStart() && printsStart(pod) && launcherCouldRun;
    if (!lacksStart && !lines.hasGap()) {
      return Completeness.WHOLE;
    }
    ObjectMeta metadata = pod.getMetadata();
    say.accept(
        ("%s, as the kubelet serves only the newest part of a log that has outgrown its"
                + " containerLogMaxSize. Until the pod is deleted, node %s may have older parts in"
                + " /var/log/pods/%s_%s_%s. Write large output to a file, and use --download.")
            .formatted(
                lacksStart
                    ? "the start of the output is missing"
                    : "output from while the connection was broken may be missing",
                pod.getSpec().getNodeName(),
                metadata.getNamespace(),
                metadata.getName(),
                metadata.getUid()));
    return Completeness.ROTATED;
  }

  /** An operator that adds no report sidecar has a runtime that ignores the variable. */
  private static boolean printsStart(Pod pod) {
    return ReportSidecar.of(pod).isPresent()
        && !PodStatuses.launcherNeverStarted(pod)
        && pod.getSpec().getContainers().stream()
            .flatMap(container -> container.getEnv().stream())
            .anyMatch(variable -> LogStartLine.VARIABLE.equals(variable.getName()));
  }

  private void follow() {
    for (boolean last = false; !last; ) {
      last = over;
      try {
        Optional<Pod> pod = kubectl.launcher(job).filter(isWanted);
        boolean ended = pod.filter(PodStatuses::launcherHasEnded).isPresent();
        if (ended || pod.filter(PodStatuses::launcherRuns).isPresent()) {
          source = pod;
          copy(pod.orElseThrow().getMetadata().getName());
          copied = true;
          readFailure = Optional.empty();
        }
        last |= ended || pod.isEmpty();
      } catch (IOException e) {
        // A pod may go between the end of its log and the look that makes sure of that end.
        String cause = String.valueOf(e.getMessage());
        if (!copied || !cause.contains("(NotFound)")) {
          readFailure = Optional.of(cause);
        }
      }
      try {
        Thread.sleep(last ? 0 : 500);
      } catch (InterruptedException e) {
        return;
      }
    }
  }

  private void copy(String pod) throws IOException {
    String since = "--since-time=" + lines.reconnect();
    try (KubectlProcess logs =
        kubectl.start(
            "logs", pod, "--container=" + Role.LAUNCHER, "--follow", "--timestamps", since)) {
      process = Optional.of(logs);
      if (over) {
        logs.limitSilence(SILENCE);
      }
      byte[] buffer = new byte[64 << 10];
      for (int count = 0; count >= 0; ) {
        lines.write(buffer, 0, count);
        lines.flush();
        count = logs.stdout().read(buffer);
      }
      logs.awaitSuccess();
      lines.finish();
    }
  }
}
