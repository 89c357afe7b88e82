package dev.muster.launcher.job;

import static java.util.stream.Collectors.joining;

import dev.muster.diagnosis.RankEvent.Activity;
import dev.muster.launcher.hosts.Placement;
import dev.muster.launcher.protocol.Absence;
import dev.muster.launcher.protocol.Message;
import dev.muster.launcher.stall.StallReport;
import dev.muster.launcher.stall.Survey;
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
 * Decides when to ask the ranks where they are, and whether their answers are news.
 *
 * <p>A stall is shown once. One that ended by itself, as when a rank writes a checkpoint at every
 * step, is shown again only when it has lasted twice as long as it ever did.
 */
final class Stalls {
  /** Ranks that stall together say so within this time. */
  private static final int GATHER_MILLIS = 500;

  private static final int ANSWER_MILLIS = 5_000;
  private static final long NEVER = Long.MAX_VALUE;

  private final Placement placement;
  private final Duration limit;
  private final Agents agents;
  private final Bulletin bulletin;
  private final LongSupplier clock;
  private final BitSet stalled = new BitSet();

  /** By fingerprint: the stalls met since {@link #since}, and those of them that were shown. */
  private final Set<Long> met = new HashSet<>();

  private final Set<Long> shown = new HashSet<>();

  /** By fingerprint: the longest that a stall lasted before it ended by itself. */
  private final Map<Long, Long> outlived = new HashMap<>();

  private final List<Consumer<String>> askers = new ArrayList<>();

  private @Nullable Survey survey;
  private boolean requested;
  private long since;
  private long askAt = NEVER;
  private long quietUntil = Long.MIN_VALUE;
  private long answerBy;

  Stalls(
      Placement placement, Duration limit, Agents agents, Bulletin bulletin, LongSupplier clock) {
    this.placement = placement;
    this.limit = limit;
    this.agents = agents;
    this.bulletin = bulletin;
    this.clock = clock;
  }

  void stalled(int rank) {
    long now = clock.getAsLong();
    if (stalled.isEmpty()) {
      since = now - limit.toMillis();
    }
    stalled.set(rank);
    askAt = Math.min(askAt, Math.max(now + GATHER_MILLIS, quietUntil));
  }

  void resumed(int rank) {
    stalled.clear(rank);
    if (stalled.isEmpty()) {
      long lasted = clock.getAsLong() - since;
      met.forEach(fingerprint -> outlived.merge(fingerprint, lasted, Math::max));
      if (!met.isEmpty()) {
        bulletin.resumed(!shown.isEmpty());
      }
      met.clear();
      shown.clear();
      askAt = NEVER;
    }
  }

  /** The user wants to know, stalled or not. */
  void request() {
    requested = true;
    ask();
  }

  void tell(Consumer<String> asker) {
    askers.add(asker);
    ask();
  }

  void answered(int rank, Activity whereabouts) {
    if (survey != null) {
      survey.add(rank, whereabouts);
    }
  }

  void absent(int rank, Absence why) {
    if (survey != null) {
      survey.add(rank, why);
    }
  }

  void tick() {
    long now = clock.getAsLong();
    Survey asked = survey;
    if (asked == null && now >= askAt) {
      askAt = NEVER;
      quietUntil = now + limit.toMillis();
      ask();
    } else if (asked != null && (asked.isComplete() || now >= answerBy)) {
      survey = null;
      conclude(asked, now);
    }
  }

  private void ask() {
    if (survey == null) {
      survey = new Survey(placement.size());
      answerBy = clock.getAsLong() + ANSWER_MILLIS;
      agents.sendAll(new Message.Where());
    }
  }

  private void conclude(Survey answers, long now) {
    List<String> lines = StallReport.lines(answers, placement::hostOf);
    askers.forEach(
        asker -> asker.accept(lines.stream().map(Report::oneLine).collect(joining("\n"))));
    askers.clear();
    if (!stalled.isEmpty()) {
      String headline = StallReport.headline(stalled, limit.toSeconds());
      long fingerprint = answers.fingerprint();
      long due = since + 2 * outlived.getOrDefault(fingerprint, 0L);
      if (now < due) {
        askAt = Math.min(askAt, due);
      }
      if ((now >= due && shown.add(fingerprint)) || requested) {
        bulletin.say(headline, lines);
      }
      if (met.add(fingerprint)) {
        bulletin.stalled(headline, lines);
      }
    } else if (requested && !answers.isUnwanted()) {
      bulletin.say("where the ranks are, on SIGUSR1. The job goes on.", lines);
    }
    requested = false;
  }
}
