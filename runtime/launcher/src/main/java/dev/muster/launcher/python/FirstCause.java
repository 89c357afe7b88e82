package dev.muster.launcher.python;

import dev.muster.diagnosis.Diagnosis;
import dev.muster.launcher.protocol.ControlMessage;
import dev.muster.launcher.protocol.JobFailure;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.LongSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the rank whose end made the ranks of PyTorch lose their connections, when that rank has not
 * failed yet or never will. One that raises an exception closes its connections at once, but may
 * take long to exit. One that leaves too early exits with 0. It also finds the exception that made
 * a rank of mpi4py call Finalize while others wait for it.
 */
public final class FirstCause {
  /** An exception that is older than this, when a connection is lost, was caught. */
  private static final int RECENT_MILLIS = 10_000;

  private static final Pattern FINALIZED_RANK =
      Pattern.compile("Rank (\\d{1,9}) on \\S+ has called Finalize");

  private final IntFunction<String> hostOf;
  private final LongSupplier clock;
  private final Map<Integer, PythonErrors> errors = new HashMap<>();

  /** When each rank last printed an exception, the earliest first. */
  private final Map<Integer, Long> raisedAt = new LinkedHashMap<>();

  private final Set<Integer> exited = new LinkedHashSet<>();

  /** Takes the name of each rank's host, and a clock of milliseconds. */
  public FirstCause(IntFunction<String> hostOf, LongSupplier clock) {
    this.hostOf = hostOf;
    this.clock = clock;
  }

  /** Takes an agent's message. A rank that ends once the job is being stopped is no cause. */
  public void note(ControlMessage message, boolean stopping) {
    if (message instanceof ControlMessage.Exited exit && !stopping) {
      exited.add(exit.rank());
    } else if (message instanceof ControlMessage.Output output
        && output.stderr()
        && errors.computeIfAbsent(output.rank(), _ -> new PythonErrors()).read(output.bytes())) {
      raisedAt.remove(output.rank());
      raisedAt.put(output.rank(), clock.getAsLong());
    }
  }

  /** Returns the cause of a rank's lost connection, or else the failure as it is. */
  public JobFailure of(JobFailure failure) {
    if (failure.diagnosis().reason().equals("EarlyFinalize")) {
      return exceptionBeforeFinalize(failure).orElse(failure);
    }
    if (!failure.diagnosis().reason().equals(Diagnosis.PEER_LOST)
        || !hasLostAPeer(failure.rank())) {
      return failure;
    }
    long lostAt = raisedAt.getOrDefault(failure.rank(), 0L);
    for (Map.Entry<Integer, Long> raised : raisedAt.entrySet()) {
      PythonErrors own = errors.get(raised.getKey());
      if (own != null
          && own.exception().isPresent()
          && !own.hasLostAPeer()
          && lostAt - raised.getValue() <= RECENT_MILLIS) {
        return raised(raised.getKey(), own);
      }
    }
    for (int rank : exited) {
      if (!hasLostAPeer(rank)) {
        String evidence =
            "exited with code 0 while rank %d on %s still needed it."
                .formatted(failure.rank(), failure.host());
        return blame(
            rank,
            new Diagnosis(
                "RankExitedEarly", evidence, "Have every rank make the same collective calls."));
      }
    }
    return failure;
  }

  /** The exception may have been caught, so the failure itself stays as a note. */
  private Optional<JobFailure> exceptionBeforeFinalize(JobFailure failure) {
    Matcher finalized = FINALIZED_RANK.matcher(failure.diagnosis().evidence());
    if (!finalized.find()) {
      return Optional.empty();
    }
    int rank = Integer.parseInt(finalized.group(1));
    return Optional.ofNullable(errors.get(rank))
        .filter(own -> own.exception().isPresent())
        .map(own -> raised(rank, own).withNotes(List.of("Then " + failure.diagnosis().evidence())));
  }

  private JobFailure raised(int rank, PythonErrors own) {
    String evidence = "raised a Python exception: " + own.sentence();
    return blame(rank, new Diagnosis(JobFailure.UNCAUGHT_EXCEPTION, evidence, own.remedy()));
  }

  private boolean hasLostAPeer(int rank) {
    PythonErrors own = errors.get(rank);
    return own != null && own.hasLostAPeer();
  }

  private JobFailure blame(int rank, Diagnosis what) {
    return JobFailure.ofRank(rank, hostOf.apply(rank), 1, what);
  }
}
