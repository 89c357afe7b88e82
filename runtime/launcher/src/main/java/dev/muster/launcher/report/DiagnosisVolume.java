package dev.muster.launcher.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import dev.muster.launcher.protocol.JobFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Carries a failure's diagnosis from one run of a launcher's container to the next, on a volume of
 * its pod. A Job that reaches its backoff limit stops a run that has just begun, and the kubelet
 * then forgets the run before it.
 */
public final class DiagnosisVolume {
  /** The directory exists only in a launcher that is restarted in place. */
  public static final Path DIRECTORY = Path.of("/mnt/muster-diagnosis");

  private final Path directory;
  private final Path file;

  public DiagnosisVolume(Path directory) {
    this.directory = directory;
    this.file = directory.resolve("last.json");
  }

  public void restore(Path terminationLog) throws IOException {
    if (Files.exists(file)) {
      Files.write(terminationLog, Files.readAllBytes(file));
    }
  }

  /**
   * Returns the termination message of this run. That is its own outcome, unless it was stopped
   * after an earlier run had failed.
   */
  byte[] terminationMessage(JobOutcome outcome) {
    byte[] own = ReportJson.terminationMessage(outcome).getBytes(UTF_8);
    if (outcome.failure().isEmpty()) {
      return own;
    }
    try {
      if (outcome.failure().orElseThrow().diagnosis().reason().equals(JobFailure.INTERRUPTED)) {
        return Files.readAllBytes(file);
      }
      Files.move(Files.write(directory.resolve("next.json"), own), file, ATOMIC_MOVE);
      return own;
    } catch (IOException noVolumeOrNoEarlierFailure) {
      return own;
    }
  }
}
