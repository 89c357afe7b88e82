package dev.muster.cli.submit;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import dev.muster.cli.submit.ResultsMerger.Source;
import dev.muster.launcher.pod.EntryNames;
import dev.muster.launcher.pod.ResultsBaseline;
import dev.muster.launcher.pod.TarReader;
import dev.muster.launcher.pod.TarWriter;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Stores a job's results on this machine. Each pod's results are stored whole before the pod may
 * go, and are kept apart from the user's files until the job's outcome is known. So a later command
 * can continue from any point.
 */
final class ResultsStore {
  private static final String PARTIAL = "partial";
  private static final String BASELINES = "baselines";

  private final Path directory;
  private final Path kept;
  private final Instant submitted;

  /**
   * @param job a name that no other job has
   * @param submitted see {@link SubmittedJob#time}
   */
  ResultsStore(Path directory, String job, Instant submitted) {
    this.directory = directory;
    this.submitted = submitted;
    kept = directory.resolve(TarWriter.KEPT_DIRECTORY).resolve(job);
  }

  /** The name of the directory in the pods. */
  String name() {
    return EntryNames.of(directory);
  }

  Path directoryOf(int attempt) {
    return kept.resolve("attempt-" + attempt);
  }

  boolean has(int attempt, String pod) {
    return Files.isDirectory(directoryOf(attempt).resolve(pod));
  }

  /** The {@link ResultsBaseline} that a pod of this name first gave, or no bytes. */
  byte[] baseline(String pod) throws IOException {
    Path file = kept.resolve(BASELINES).resolve(pod);
    return Files.exists(file) ? Files.readAllBytes(file) : new byte[0];
  }

  /** Stores a pod's baseline for its later attempts, whole or not at all. */
  void keepBaseline(String pod, byte[] baseline) throws IOException {
    Path baselines = Files.createDirectories(kept.resolve(BASELINES));
    Path part = Files.write(Files.createTempFile(baselines, ".", ""), baseline);
    Files.move(part, baselines.resolve(pod), ATOMIC_MOVE);
  }

  /** Stores a pod's archive, whole or not at all. */
  void receive(int attempt, String pod, InputStream archive) throws IOException {
    Path part = Files.createTempDirectory(Files.createDirectories(kept.resolve(PARTIAL)), pod);
    try {
      TarReader.extract(archive, part);
      Files.move(part, Files.createDirectories(directoryOf(attempt)).resolve(pod), ATOMIC_MOVE);
    } finally {
      deleteTree(part, true);
    }
  }

  /**
   * Moves the results of all attempts among the user's files, as far as that destroys nothing.
   *
   * @param pods in order: of two files with one name, the first pod's keeps it
   * @return false if a result of a job that succeeded is not in its place
   */
  boolean merge(int lastAttempt, boolean succeeded, List<String> pods, Consumer<String> say)
      throws IOException {
    ResultsMerger results = new ResultsMerger(directory, submitted, kept);
    for (int attempt = lastAttempt; attempt > 0; attempt--) {
      Source last = succeeded ? Source.SUCCEEDED : Source.FAILED;
      results.merge(
          directoryOf(attempt), pods, attempt == lastAttempt ? last : Source.EARLIER_ATTEMPT);
    }
    results.summary().forEach(say);
    return results.areInPlace();
  }

  /**
   * Removes all but the files that are kept for the user. Call it once no command will come back.
   */
  void cleanUp() throws IOException {
    deleteTree(kept.resolve(PARTIAL), true);
    deleteTree(kept.resolve(BASELINES), true);
    deleteTree(kept, false);
    deleteIfEmpty(directory.resolve(TarWriter.KEPT_DIRECTORY));
  }

  private static void deleteTree(Path top, boolean withFiles) throws IOException {
    if (!Files.exists(top)) {
      return;
    }
    try (Stream<Path> tree = Files.walk(top)) {
      for (Path path : tree.sorted(Comparator.reverseOrder()).toList()) {
        if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
          deleteIfEmpty(path);
        } else if (withFiles) {
          Files.delete(path);
        }
      }
    }
  }

  private static void deleteIfEmpty(Path path) throws IOException {
    try {
      if (!Files.isSymbolicLink(path)) {
        Files.deleteIfExists(path);
      }
    } catch (DirectoryNotEmptyException _) {
      // It holds what is kept.
    }
  }
}
