package dev.muster.launcher.agent;

import dev.muster.launcher.agent.rank.MpiexecLink;
import dev.muster.launcher.agent.rank.OutputWindow;
import dev.muster.launcher.agent.rank.RankProcess;
import dev.muster.launcher.agent.start.RankPrograms;
import dev.muster.launcher.agent.start.WorkingDirectory;
import dev.muster.launcher.distribution.Distribution;
import dev.muster.launcher.os.Descriptor;
import dev.muster.launcher.os.Poller;
import dev.muster.launcher.os.Processes.Exit;
import dev.muster.launcher.pmi.PmiCache;
import dev.muster.launcher.protocol.App;
import dev.muster.launcher.protocol.ControlMessage;
import dev.muster.launcher.protocol.ControlMessage.Launch;
import dev.muster.launcher.protocol.SpawnedJobLink;
import dev.muster.settings.Setting;
import dev.muster.settings.Settings;
import dev.muster.settings.ShmNames;
import java.time.Duration;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** This host's part of a job, and of every job that it has spawned. */
final class HostJob {
  private static final int FIRST = 0;

  private final Distribution distribution;
  private final Map<String, String> agentEnvironment;
  private final Launch launch;
  private final MpiexecLink mpiexecLink;
  private final OutputWindow window;
  private final String agentId;
  private final RankPrograms programs;
  private final JobProcesses processes;
  private final WorkingDirectory directory = new WorkingDirectory();
  private final Map<Integer, HostWorld> worlds = new LinkedHashMap<>();
  private final HostWorld first;
  private Optional<LibraryFinder> finder = Optional.empty();
  private boolean stopped;

  HostJob(
      Distribution distribution,
      Map<String, String> agentEnvironment,
      Launch launch,
      MpiexecLink mpiexecLink) {
    this.distribution = distribution;
    this.agentEnvironment = agentEnvironment;
    this.launch = launch;
    this.mpiexecLink = mpiexecLink;
    window = new OutputWindow(mpiexecLink);
    agentId =
        launch.job()
            + "-"
            + (launch.ranks().isEmpty() ? launch.host() : launch.ranks().getFirst())
            + ".";
    programs = new RankPrograms(distribution, agentEnvironment, launch, FIRST, agentId);
    Descriptor.closeAllOnExec();
    String shm = Settings.value(programs.environment(), Setting.SHM_DIR);
    processes = new JobProcesses(agentId, shm + "/" + ShmNames.stem(launch.job()));
    first = new HostWorld(context(launch, mpiexecLink), programs, processes, directory);
    worlds.put(FIRST, first);
  }

  private RankProcess.Context context(Launch worldLaunch, MpiexecLink link) {
    return new RankProcess.Context(worldLaunch, link, window.through(link), new PmiCache(link));
  }

  String host() {
    return launch.host();
  }

  Duration gracePeriod() {
    return first.gracePeriod();
  }

  OutputWindow window() {
    return window;
  }

  JobProcesses processes() {
    return processes;
  }

  /**
   * Starts ranks and registers descriptors. Returns the next poll's timeout in milliseconds, or -1
   * for none.
   */
  int prepare(Poller poller) {
    int wait = -1;
    for (Iterator<HostWorld> each = worlds.values().iterator(); each.hasNext(); ) {
      HostWorld ranks = each.next();
      if (ranks.isOver()) {
        ranks.removeSharedMemory();
        each.remove();
      } else {
        int own = ranks.prepare(poller);
        wait = Integer.compareUnsigned(own, wait) < 0 ? own : wait;
      }
    }
    finder.ifPresent(running -> running.watch(poller));
    return wait;
  }

  /** Starts no more ranks, and reports no more failures. */
  void stop() {
    stopped = true;
    worlds.values().forEach(HostWorld::stop);
  }

  void handle(ControlMessage message) {
    if (message instanceof ControlMessage.OutputCredit credit) {
      window.grant(credit.bytes());
    } else if (message instanceof ControlMessage.ForwardSignal kill) {
      for (int group : processes.signalIfHandled(kill.signal())) {
        worlds.values().forEach(ranks -> ranks.handledSignal(group));
      }
    } else if (message instanceof ControlMessage.FindLibrary library) {
      App app = launch.apps().getLast();
      finder = LibraryFinder.start(library, programs.environment(app), mpiexecLink);
    } else if (message instanceof ControlMessage.ForSpawnedJob(int job, Launch spawned)) {
      spawn(job, spawned);
    } else if (message instanceof ControlMessage.ForSpawnedJob(int job, ControlMessage inner)) {
      Optional.ofNullable(worlds.get(job)).ifPresent(ranks -> ranks.handle(inner));
    } else {
      first.handle(message);
    }
  }

  private void spawn(int job, Launch spawned) {
    if (!stopped) {
      RankProcess.Context context =
          context(spawned, new MpiexecLink(new SpawnedJobLink(job, mpiexecLink)));
      RankPrograms own = new RankPrograms(distribution, agentEnvironment, spawned, job, agentId);
      worlds.put(job, new HostWorld(context, own, processes, directory));
    }
  }

  void reaped(Exit exit) {
    processes.reaped(exit.pid());
    worlds.values().forEach(ranks -> ranks.reaped(exit));
  }

  /** See {@link HostWorld#isQuiet}. */
  boolean isQuiet() {
    return worlds.values().stream().allMatch(HostWorld::isQuiet);
  }

  /** See {@link HostWorld#finishOutput}. */
  boolean finishOutput() {
    return worlds.values().stream().allMatch(HostWorld::finishOutput);
  }

  void removeSharedMemory() {
    worlds.values().forEach(HostWorld::removeSharedMemory);
  }
}
