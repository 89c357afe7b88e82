package dev.muster.launcher.agent.start;

import dev.muster.launcher.agent.diagnosis.StartFailures;
import dev.muster.launcher.agent.rank.LoneChildren;
import dev.muster.launcher.agent.rank.RankProcess;
import dev.muster.launcher.os.Descriptor;
import dev.muster.launcher.os.Executable;
import dev.muster.launcher.os.Processes;
import dev.muster.launcher.pmix.OpenMpiVariables;
import dev.muster.launcher.protocol.App;
import dev.muster.launcher.protocol.ControlMessage.Launch;
import dev.muster.launcher.protocol.JobFailure;
import dev.muster.launcher.resources.Cgroups;
import dev.muster.launcher.resources.MachineResources;
import dev.muster.launcher.resources.ResourceDivider;
import dev.muster.launcher.resources.ResourceDivider.RankResources;
import dev.muster.os.OsException;
import java.io.File;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Starts rank processes, each on its share of the host. */
public final class RankStarter {
  /** A rank could not be started. */
  public static final class StartException extends Exception {
    private static final long serialVersionUID = 1;

    private final transient JobFailure failure;

    StartException(JobFailure failure) {
      this.failure = failure;
    }

    public JobFailure failure() {
      return failure;
    }
  }

  /**
   * A new process, and the agent's ends of its channels. Only the first job's rank 0 has an input.
   */
  public record StartedRank(int pid, RankProcess.Channels channels, Optional<Descriptor> stdin) {}

  private final Launch launch;
  private final LoneChildren loneChildren;
  private final RankPrograms programs;
  private final BitSet allowed = Processes.affinity();
  private final ResourceDivider divider;
  private final WorkingDirectory workingDirectory;
  private final Optional<OpenMpiVariables> openMpi;
  private final Map<Integer, String> files = new HashMap<>();

  /** Finds every program in its directory, so that no rank starts if one is missing. */
  public RankStarter(
      Launch launch,
      RankPrograms programs,
      Cgroups cgroups,
      WorkingDirectory workingDirectory,
      Optional<OpenMpiVariables> openMpi,
      LoneChildren loneChildren)
      throws StartException {
    this.workingDirectory = workingDirectory;
    this.launch = launch;
    this.loneChildren = loneChildren;
    this.openMpi = openMpi;
    this.programs = programs;
    boolean container =
        ProcessHandle.current().pid() == 1
            || programs.environment().containsKey("KUBERNETES_SERVICE_HOST");
    MachineResources machine = MachineResources.read(new File("/"), cgroups, allowed, container);
    divider =
        new ResourceDivider(
            machine,
            launch.bindTo(),
            launch.ranks().size(),
            launch.machineRanks(),
            launch.machineOffset());
    programs.assignGpus();
    for (int localRank = 0; localRank < launch.ranks().size(); localRank++) {
      App app = appOf(localRank);
      if (!files.containsKey(app.number())) {
        enterDirectory(localRank);
        Optional<String> found = programs.findFile(app);
        if (found.isEmpty()) {
          throw new StartException(
              startFailures(localRank).noProgram(app.command().getFirst(), Processes.directory()));
        }
        Optional<JobFailure> obstacle = programs.checkLibmpi(app, startFailures(localRank));
        if (obstacle.isPresent()) {
          throw new StartException(obstacle.get());
        }
        files.put(app.number(), found.get());
      }
    }
  }

  private void enterDirectory(int localRank) throws StartException {
    String directory = appOf(localRank).directory();
    try {
      workingDirectory.enter(
          launch.environment().getOrDefault(App.SCRIPT_DIRECTORY, ""), directory);
    } catch (OsException cause) {
      throw new StartException(startFailures(localRank).noDirectory(directory, cause));
    }
  }

  public StartedRank start(int localRank) throws StartException {
    enterDirectory(localRank);
    try {
      return start(
          localRank,
          launch.ranks().get(localRank) == 0 && !programs.areSpawned()
              ? Optional.of(Descriptor.pipeToChild())
              : Optional.empty());
    } catch (OsException cause) {
      throw new StartException(startFailures(localRank).noChannels(cause));
    }
  }

  private StartedRank start(int localRank, Optional<Descriptor.Pair> stdin) throws StartException {
    Descriptor.Pair stdout = Descriptor.pipeFromChild();
    Descriptor.Pair stderr = Descriptor.pipeFromChild();
    Descriptor.Pair pmi = Descriptor.socketToChild();
    Descriptor.Pair reports = Descriptor.socketToChild();
    RankResources resources = divider.of(localRank);
    String file = Objects.requireNonNull(files.get(appOf(localRank).number()));
    try (Descriptor in = stdin.isPresent() ? stdin.get().theirs() : Descriptor.devNull();
        Descriptor out = stdout.theirs();
        Descriptor err = stderr.theirs();
        Descriptor pmiEnd = pmi.theirs();
        Descriptor reportEnd = reports.theirs()) {
      Executable program =
          programs.of(
              file, localRank, resources, pmiEnd.number(), reportEnd.number(), loneChildren.path());
      if (openMpi.isPresent()) {
        boolean oversubscribed = resources.hostCpus() < launch.ranks().size();
        program =
            new Executable(
                program.file(),
                program.arguments(),
                openMpi.get().addTo(program.environment(), localRank, oversubscribed));
      }
      return new StartedRank(
          spawn(localRank, program, resources, in, out, err),
          new RankProcess.Channels(stdout.ours(), stderr.ours(), pmi.ours(), reports.ours()),
          stdin.map(Descriptor.Pair::ours));
    } catch (StartException e) {
      List.of(stdout, stderr, pmi, reports).forEach(pair -> pair.ours().close());
      throw e;
    }
  }

  private int spawn(
      int localRank,
      Executable program,
      RankResources resources,
      Descriptor in,
      Descriptor out,
      Descriptor err)
      throws StartException {
    try {
      if (launch.bindTo().report()) {
        err.write(resources.report(launch.ranks().get(localRank), launch.host()), 0);
      }
      Processes.setAffinity(resources.binding().orElse(allowed));
      int pid = program.spawn(in, out, err, programs.openFiles(appOf(localRank)));
      Processes.raiseOomScore(pid, divider.oomScoreIncrease());
      return pid;
    } catch (OsException cause) {
      throw new StartException(startFailures(localRank).notSpawned(program.file(), cause));
    } finally {
      Processes.setAffinity(allowed);
    }
  }

  private App appOf(int localRank) {
    return launch.appOf(launch.ranks().get(localRank));
  }

  private StartFailures startFailures(int localRank) {
    return new StartFailures(launch.ranks().get(localRank), launch.host());
  }
}
