package dev.muster.launcher.pod;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;

/**
 * Makes a container's first process wait for {@code muster submit}: before the job while files are
 * uploaded, and after it while results are downloaded. Its state is marker files in a directory,
 * which the command sets and reads through {@link PodExec}.
 */
public record SubmitGate(Path directory) {
  /** Names the directory. A container without it has no gate. */
  public static final String VARIABLE = "MUSTER_SUBMIT_GATE";

  /** How long a job that has not started waits for a command that gives no sign of life. */
  public static final Duration CLIENT_TIMEOUT = Duration.ofMinutes(10);

  private static final int POLL_MILLIS = 50;

  /** A file in the directory. None is ever removed. */
  public enum Marker {
    /** A command was connected at the file's modification time. */
    SEEN,
    /** The job may start. */
    STARTED,
    /** The job has ended. */
    ENDED,
    /** The process may exit, once the job has ended, or if it was not started. */
    RELEASED,
    /** The process may exit, once the job has succeeded. */
    RELEASED_ON_SUCCESS
  }

  public static Optional<SubmitGate> of(Map<String, String> environment) {
    return Optional.ofNullable(environment.get(VARIABLE)).map(Path::of).map(SubmitGate::new);
  }

  public void set(Marker marker) throws IOException {
    Files.write(file(marker), new byte[1]);
  }

  public boolean has(Marker marker) {
    return Files.exists(file(marker));
  }

  /**
   * Waits for a marker. Returns false if the gate is released without it, or no command has been
   * seen for the timeout.
   */
  public boolean await(Marker marker, Duration timeout) throws IOException, InterruptedException {
    set(Marker.SEEN);
    while (!has(marker)) {
      Instant seen = Files.getLastModifiedTime(file(Marker.SEEN)).toInstant();
      if (has(Marker.RELEASED) || Duration.between(seen, Instant.now()).compareTo(timeout) > 0) {
        return has(marker); // One exchange may have set both.
      }
      Thread.sleep(POLL_MILLIS);
    }
    return true;
  }

  /**
   * Waits for the release, if a command has been seen and so means to come back. The wait has no
   * limit, because the container holds the only copy of the results.
   */
  public void awaitRelease() throws InterruptedException {
    while (has(Marker.SEEN) && !has(Marker.RELEASED)) {
      Thread.sleep(POLL_MILLIS);
    }
  }

  private Path file(Marker marker) {
    return directory.resolve(marker.name());
  }
}
