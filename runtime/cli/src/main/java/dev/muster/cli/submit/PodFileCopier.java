package dev.muster.cli.submit;

import dev.muster.cli.cluster.KubectlProcess;
import dev.muster.launcher.pod.FileErrors;
import dev.muster.launcher.pod.PodExec;
import dev.muster.launcher.pod.PodExec.Subcommand;
import dev.muster.launcher.pod.ResultsBaseline;
import dev.muster.launcher.pod.SubmitGate.Marker;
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

/** Uploads files to an attempt's pods and downloads their results, a few pods at a time. */
final class PodFileCopier {
  private static final int AT_ONCE = 8;
  private static final int TRIES = 3;
  private static final int RETRY_MILLIS = 1_000;

  /** An action that may fail because of the network. */
  interface Retryable<T> {
    T run() throws IOException;
  }

  /** Why the last try at a container failed. */
  record CopyFailure(GatedContainer container, IOException cause) {
    String text() {
      return container.pod() + ": " + FileErrors.describe(cause);
    }

    /** Whether the connection failed, and not something about the files at either end. */
    boolean isTransient() {
      return cause instanceof KubectlProcess.Failed failed
          ? !failed.isInContainer()
          : cause instanceof EOFException;
    }
  }

  private interface Task {
    void runAt(GatedContainer container) throws IOException;
  }

  private final List<GatedContainer> containers;
  private final Consumer<String> say;

  PodFileCopier(List<GatedContainer> containers, Consumer<String> say) {
    this.containers = containers;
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
   * Uploads an archive to every container, and stops at the first failure.
   *
   * @param store if there is one, the workers must stay after their job, until their results are
   *     downloaded
   */
  Optional<CopyFailure> uploadToAll(Path archive, Optional<ResultsStore> store) {
    // Pods may share a volume, so none is written to before all have been listed.
    return store
        .flatMap(results -> atEach(container -> establishBaseline(container, results)).findFirst())
        .or(() -> atEach(container -> upload(container, archive, store.isPresent())).findFirst());
  }

  /**
   * Downloads from every container whose results are not stored yet, and releases each such worker.
   */
  List<CopyFailure> downloadFromAll(ResultsStore store) {
    return atEach(container -> fetch(container, store)).toList();
  }

  private Stream<CopyFailure> atEach(Task task) {
    return containers.stream()
        .gather(Gatherers.mapConcurrent(AT_ONCE, container -> tryAt(container, task)))
        .flatMap(Optional::stream);
  }

  private void establishBaseline(GatedContainer container, ResultsStore store) throws IOException {
    byte[] earlier = ResultsBaseline.framed(store.baseline(container.pod()));
    byte[] baseline;
    try (KubectlProcess exec = container.exec(Subcommand.BASELINE, store.name())) {
      exec.write(earlier, earlier.length);
      try {
        baseline = ResultsBaseline.read(exec.stdout());
      } catch (EOFException cut) {
        throw exec.explain(cut);
      }
    }
    store.keepBaseline(container.pod(), baseline);
  }

  private void upload(GatedContainer container, Path archive, boolean willDownload)
      throws IOException {
    try (InputStream in = Files.newInputStream(archive);
        KubectlProcess exec = container.exec(Subcommand.UPLOAD)) {
      byte[] buffer = new byte[64 << 10];
      for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
        exec.write(buffer, count);
        if (exec.stdout().available() > 0) {
          break; // Only a refusal comes this early.
        }
      }
      int markers = GateConnection.exchange(exec, willDownload ? PodExec.bit(Marker.SEEN) : 0);
      if (markers == PodExec.REFUSAL) {
        exec.endInput();
        exec.awaitSuccess();
        throw new IOException("the pod refused the files");
      }
    }
  }

  private void fetch(GatedContainer container, ResultsStore store) throws IOException {
    if (store.has(container.attempt(), container.pod())) {
      return;
    }
    try (KubectlProcess exec = container.exec(Subcommand.DOWNLOAD, store.name())) {
      try {
        store.receive(container.attempt(), container.pod(), exec.stdout());
      } catch (FileSystemException local) {
        throw local;
      } catch (IOException e) {
        throw exec.explain(e);
      }
      releaseAndExit(exec, container);
    }
  }

  private void releaseAndExit(KubectlProcess exec, GatedContainer container) {
    try {
      exec.write(new byte[] {(byte) release(container)}, 1);
      exec.endInput();
      exec.awaitSuccess();
    } catch (IOException gone) {
      exec.close(); // Its files are here, and its release may be what ended the exec.
    }
    exec.stderr().stream()
        .filter(line -> line.startsWith(PodExec.LEFT_OUT))
        .forEach(line -> say.accept(container.pod() + " " + line + ", which is not a file."));
  }

  /**
   * The markers that release a container. The launcher's release ends the job, so it comes only
   * after all downloads.
   */
  private static int release(GatedContainer container) {
    return container.role() == Role.WORKER ? PodExec.bit(Marker.RELEASED) : 0;
  }

  private static Optional<CopyFailure> tryAt(GatedContainer container, Task task) {
    try {
      return retried(
          () -> {
            task.runAt(container);
            return Optional.empty();
          });
    } catch (IOException e) {
      return Optional.of(new CopyFailure(container, e));
    } catch (InterruptedException anotherCopyFailed) {
      return Optional.of(new CopyFailure(container, new IOException("interrupted")));
    }
  }
}
