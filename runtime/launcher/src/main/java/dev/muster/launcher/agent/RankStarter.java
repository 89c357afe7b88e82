package dev.muster.launcher.agent;

import dev.muster.launcher.os.Descriptor;
import dev.muster.launcher.os.Executable;
import dev.muster.launcher.os.Processes;
import dev.muster.launcher.protocol.App;
import dev.muster.launcher.protocol.Failure;
import dev.muster.launcher.protocol.Message.Launch;
import dev.muster.launcher.resources.Cgroups;
import dev.muster.launcher.resources.Machine;
import dev.muster.launcher.resources.Shares;
import dev.muster.launcher.resources.Shares.Share;
import dev.muster.os.OsException;
import java.io.File;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Starts rank processes, each on its share of the host. */
final class RankStarter {
  /** A rank could not be started. */
  static final class NotStarted extends Exception {
    private static final long serialVersionUID = 1;

    private final transient Failure failure;

    NotStarted(Failure failure) {
      this.failure = failure;
    }

    Failure failure() {
      return failure;
    }
  }

  /**
   * A new process, and the agent's ends of its channels. Only the first job's rank 0 has an input.
   */
  record Spawned(int pid, Rank.Channels channels, Optional<Descriptor> stdin) {}

  private final Launch launch;
  private final RankPrograms programs;
  private final BitSet allowed = Processes.affinity();
  private final Shares shares;
  private final WorkingDirectory workingDirectory;
  private final Map<Integer, String> files = new HashMap<>();

  /** Finds every program in its directory, so that no rank starts if one is missing. */
  RankStarter(
      Launch launch, RankPrograms programs, Cgroups cgroups, WorkingDirectory workingDirectory)
      throws NotStarted {
    this.workingDirectory = workingDirectory;
    this.launch = launch;
    this.programs = programs;
    boolean container =
        ProcessHandle.current().pid() == 1
            || programs.environment().containsKey("KUBERNETES_SERVICE_HOST");
    Machine machine = Machine.read(new File("/"), cgroups, allowed, container);
    shares = new Shares(machine, launch.bindTo(), launch.ranks().size(), launch.machineRanks());
    for (int localRank = 0; localRank < launch.ranks().size(); localRank++) {
      App app = appOf(localRank);
      if (!files.containsKey(app.number())) {
        enterDirectory(localRank);
        Optional<String> found = programs.findFile(app);
        if (found.isEmpty()) {
          throw new NotStarted(
              verdicts(localRank).noProgram(app.command().getFirst(), Processes.directory()));
        }
        if (OpenMpi.forbids(found.get(), programs.environment(app))) {
          throw new NotStarted(verdicts(localRank).openMpi());
        }
        Optional<Failure> obstacle = programs.obstacle(app, verdicts(localRank));
        if (obstacle.isPresent()) {
          throw new NotStarted(obstacle.get());
        }
        files.put(app.number(), found.get());
      }
    }
  }

  private void enterDirectory(int localRank) throws NotStarted {
    String directory = appOf(localRank).directory();
    try {
      workingDirectory.enter(directory);
    } catch (OsException cause) {
      throw new NotStarted(verdicts(localRank).noDirectory(directory, cause));
    }
  }

  Spawned start(int localRank) throws NotStarted {
    enterDirectory(localRank);
    try {
      return start(
          localRank,
          launch.ranks().get(localRank) == 0 && !programs.areSpawned()
              ? Optional.of(Descriptor.pipeToChild())
              : Optional.empty());
    } catch (OsException cause) {
      throw new NotStarted(verdicts(localRank).noChannels(cause));
    }
  }

  private Spawned start(int localRank, Optional<Descriptor.Pair> stdin) throws NotStarted {
    Descriptor.Pair stdout = Descriptor.pipeFromChild();
    Descriptor.Pair stderr = Descriptor.pipeFromChild();
    Descriptor.Pair pmi = Descriptor.socketToChild();
    Descriptor.Pair reports = Descriptor.socketToChild();
    Share share = shares.of(localRank);
    String file = Objects.requireNonNull(files.get(appOf(localRank).number()));
    try (Descriptor in = stdin.isPresent() ? stdin.get().theirs() : Descriptor.devNull();
        Descriptor out = stdout.theirs();
        Descriptor err = stderr.theirs();
        Descriptor pmiEnd = pmi.theirs();
        Descriptor reportEnd = reports.theirs()) {
      Executable program = programs.of(file, localRank, share, pmiEnd.number(), reportEnd.number());
      return new Spawned(
          spawn(localRank, program, share, in, out, err),
          new Rank.Channels(stdout.ours(), stderr.ours(), pmi.ours(), reports.ours()),
          stdin.map(Descriptor.Pair::ours));
    } catch (NotStarted e) {
      List.of(stdout, stderr, pmi, reports).forEach(pair -> pair.ours().close());
      throw e;
    }
  }

  private int spawn(
      int localRank, Executable program, Share share, Descriptor in, Descriptor out, Descriptor err)
      throws NotStarted {
    try {
      Processes.setAffinity(share.binding().orElse(allowed));
      int pid = program.spawn(in, out, err);
      Processes.raiseOomScore(pid, shares.oomHandicap());
      return pid;
    } catch (OsException cause) {
      throw new NotStarted(verdicts(localRank).notSpawned(program.file(), cause));
    } finally {
      Processes.setAffinity(allowed);
    }
  }

  private App appOf(int localRank) {
    return launch.appOf(launch.ranks().get(localRank));
  }

  private Verdicts verdicts(int localRank) {
    return new Verdicts(launch.ranks().get(localRank), launch.host());
  }
}
