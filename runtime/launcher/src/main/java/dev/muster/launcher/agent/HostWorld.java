package dev.muster.launcher.agent;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.diagnosis.Diagnosis;
import dev.muster.launcher.agent.rank.LoneChildren;
import dev.muster.launcher.agent.rank.MpiexecLink;
import dev.muster.launcher.agent.rank.PmixServer;
import dev.muster.launcher.agent.rank.RankInput;
import dev.muster.launcher.agent.rank.RankProcess;
import dev.muster.launcher.agent.start.RankPrograms;
import dev.muster.launcher.agent.start.RankStarter;
import dev.muster.launcher.agent.start.WorkingDirectory;
import dev.muster.launcher.os.Descriptor;
import dev.muster.launcher.os.Poller;
import dev.muster.launcher.os.Processes;
import dev.muster.launcher.os.Processes.Exit;
import dev.muster.launcher.pmix.OpenMpiVariables;
import dev.muster.launcher.pmix.PmixVariables;
import dev.muster.launcher.protocol.ControlMessage;
import dev.muster.launcher.protocol.ControlMessage.Launch;
import dev.muster.launcher.protocol.JobFailure;
import dev.muster.launcher.protocol.UnavailableReason;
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

/** This host's ranks of one COMM_WORLD, which is either the first job's or a spawned job's. */
final class HostWorld {
  /** This is small, so that the loop notices a failure or a signal while many ranks start. */
  private static final int STARTS_PER_TURN = 8;

  private static final long PROMPT_NANOS = 100_000_000;

  private final Launch launch;
  private final MpiexecLink mpiexecLink;
  private final RankProcess.Context context;
  private final RankPrograms programs;
  private final JobProcesses processes;
  private final Cgroups cgroups = new Cgroups(new File("/"));
  private final long earlierOomKills = cgroups.oomKills();
  private final LoneChildren loneChildren = new LoneChildren();
  private final List<RankProcess> ranks = new ArrayList<>();
  private final Map<Integer, RankProcess> running = new HashMap<>();
  private Duration gracePeriod = Duration.ZERO;
  private @Nullable RankStarter starter;
  private @Nullable RankInput input;
  private @Nullable PmixServer pmix;
  private boolean stopRequested;

  HostWorld(
      RankProcess.Context context,
      RankPrograms programs,
      JobProcesses processes,
      WorkingDirectory directory) {
    this.launch = context.launch();
    this.mpiexecLink = context.mpiexecLink();
    this.context = context;
    this.programs = programs;
    this.processes = processes;
    Descriptor.closeAllOnExec();
    try {
      gracePeriod = Settings.from(programs.environment()).gracePeriod();
      if (!launch.ranks().isEmpty()) {
        starter = new RankStarter(launch, programs, cgroups, directory, startPmix(), loneChildren);
      }
    } catch (RankStarter.StartException notStarted) {
      mpiexecLink.fail(notStarted.failure(), false);
    } catch (DiagnosedException badSetting) {
      Diagnosis given = badSetting.diagnosis();
      String evidence = "On " + launch.host() + ", " + given.evidence();
      mpiexecLink.fail(
          JobFailure.ofHost(launch.host(), new Diagnosis(given.reason(), evidence, given.remedy())),
          false);
    }
  }

  private Optional<OpenMpiVariables> startPmix() {
    if (!launch.environment().containsKey(PmixVariables.NAMESPACE)) {
      return Optional.empty();
    }
    String shm = Settings.value(programs.environment(), Setting.SHM_DIR);
    pmix = new PmixServer(launch, shm, mpiexecLink, ranks);
    return Optional.of(pmix.variables());
  }

  Duration gracePeriod() {
    return gracePeriod;
  }

  /**
   * Starts some ranks and registers descriptors. Returns the next poll's timeout in milliseconds,
   * or -1 for none.
   */
  int prepare(Poller poller) {
    startSome();
    for (RankProcess rank : ranks) {
      rank.watch(poller);
    }
    if (pmix != null) {
      pmix.watch(poller);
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
        RankStarter.StartedRank spawned = starter.start(ranks.size());
        RankProcess rank =
            new RankProcess(launch.ranks().get(ranks.size()), context, spawned.channels());
        processes.add(spawned.pid());
        ranks.add(rank);
        running.put(spawned.pid(), rank);
        if (spawned.stdin().isPresent()) {
          input = new RankInput(spawned.stdin().get(), mpiexecLink);
        }
        if (ranks.size() == launch.ranks().size()) {
          starter = null;
          mpiexecLink.send(new ControlMessage.Started());
        }
      } catch (RankStarter.StartException notStarted) {
        starter = null;
        mpiexecLink.fail(notStarted.failure(), false);
      }
    }
  }

  /** Starts no more ranks and reports no more failures, since the agent causes any that follow. */
  void stop() {
    starter = null;
    mpiexecLink.ignoreFailures();
  }

  void handle(ControlMessage message) {
    if (message instanceof ControlMessage.PmiValue answer) {
      context.values().arrived(answer);
    } else if (message instanceof ControlMessage.BarrierDone) {
      context.values().clear();
      ranks.forEach(RankProcess::leaveBarrier);
      if (pmix != null) {
        pmix.leaveBarrier();
      }
    } else if (message instanceof ControlMessage.PmixData data && pmix != null) {
      pmix.arrived(data);
    } else if (message instanceof ControlMessage.PmixReply reply && pmix != null) {
      pmix.replied(reply);
    } else if (message instanceof ControlMessage.GroupDone done && pmix != null) {
      pmix.groupDone(done);
    } else if (message instanceof ControlMessage.PmiReply(int rank, String line)) {
      ranks.get(Collections.binarySearch(launch.ranks(), rank)).answer(line);
    } else if (message instanceof ControlMessage.QueryRanks) {
      queryRanks();
    } else if (message instanceof ControlMessage.Stop stop) {
      stop();
      stopRequested = true;
      running.keySet().forEach(group -> Processes.signalGroup(group, stop.signal()));
    } else if (message instanceof ControlMessage.Input bytes && input != null) {
      input.offer(bytes.bytes());
    } else {
      throw new IllegalStateException("an agent cannot take " + message.getClass());
    }
  }

  void handledSignal(int group) {
    Optional.ofNullable(running.get(group)).ifPresent(RankProcess::handledSignal);
  }

  private void queryRanks() {
    ranks.forEach(RankProcess::queryState);
    for (int unstarted : launch.ranks().subList(ranks.size(), launch.ranks().size())) {
      mpiexecLink.send(
          new ControlMessage.RankUnavailable(unstarted, UnavailableReason.BEFORE_INIT));
    }
  }

  void reaped(Exit exit) {
    RankProcess rank = running.remove(exit.pid());
    if (rank != null) {
      rank.exited(
          exit,
          () -> cgroups.oomKills() > earlierOomKills,
          () -> loneChildren.ranUnder(ranks.indexOf(rank)));
    }
  }

  /** Whether every rank has ended, and nothing that they started can still write output. */
  boolean isQuiet() {
    for (RankProcess rank : ranks) {
      if (rank.hasOpenOutput()) {
        return false;
      }
    }
    return running.isEmpty();
  }

  /**
   * Sends the remaining output while mpiexec has room for it. Returns true once all of it is sent.
   */
  boolean finishOutput() {
    for (RankProcess rank : ranks) {
      if (!rank.finishOutput()) {
        return false;
      }
    }
    return true;
  }

  /**
   * Whether this is a spawned job that mpiexec has stopped, and whose ranks and output have ended.
   */
  boolean isOver() {
    return stopRequested && isQuiet();
  }

  void removeSharedMemory() {
    loneChildren.close();
    if (pmix != null) {
      pmix.close();
    }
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
