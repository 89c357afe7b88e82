package dev.muster.launcher.stall;

import static java.util.stream.Collectors.joining;

import dev.muster.diagnosis.RankEvent.Activity;
import dev.muster.launcher.hosts.RankPlacement;
import dev.muster.launcher.output.MessageText;
import dev.muster.launcher.protocol.ControlMessage;
import dev.muster.launcher.protocol.UnavailableReason;
import dev.muster.launcher.report.JobReporter;
import dev.muster.launcher.watch.AgentLinks;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Decides when to ask the ranks where they are, and whether to show their answers.
 *
 * <p>A stall is shown once. One that ended by itself, as when a rank writes a checkpoint at every
 * step, is shown again only when it has lasted twice as long as it ever did.
 */
public final class StallMonitor {
  /** Ranks that stall together say so within this time. */
  private static final int GATHER_MILLIS = 500;

  private static final int ANSWER_MILLIS = 5_000;
  private static final long NEVER = Long.MAX_VALUE;

  private final RankPlacement placement;
  private final Duration limit;
  private final AgentLinks agents;
  private final JobReporter reporter;
  private final LongSupplier clock;
  private final BitSet stalled = new BitSet();

  /** The fingerprints of the stalls that were seen since {@link #since}. */
  private final Set<Long> seen = new HashSet<>();

  private final Set<Long> shown = new HashSet<>();

  /** For each fingerprint, the longest that such a stall lasted before it ended by itself. */
  private final Map<Long, Long> longestDuration = new HashMap<>();

  private final List<Consumer<String>> callbacks = new ArrayList<>();

  private @Nullable RankStates states;
  private boolean requested;
  private long since;
  private long askAt = NEVER;
  private long quietUntil = Long.MIN_VALUE;
  private long answerBy;

  public StallMonitor(
      RankPlacement placement,
      Duration limit,
      AgentLinks agents,
      JobReporter reporter,
      LongSupplier clock) {
    this.placement = placement;
    this.limit = limit;
    this.agents = agents;
    this.reporter = reporter;
    this.clock = clock;
  }

  public void stalled(int rank) {
    long now = clock.getAsLong();
    if (stalled.isEmpty()) {
      since = now - limit.toMillis();
    }
    stalled.set(rank);
    askAt = Math.min(askAt, Math.max(now + GATHER_MILLIS, quietUntil));
  }

  public void resumed(int rank) {
    stalled.clear(rank);
    if (stalled.isEmpty()) {
      long lasted = clock.getAsLong() - since;
      seen.forEach(fingerprint -> longestDuration.merge(fingerprint, lasted, Math::max));
      if (!seen.isEmpty()) {
        reporter.resumed(!shown.isEmpty());
      }
      seen.clear();
      shown.clear();
      askAt = NEVER;
    }
  }

  /** Prints what the ranks are doing, whether or not they have stalled. */
  public void requestReport() {
    requested = true;
    ask();
  }

  public void describeRanks(Consumer<String> callback) {
    callbacks.add(callback);
    ask();
  }

  public void answered(int rank, Activity activity) {
    if (states != null) {
      states.add(rank, activity);
    }
  }

  public void unavailable(int rank, UnavailableReason why) {
    if (states != null) {
      states.add(rank, why);
    }
  }

  public void tick() {
    long now = clock.getAsLong();
    RankStates asked = states;
    if (asked == null && now >= askAt) {
      askAt = NEVER;
      quietUntil = now + limit.toMillis();
      ask();
    } else if (asked != null && (asked.isComplete() || now >= answerBy)) {
      states = null;
      report(asked, now);
    }
  }

  private void ask() {
    if (states == null) {
      states = new RankStates(placement.size());
      answerBy = clock.getAsLong() + ANSWER_MILLIS;
      agents.sendAll(new ControlMessage.QueryRanks());
    }
  }

  private void report(RankStates answers, long now) {
    List<String> lines = StallReport.lines(answers, placement::hostNameOf);
    callbacks.forEach(
        callback ->
            callback.accept(lines.stream().map(MessageText::oneLine).collect(joining("\n"))));
    callbacks.clear();
    if (!stalled.isEmpty()) {
      String headline = StallReport.headline(stalled, limit.toSeconds());
      long fingerprint = answers.fingerprint();
      long due = since + 2 * longestDuration.getOrDefault(fingerprint, 0L);
      if (now < due) {
        askAt = Math.min(askAt, due);
      }
      if ((now >= due && shown.add(fingerprint)) || requested) {
        reporter.say(headline, lines);
      }
      if (seen.add(fingerprint)) {
        reporter.stalled(headline, lines);
      }
    } else if (requested && !answers.signalWasForTheProgram()) {
      reporter.say("where the ranks are, on SIGUSR1. The job goes on.", lines);
    }
    requested = false;
  }
}
