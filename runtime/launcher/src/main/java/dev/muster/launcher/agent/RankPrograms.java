package dev.muster.launcher.agent;

import dev.muster.launcher.os.Executable;
import dev.muster.launcher.protocol.App;
import dev.muster.launcher.protocol.Failure;
import dev.muster.launcher.protocol.Message.Launch;
import dev.muster.launcher.resources.Shares.Share;
import dev.muster.settings.RankVariables;
import dev.muster.settings.Setting;
import dev.muster.settings.Settings;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Makes the command and the environment of each of an agent's ranks. */
final class RankPrograms {
  /** Marks every process of an agent, so that one that has left its rank's group can be found. */
  static final String AGENT_ID_VARIABLE = "MUSTER_AGENT_ID";

  /** The user gave these to this mpiexec, or another launcher did. They would mislead a rank. */
  private static final List<String> NOT_INHERITED =
      List.of(
          Setting.HOSTFILE.variable(),
          Setting.REPORT_FILE.variable(),
          Setting.SECRET_FILE.variable(),
          Setting.TERMINATION_LOG.variable(),
          RankVariables.SPAWNED_JOB,
          "PMI_PORT",
          "PMI_ID");

  private final Distribution muster;
  private final Launch launch;
  private final int spawnedJob;
  private final String mark;
  private final Map<String, String> common;

  /**
   * @param spawnedJob the job's number, or 0 for the first
   * @param mark what tells this agent's processes from all others
   */
  RankPrograms(
      Distribution muster,
      Map<String, String> agentEnvironment,
      Launch launch,
      int spawnedJob,
      String mark) {
    this.spawnedJob = spawnedJob;
    this.mark = mark;
    this.muster = muster;
    this.launch = launch;
    common = new LinkedHashMap<>(agentEnvironment);
    common.putAll(launch.environment());
  }

  boolean areSpawned() {
    return spawnedJob > 0;
  }

  /** The job's variables, before those of a program or a rank. */
  Map<String, String> environment() {
    return common;
  }

  /** The variables that a program's ranks share. */
  Map<String, String> environment(App app) {
    Map<String, String> environment = new LinkedHashMap<>(common);
    environment.putAll(app.environment());
    for (String name : NOT_INHERITED) {
      environment.remove(name);
    }
    if (app.directory().startsWith("/")) {
      environment.put("PWD", app.directory());
    }
    if (!launch.iface().isEmpty() && Settings.value(environment, Setting.IFACE).isEmpty()) {
      environment.put(Setting.IFACE.variable(), launch.iface());
    }
    environment.put(Distribution.HOME_VARIABLE, muster.home());
    environment.put(RankVariables.JAVA_HOME, muster.javaHome());
    environment.put(AGENT_ID_VARIABLE, mark);
    if (areSpawned()) {
      environment.put(RankVariables.SPAWNED_JOB, String.valueOf(spawnedJob));
    }
    environment.put(RankVariables.HOST, launch.host());
    environment.put(RankVariables.PMI_SIZE, String.valueOf(launch.size()));
    environment.put(RankVariables.LOCAL_SIZE, String.valueOf(launch.ranks().size()));
    OpenMpi.setTrap(environment, launch.size());
    return environment;
  }

  /** What keeps a program from the library that the user has asked for. */
  Optional<Failure> obstacle(App app, Verdicts verdicts) {
    return isBareJava(app) ? Optional.empty() : Libmpi.obstacle(muster, environment(app), verdicts);
  }

  /** The file that a program's ranks run, looked for from the working directory. */
  Optional<String> findFile(App app) {
    return isBareJava(app)
        ? Optional.of(muster.java())
        : Executable.find(name(app), environment(app));
  }

  Executable of(String file, int localRank, Share share, int pmiDescriptor, int reportDescriptor) {
    App app = launch.appOf(launch.ranks().get(localRank));
    Map<String, String> environment = environment(app);
    environment.putIfAbsent("OMP_NUM_THREADS", String.valueOf(share.cpus()));
    environment.put(RankVariables.HOST_CPUS, String.valueOf(share.hostCpus()));
    environment.put(RankVariables.PMI_RANK, String.valueOf(launch.ranks().get(localRank)));
    environment.put(RankVariables.LOCAL_RANK, String.valueOf(localRank));
    environment.put(RankVariables.PMI_FD, String.valueOf(pmiDescriptor));
    environment.put(RankVariables.AGENT_FD, String.valueOf(reportDescriptor));
    if (isBareJava(app)) {
      return JavaCommand.bundled(muster, app.command(), environment, share);
    }
    // Or else gfortran buffers standard output that goes to a file, and loses it when killed.
    environment.putIfAbsent("GFORTRAN_UNBUFFERED_PRECONNECTED", "y");
    // Python buffers a pipe too.
    environment.putIfAbsent("PYTHONUNBUFFERED", "1");
    Libmpi.preload(muster, environment);
    Executable program = new Executable(file, app.command(), environment);
    return name(app).endsWith("/bin/java") ? JavaCommand.fitted(program, share) : program;
  }

  private static boolean isBareJava(App app) {
    return name(app).equals("java");
  }

  private static String name(App app) {
    return app.command().getFirst();
  }
}
