package dev.muster.launcher.agent;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.diagnosis.Diagnosis;
import dev.muster.launcher.os.Descriptor;
import dev.muster.launcher.os.Poller;
import dev.muster.launcher.os.Processes;
import dev.muster.launcher.os.Processes.Exit;
import dev.muster.launcher.protocol.Absence;
import dev.muster.launcher.protocol.Failure;
import dev.muster.launcher.protocol.Message;
import dev.muster.launcher.protocol.Message.Launch;
import dev.muster.launcher.resources.Cgroups;
import dev.muster.settings.RankVariables;
import dev.muster.settings.Setting;
import dev.muster.settings.Settings;
import dev.muster.settings.ShmNames;
import java.io.File;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** This host's ranks of one job: the first, or one that was spawned. */
final class HostRanks {
  /** So few that a failure or a signal is heard while many ranks start. */
  private static final int STARTS_PER_TURN = 8;

  private static final long PROMPT_NANOS = 100_000_000;

  private final Launch launch;
  private final Uplink uplink;
  private final Rank.Context context;
  private final RankPrograms programs;
  private final Family family;
  private final Cgroups cgroups = new Cgroups(new File("/"));
  private final long earlierOomKills = cgroups.oomKills();
  private final List<Rank> ranks = new ArrayList<>();
  private final Map<Integer, Rank> running = new HashMap<>();
  private Duration gracePeriod = Duration.ZERO;
  private @Nullable RankStarter starter;
  private @Nullable RankInput input;
  private boolean dismissed;

  HostRanks(
      Rank.Context context, RankPrograms programs, Family family, WorkingDirectory directory) {
    this.launch = context.launch();
    this.uplink = context.uplink();
    this.context = context;
    this.programs = programs;
    this.family = family;
    Descriptor.closeAllOnExec();
    try {
      gracePeriod = Settings.from(programs.environment()).gracePeriod();
      if (!launch.ranks().isEmpty()) {
        starter = new RankStarter(launch, programs, cgroups, directory);
      }
    } catch (RankStarter.NotStarted notStarted) {
      uplink.fail(notStarted.failure(), false);
    } catch (DiagnosedException badSetting) {
      Diagnosis given = badSetting.diagnosis();
      String evidence = "On " + launch.host() + ", " + given.evidence();
      uplink.fail(
          Failure.ofHost(launch.host(), new Diagnosis(given.reason(), evidence, given.remedy())),
          false);
    }
  }

  Duration gracePeriod() {
    return gracePeriod;
  }

  /** Does what needs no event, and says how long the next poll may wait: -1 for ever. */
  int prepare(Poller poller) {
    startSome();
    for (Rank rank : ranks) {
      rank.watch(poller);
    }
    if (input != null) {
      input.watch(poller);
    }
    boolean prompts = input != null && launch.interactive();
    if (prompts) {
      ranks.getFirst().showPrompt(PROMPT_NANOS);
    }
    return starter != null ? 0 : prompts ? 100 : -1;
  }

  private void startSome() {
    for (int i = 0; i < STARTS_PER_TURN && starter != null; i++) {
      try {
        RankStarter.Spawned spawned = starter.start(ranks.size());
        Rank rank = new Rank(launch.ranks().get(ranks.size()), context, spawned.channels());
        family.add(spawned.pid());
        ranks.add(rank);
        running.put(spawned.pid(), rank);
        if (spawned.stdin().isPresent()) {
          input = new RankInput(spawned.stdin().get(), uplink);
        }
        if (ranks.size() == launch.ranks().size()) {
          starter = null;
          uplink.send(new Message.Started());
        }
      } catch (RankStarter.NotStarted notStarted) {
        starter = null;
        uplink.fail(notStarted.failure(), false);
      }
    }
  }

  /** Whatever happens to the ranks from now on is the agent's doing. */
  void stop() {
    starter = null;
    uplink.ignoreFailures();
  }

  void handle(Message message) {
    switch (message) {
      case Message.Value answer -> context.values().arrived(answer);
      case Message.BarrierDone _ -> {
        context.values().clear();
        ranks.forEach(Rank::leaveBarrier);
      }
      case Message.Answer(int rank, String line) ->
          ranks.get(Collections.binarySearch(launch.ranks(), rank)).answer(line);
      case Message.Where _ -> askWhere();
      case Message.Stop stop -> {
        stop();
        dismissed = true;
        running.keySet().forEach(group -> Processes.signalGroup(group, stop.signal()));
      }
      case Message.Input bytes when input != null -> input.offer(bytes.bytes());
      default -> throw new IllegalStateException("an agent cannot take " + message.getClass());
    }
  }

  void tookSignal(int group) {
    Optional.ofNullable(running.get(group)).ifPresent(Rank::tookSignal);
  }

  private void askWhere() {
    ranks.forEach(Rank::askWhere);
    for (int unstarted : launch.ranks().subList(ranks.size(), launch.ranks().size())) {
      uplink.send(new Message.Absent(unstarted, Absence.BEFORE_INIT));
    }
  }

  void reaped(Exit exit) {
    Rank rank = running.remove(exit.pid());
    if (rank != null) {
      rank.exited(exit, () -> cgroups.oomKills() > earlierOomKills);
    }
  }

  /** Whether every rank has ended, and nothing that they started can still write output. */
  boolean isQuiet() {
    for (Rank rank : ranks) {
      if (rank.hasOpenOutput()) {
        return false;
      }
    }
    return running.isEmpty();
  }

  /** Passes on the output that is left, while there is room. True once all of it has gone. */
  boolean finishOutput() {
    for (Rank rank : ranks) {
      if (!rank.finishOutput()) {
        return false;
      }
    }
    return true;
  }

  /** Whether mpiexec has no more to ask of a spawned job, and its ranks no more to say. */
  boolean isOver() {
    return dismissed && isQuiet();
  }

  void removeSharedMemory() {
    Map<String, String> environment = programs.environment();
    String scope = environment.getOrDefault(RankVariables.SHM_SCOPE, "");
    for (int rank : launch.ranks()) {
      new File(
              Settings.value(environment, Setting.SHM_DIR),
              ShmNames.prefix(launch.job(), scope) + rank)
          .delete();
    }
  }
}
