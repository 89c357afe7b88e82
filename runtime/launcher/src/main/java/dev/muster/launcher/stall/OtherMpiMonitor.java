package dev.muster.launcher.stall;

import dev.muster.launcher.hosts.RankPlacement;
import dev.muster.launcher.report.JobReporter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.LongSupplier;

/**
 * Reports the stalls of ranks on another MPI. Such ranks cannot be asked where they are, so the
 * only stall that shows is one in which some have come to their end and others do not follow.
 *
 * <p>MPICH and Open MPI wait in the launcher's barrier within MPI_Finalize, before they say that
 * they have finalized. A rank that waits there has come to its end too.
 *
 * <p>Each report doubles the time before the next, as a job's ranks may well end one by one.
 */
public final class OtherMpiMonitor {
  private static final long NEVER = Long.MAX_VALUE;

  private final RankPlacement placement;
  private final JobReporter reporter;
  private final LongSupplier clock;
  private final BitSet waiting = new BitSet();
  private final BitSet finalized = new BitSet();
  private final BitSet exited = new BitSet();
  private Duration limit;
  private long checkAt = NEVER;
  private boolean otherMpi;
  private boolean reported;

  /** Makes a monitor, which a limit of zero turns off. */
  public OtherMpiMonitor(
      RankPlacement placement, Duration limit, JobReporter reporter, LongSupplier clock) {
    this.placement = placement;
    this.limit = limit;
    this.reporter = reporter;
    this.clock = clock;
  }

  /** Notes that the job runs on another MPI. Until then nothing is reported. */
  public void otherMpiSeen() {
    otherMpi = true;
  }

  /** Notes that a rank waits in a barrier other than the job's first. */
  public void enteredBarrier(int rank) {
    // A script may run one program after another.
    finalized.clear(rank);
    waiting.set(rank);
    moved();
  }

  public void barrierDone() {
    waiting.clear();
    moved();
  }

  public void finalized(int rank) {
    finalized.set(rank);
    moved();
  }

  public void exited(int rank) {
    waiting.clear(rank);
    finalized.clear(rank);
    exited.set(rank);
    moved();
  }

  private void moved() {
    if (reported) {
      reported = false;
      reporter.resumed(true);
    }
    checkAt = limit.isZero() ? NEVER : clock.getAsLong() + limit.toMillis();
  }

  public void tick() {
    if (!otherMpi || clock.getAsLong() < checkAt) {
      return;
    }
    checkAt = NEVER;
    BitSet late = new BitSet();
    late.set(0, placement.size());
    late.andNot(finalized);
    late.andNot(exited);
    if (!late.equals(waiting)) {
      late.andNot(waiting);
    }
    if (!late.isEmpty() && late.cardinality() < placement.size()) {
      report(late);
    }
  }

  private void report(BitSet late) {
    String headline =
        "stall: %s %s not finalized, %d s after the other ranks came to their end. The job goes on."
            .formatted(name(late), RankSets.agree(late, "has", "have"), limit.toSeconds());
    List<String> lines = new ArrayList<>();
    describe(lines, waiting, "waits", "wait", " for the others, as MPI_Finalize does.");
    describe(lines, finalized, "has", "have", " finalized.");
    describe(lines, exited, "has", "have", " exited.");
    lines.add("The program runs on another MPI, so only a debugger shows where a rank is.");
    reporter.say(headline, lines);
    reporter.stalled(headline, lines);
    reported = true;
    limit = limit.multipliedBy(2);
  }

  private void describe(List<String> lines, BitSet ranks, String one, String many, String rest) {
    if (!ranks.isEmpty()) {
      lines.add(name(ranks) + " " + RankSets.agree(ranks, one, many) + rest);
    }
  }

  private String name(BitSet ranks) {
    return RankSets.withHosts(ranks, placement::hostNameOf);
  }
}
