package dev.muster.bootstrap.launch;

import dev.muster.bootstrap.pmi.Pmi;
import dev.muster.bootstrap.pmi.PmiClient;
import dev.muster.bootstrap.pmi.SingletonPmi;
import dev.muster.diagnosis.DiagnosedException;
import dev.muster.diagnosis.RankEvent;
import dev.muster.diagnosis.RankObserver;
import dev.muster.diagnosis.Reporter;
import dev.muster.os.InheritedSocket;
import dev.muster.os.ThisHost;
import dev.muster.settings.RankVariables;
import dev.muster.settings.Release;
import dev.muster.settings.Settings;
import java.util.Map;
import java.util.Optional;

/** What a rank gets from its launcher: PMI, its placement, a way to report, and its environment. */
public record LaunchContext(
    Pmi pmi,
    PlacementHints placement,
    Reporter reporter,
    RankObserver observer,
    Map<String, String> environment) {

  /** Variables in which launchers that give no {@code PMI_FD} state the size of the job. */
  private static final String[] OTHER_SIZES = {"OMPI_COMM_WORLD_SIZE", RankVariables.PMI_SIZE};

  private static final String SRUN_SIZE = "SLURM_STEP_NUM_TASKS";

  /**
   * Joins the job that this process belongs to. With no launcher, the process is rank 0 of 1.
   *
   * @throws DiagnosedException if there is a launcher, but it cannot be reached
   */
  public static LaunchContext ofProcess(Map<String, String> environment) {
    int descriptor = number(environment, RankVariables.AGENT_FD, -1);
    String host = environment.getOrDefault(RankVariables.HOST, ThisHost.name());
    if (descriptor < 0 || !environment.containsKey(RankVariables.PMI_FD)) {
      Pmi pmi = join(environment);
      StderrReporter stderr = new StderrReporter(pmi.rank(), host);
      return of(pmi, host, stderr, stderr, environment);
    }
    StderrReporter stderr =
        new StderrReporter(number(environment, RankVariables.PMI_RANK, 0), host);
    AgentSocket agent = new AgentSocket(new InheritedSocket(descriptor), stderr);
    agent.send(new RankEvent.Joined(Release.version()));
    return of(join(environment), host, agent, agent, environment);
  }

  /** Whether the launcher is Muster's mpiexec. */
  public boolean hasAgent() {
    return observer instanceof AgentSocket;
  }

  /** The number of this job, if a rank spawned it. */
  public Optional<String> spawnedJob() {
    return hasAgent()
        ? Optional.ofNullable(environment.get(RankVariables.SPAWNED_JOB))
        : Optional.empty();
  }

  private static LaunchContext of(
      Pmi pmi,
      String host,
      Reporter reporter,
      RankObserver observer,
      Map<String, String> environment) {
    int cpus = number(environment, RankVariables.HOST_CPUS, 0);
    PlacementHints placement =
        new PlacementHints(
            host,
            number(environment, RankVariables.LOCAL_SIZE, 1),
            cpus > 0 ? cpus : ThisHost.launcherCpus(),
            environment.getOrDefault(RankVariables.SHM_SCOPE, ""));
    return new LaunchContext(
        pmi, placement, new SettingOriginReporter(reporter, environment), observer, environment);
  }

  private static Pmi join(Map<String, String> environment) {
    int descriptor = number(environment, RankVariables.PMI_FD, -1);
    if (descriptor >= 0) {
      InheritedSocket socket = new InheritedSocket(descriptor);
      return new PmiClient(
          socket.input(),
          socket.output(),
          number(environment, RankVariables.PMI_RANK, 0),
          number(environment, RankVariables.PMI_SIZE, 1));
    }
    if (environment.containsKey(RankVariables.PMI_PORT)) {
      return PmiClient.connect(
          environment.get(RankVariables.PMI_PORT),
          number(environment, RankVariables.PMI_ID, 0),
          Settings.from(environment).connectTimeout());
    }
    for (String variable : OTHER_SIZES) {
      if (number(environment, variable, 1) > 1) {
        throw new DiagnosedException(
            "WrongLauncher",
            variable
                + " says that this process is one of "
                + environment.get(variable)
                + ", but its launcher gave it no PMI_FD to find the others by.",
            "Start it with Muster's mpiexec.");
      }
    }
    // The shell of "srun --pty" is a step's task too, but what a user runs in it is on its own.
    if (number(environment, SRUN_SIZE, 1) > 1 && !environment.containsKey("SLURM_PTY_PORT")) {
      throw new DiagnosedException(
          "WrongLauncher",
          "srun started this process as one of "
              + environment.get(SRUN_SIZE)
              + ", but gave it no PMI_FD to find the others by.",
          "Give srun --mpi=pmi2, or use mpiexec. To run each alone, unset " + SRUN_SIZE + ".");
    }
    return new SingletonPmi();
  }

  private static int number(Map<String, String> environment, String variable, int otherwise) {
    String value = environment.get(variable);
    try {
      return value == null ? otherwise : Integer.parseInt(value);
    } catch (NumberFormatException e) {
      throw new DiagnosedException(
          "BadSetting", variable + " cannot be \"" + value + "\".", "Leave it to the launcher.");
    }
  }
}
