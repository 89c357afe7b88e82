package dev.muster.launcher.python;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.muster.diagnosis.Diagnosis;
import dev.muster.launcher.protocol.JobFailure;
import dev.muster.settings.Setting;
import java.util.List;
import java.util.Optional;

/** Follows one rank's stderr, and keeps the last exception that Python has printed there. */
public final class PythonErrors {
  private static final String TRACEBACK = "Traceback (most recent call last):";

  /** NCCL's watchdog prints this with no traceback, and then aborts. */
  private static final String NCCL_LOST_PEER = "remote process exited or there was a network error";

  /** How much may follow an exception that has ended the rank, as torchrun's own report does. */
  private static final int MAX_BYTES_AFTER = 16 << 10;

  private static final int MAX_LENGTH = 500;

  private static final List<String> LOST_CONNECTION =
      List.of("closed by peer", "reset by peer", "Broken pipe", "Failed to recv", "failed to recv");

  private boolean inTraceback;
  private String exception = "";
  private long bytesAfter;

  /** Reads whole lines, and returns whether they have a new exception. */
  public boolean read(byte[] lines) {
    bytesAfter += lines.length;
    if (!inTraceback) {
      String raw = new String(lines, ISO_8859_1);
      if (!raw.contains(TRACEBACK) && !raw.contains(NCCL_LOST_PEER)) {
        return false;
      }
    }
    boolean found = false;
    for (String printed : new String(lines, UTF_8).split("\n", -1)) {
      String line = withoutRank(printed);
      bytesAfter += found ? printed.length() : 0;
      if (line.endsWith(TRACEBACK)) {
        inTraceback = true;
      } else if ((inTraceback && !line.isEmpty() && !line.startsWith(" "))
          || line.contains(NCCL_LOST_PEER)) {
        inTraceback = false;
        found |= keep(line);
      }
    }
    return found;
  }

  /** PyTorch puts "[rank1]: " before each line of a traceback. */
  private static String withoutRank(String line) {
    return line.startsWith("[rank") ? line.replaceFirst("^\\[rank\\d+]: ?", "") : line;
  }

  private boolean keep(String line) {
    // torchrun raises this after the exception of its child, which says more.
    if (line.contains(".ChildFailedError") && exception().isPresent()) {
      return false;
    }
    exception = line.length() > MAX_LENGTH ? line.substring(0, MAX_LENGTH) + "..." : line.strip();
    bytesAfter = 0;
    return true;
  }

  /** The first line of the last exception, unless the rank has clearly gone on after it. */
  Optional<String> exception() {
    return exception.isEmpty() || bytesAfter > MAX_BYTES_AFTER
        ? Optional.empty()
        : Optional.of(exception);
  }

  /** Whether that exception says only that another rank has gone. */
  boolean hasLostAPeer() {
    String text = exception().orElse("");
    boolean ofTorch = text.contains("gloo") || text.startsWith("torch.distributed.Dist");
    return text.contains(NCCL_LOST_PEER)
        || (ofTorch && LOST_CONNECTION.stream().anyMatch(text::contains));
  }

  /** Names the exception in a rank's failure, if that failure says no more than how it ended. */
  public JobFailure explain(JobFailure failure) {
    Diagnosis given = failure.diagnosis();
    boolean exited = given.reason().equals("RankFailed") && failure.exitCode() == 1;
    // PyTorch's threads may abort a process that an exception is ending.
    boolean aborted = given.reason().equals("RankKilled") && given.evidence().contains("SIGABRT");
    if (exception().isEmpty() || !(exited || aborted)) {
      return failure;
    }
    String ending = exited ? "exited with code 1" : "was killed by SIGABRT";
    Diagnosis better =
        hasLostAPeer()
            ? new Diagnosis(Diagnosis.PEER_LOST, "lost its connection to another rank.", "")
            : new Diagnosis(
                JobFailure.UNCAUGHT_EXCEPTION,
                ending + " after a Python exception: " + sentence(),
                remedy());
    return JobFailure.ofRank(failure.rank(), failure.host(), failure.exitCode(), better)
        .withStderr(failure.stderr());
  }

  /** The exception, with a full stop if a remedy follows it. */
  String sentence() {
    return remedy().isEmpty() || exception.endsWith(".") ? exception : exception + ".";
  }

  String remedy() {
    if (exception.contains("invalid device ordinal")) {
      return "A program that picks its GPU by LOCAL_RANK needs as many GPUs as ranks on each host,"
          + " and no "
          + Setting.GPUS_PER_RANK.variable()
          + ".";
    }
    return exception.contains("MASTER_PORT expected") || exception.equals("KeyError: 'MASTER_PORT'")
        ? "The host of rank 0 had no free port. Widen " + Setting.PORT_RANGE.variable() + "."
        : "";
  }
}
