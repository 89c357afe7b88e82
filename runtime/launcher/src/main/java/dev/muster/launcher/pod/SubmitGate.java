package dev.muster.launcher.pod;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;

/**
 * Holds a container's first process before its job, while files are brought, and after it, while
 * they are fetched. Its state is marks in a directory, which a {@link Visit} shares.
 */
public record SubmitGate(Path directory) {
  /** Names the directory. A container without it has no gate. */
  public static final String VARIABLE = "MUSTER_SUBMIT_GATE";

  /** How long a job that has not started waits for a visitor that gives no sign of life. */
  public static final Duration CLIENT_TIMEOUT = Duration.ofMinutes(10);

  private static final int POLL_MILLIS = 50;

  /** A file in the directory. None is ever removed. */
  public enum Marker {
    /** A visitor is there, as of the file's time. */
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

  public void set(Marker mark) throws IOException {
    Files.write(file(mark), new byte[1]);
  }

  public boolean has(Marker mark) {
    return Files.exists(file(mark));
  }

  /** Waits for a mark. False if released without it, or no visitor has been seen for that long. */
  public boolean await(Marker mark, Duration patience) throws IOException, InterruptedException {
    set(Marker.SEEN);
    while (!has(mark)) {
      Instant seen = Files.getLastModifiedTime(file(Marker.SEEN)).toInstant();
      if (has(Marker.RELEASED) || Duration.between(seen, Instant.now()).compareTo(patience) > 0) {
        return has(mark); // One visit may have set both.
      }
      Thread.sleep(POLL_MILLIS);
    }
    return true;
  }

  /**
   * Waits only if a visitor has been seen, and so means to come back. The wait has no limit, as the
   * container holds the only copy of what the visitor comes for.
   */
  public void awaitRelease() throws InterruptedException {
    while (has(Marker.SEEN) && !has(Marker.RELEASED)) {
      Thread.sleep(POLL_MILLIS);
    }
  }

  private Path file(Marker mark) {
    return directory.resolve(mark.name());
  }
}
