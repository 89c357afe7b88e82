package dev.muster.cli.submit;

import dev.muster.cli.cluster.KubectlProcess;
import dev.muster.launcher.pod.FileErrors;
import dev.muster.launcher.pod.ResultsBaseline;
import dev.muster.launcher.pod.SubmitGate.Marker;
import dev.muster.launcher.pod.Visit;
import dev.muster.launcher.pod.Visit.Subcommand;
import dev.muster.plan.Role;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Gatherers;
import java.util.stream.Stream;

/** Takes files to an attempt's pods and back, a few pods at a time. */
final class PodFileCopier {
  private static final int AT_ONCE = 8;
  private static final int TRIES = 3;
  private static final int RETRY_MILLIS = 1_000;

  /** One try at something that the network may spoil. */
  interface Retryable<T> {
    T run() throws IOException;
  }

  /** Why the tries at a stop came to nothing. */
  record CopyFailure(GatedContainer container, IOException cause) {
    String text() {
      return container.pod() + ": " + FileErrors.describe(cause);
    }

    /** Whether the fault is on the way, and not with the files at either end. */
    boolean isTransient() {
      return cause instanceof KubectlProcess.Failed failed
          ? !failed.isInContainer()
          : cause instanceof EOFException;
    }
  }

  private interface Task {
    void runAt(GatedContainer stop) throws IOException;
  }

  private final List<GatedContainer> stops;
  private final Consumer<String> say;

  PodFileCopier(List<GatedContainer> stops, Consumer<String> say) {
    this.stops = stops;
    this.say = say;
  }

  static <T> T retried(Retryable<T> action) throws IOException, InterruptedException {
    for (int tries = 1; ; tries++) {
      try {
        return action.run();
      } catch (IOException e) {
        if (tries == TRIES) {
          throw e;
        }
        Thread.sleep(RETRY_MILLIS);
      }
    }
  }

  /**
   * Uploads a bundle to every stop, up to the first that is missed.
   *
   * @param download if there is one, workers must stay after their job, for {@link
   *     #downloadFromAll}
   */
  Optional<CopyFailure> uploadToAll(Path bundle, Optional<ResultsStore> download) {
    // Pods may share a volume, so none is written to before all have been listed.
    return download
        .flatMap(results -> atEach(stop -> establishBaseline(stop, results)).findFirst())
        .or(() -> atEach(stop -> upload(stop, bundle, download.isPresent())).findFirst());
  }

  /** Downloads from every stop whose files are not here yet, and lets each such worker go. */
  List<CopyFailure> downloadFromAll(ResultsStore download) {
    return atEach(stop -> fetch(stop, download)).toList();
  }

  private Stream<CopyFailure> atEach(Task task) {
    return stops.stream()
        .gather(Gatherers.mapConcurrent(AT_ONCE, stop -> tryAt(stop, task)))
        .flatMap(Optional::stream);
  }

  private void establishBaseline(GatedContainer stop, ResultsStore download) throws IOException {
    byte[] earlier = ResultsBaseline.framed(download.baseline(stop.pod()));
    byte[] baseline;
    try (KubectlProcess visit = stop.exec(Subcommand.BASELINE, download.name())) {
      visit.write(earlier, earlier.length);
      try {
        baseline = ResultsBaseline.read(visit.stdout());
      } catch (EOFException cut) {
        throw visit.explain(cut);
      }
    } catch (KubectlProcess.Failed failed) {
      if (!failed.isUnknownErrand()) {
        throw failed;
      }
      say.accept(
          "the runtime image of %s is older than this command, so files that its %s already has count as results."
              .formatted(stop.pod(), download.name()));
      return;
    }
    download.keepBaseline(stop.pod(), baseline);
  }

  private void upload(GatedContainer stop, Path bundle, boolean returning) throws IOException {
    try (InputStream in = Files.newInputStream(bundle);
        KubectlProcess visit = stop.exec(Subcommand.RECEIVE)) {
      byte[] buffer = new byte[64 << 10];
      for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
        visit.write(buffer, count);
        if (visit.stdout().available() > 0) {
          break; // Only a refusal comes this early.
        }
      }
      int marks = GateConnection.exchange(visit, returning ? Visit.bit(Marker.SEEN) : 0);
      if (marks == Visit.REFUSAL) {
        visit.endInput();
        visit.awaitSuccess();
        throw new IOException("the pod refused the files");
      }
    }
  }

  private void fetch(GatedContainer stop, ResultsStore download) throws IOException {
    if (download.has(stop.attempt(), stop.pod())) {
      return;
    }
    try (KubectlProcess visit = stop.exec(Subcommand.SEND, download.name(), Visit.CHANGED)) {
      try {
        download.receive(stop.attempt(), stop.pod(), visit.stdout());
      } catch (FileSystemException local) {
        throw local;
      } catch (IOException e) {
        throw visit.explain(e);
      }
      releaseAndExit(visit, stop);
    }
  }

  private void releaseAndExit(KubectlProcess visit, GatedContainer stop) {
    try {
      visit.write(new byte[] {(byte) release(stop)}, 1);
      visit.endInput();
      visit.awaitSuccess();
    } catch (IOException gone) {
      visit.close(); // Its files are here, and its release may be what ended the visit.
    }
    visit.stderr().stream()
        .filter(line -> line.startsWith(Visit.LEFT_OUT))
        .forEach(line -> say.accept(stop.pod() + " " + line + ", which is not a file."));
  }

  /** The launcher's release ends the job, so it waits for the last stop. */
  private static int release(GatedContainer stop) {
    return stop.role() == Role.WORKER ? Visit.bit(Marker.RELEASED) : 0;
  }

  private static Optional<CopyFailure> tryAt(GatedContainer stop, Task task) {
    try {
      return retried(
          () -> {
            task.runAt(stop);
            return Optional.empty();
          });
    } catch (IOException e) {
      return Optional.of(new CopyFailure(stop, e));
    } catch (InterruptedException anotherStopFailed) {
      return Optional.of(new CopyFailure(stop, new IOException("interrupted")));
    }
  }
}
