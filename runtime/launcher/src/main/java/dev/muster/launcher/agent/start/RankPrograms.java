package dev.muster.launcher.agent.start;

import dev.muster.launcher.agent.diagnosis.StartFailures;
import dev.muster.launcher.distribution.Distribution;
import dev.muster.launcher.distribution.StartupCache;
import dev.muster.launcher.os.Executable;
import dev.muster.launcher.protocol.App;
import dev.muster.launcher.protocol.ControlMessage.Launch;
import dev.muster.launcher.protocol.JobFailure;
import dev.muster.launcher.resources.ResourceDivider.RankResources;
import dev.muster.os.InheritedSocket;
import dev.muster.settings.RankVariables;
import dev.muster.settings.Setting;
import dev.muster.settings.Settings;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Makes the command and the environment of each of an agent's ranks. */
public final class RankPrograms {
  /** Marks every process of an agent, so that one that has left its rank's group can be found. */
  public static final String AGENT_ID_VARIABLE = "MUSTER_AGENT_ID";

  /**
   * Ranks do not get these variables. They were meant for this mpiexec, or come from another
   * launcher, and would mislead a rank.
   */
  private static final List<String> NOT_INHERITED =
      List.of(
          Setting.HOSTFILE.variable(),
          Setting.REPORT_FILE.variable(),
          Setting.SECRET_FILE.variable(),
          Setting.TERMINATION_LOG.variable(),
          RankVariables.SPAWNED_JOB,
          App.SCRIPT_DIRECTORY,
          App.FIRST_GPU,
          "PMI_PORT",
          "PMI_ID");

  private final Distribution distribution;
  private final Launch launch;
  private final int spawnedJob;
  private final String agentId;
  private final Map<String, String> common;

  /** The keys are the numbers of programs. */
  private final Map<Integer, InterfaceChoices> interfaceChoices = new HashMap<>();

  private @Nullable GpuAssignment gpus;

  /**
   * @param spawnedJob the job's number, or 0 for the first
   * @param agentId what tells this agent's processes from all others
   */
  public RankPrograms(
      Distribution distribution,
      Map<String, String> agentEnvironment,
      Launch launch,
      int spawnedJob,
      String agentId) {
    this.spawnedJob = spawnedJob;
    this.agentId = agentId;
    this.distribution = distribution;
    this.launch = launch;
    common = new LinkedHashMap<>(agentEnvironment);
    common.putAll(launch.environment());
    RendezvousVariables.removeInherited(common);
  }

  boolean areSpawned() {
    return spawnedJob > 0;
  }

  /** The job's variables, before those of a program or a rank. */
  public Map<String, String> environment() {
    return common;
  }

  /** The variables that a program's ranks share. */
  public Map<String, String> environment(App app) {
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
    environment.put(Distribution.HOME_VARIABLE, distribution.home());
    environment.put(RankVariables.JAVA_HOME, distribution.javaHome());
    environment.put(AGENT_ID_VARIABLE, agentId);
    if (areSpawned()) {
      environment.put(RankVariables.SPAWNED_JOB, String.valueOf(spawnedJob));
    }
    environment.put(RankVariables.HOST, launch.host());
    environment.put(RankVariables.PMI_SIZE, String.valueOf(launch.size()));
    environment.put(RankVariables.LOCAL_SIZE, String.valueOf(launch.ranks().size()));
    return environment;
  }

  /**
   * Returns a failure if the program cannot run on Muster's library, although the user has asked
   * for that.
   */
  Optional<JobFailure> checkLibmpi(App app, StartFailures startFailures) {
    return isBareJava(app)
        ? Optional.empty()
        : LibmpiPreload.check(distribution, environment(app), startFailures);
  }

  /** See {@link GpuAssignment}. Later calls give the result of the first. */
  GpuAssignment assignGpus() {
    if (gpus == null) {
      gpus = new GpuAssignment(launch, this::environment);
    }
    return gpus;
  }

  /** The file that a program's ranks run, looked for from the working directory. */
  Optional<String> findFile(App app) {
    return isBareJava(app)
        ? Optional.of(distribution.java())
        : Executable.find(name(app), environment(app));
  }

  Executable of(
      String file,
      int localRank,
      RankResources resources,
      int pmiDescriptor,
      int reportDescriptor,
      String loneChildren) {
    App app = launch.appOf(launch.ranks().get(localRank));
    Map<String, String> environment = environment(app);
    environment.putIfAbsent("OMP_NUM_THREADS", String.valueOf(resources.cpus()));
    environment.put(RankVariables.HOST_CPUS, String.valueOf(resources.hostCpus()));
    environment.put(RankVariables.PMI_RANK, String.valueOf(launch.ranks().get(localRank)));
    environment.put(RankVariables.LOCAL_RANK, String.valueOf(localRank));
    environment.put(RankVariables.PMI_FD, String.valueOf(pmiDescriptor));
    environment.put(
        RankVariables.PMI_SOCKET, pmiDescriptor + ":" + InheritedSocket.link(pmiDescriptor));
    environment.put(RankVariables.LONE_CHILDREN, loneChildren);
    environment.put(RankVariables.AGENT_FD, String.valueOf(reportDescriptor));
    InterfaceChoices choices =
        interfaceChoices.computeIfAbsent(app.number(), _ -> InterfaceChoices.of(file, environment));
    RendezvousVariables.add(launch, localRank, choices, environment);
    environment.putAll(assignGpus().variablesOf(localRank));
    if (isBareJava(app)) {
      return JavaCommand.bundled(
          distribution, app.command(), environment, resources, app.directory());
    }
    // Otherwise gfortran buffers standard output that goes to a file, and loses it when killed.
    environment.putIfAbsent("GFORTRAN_UNBUFFERED_PRECONNECTED", "y");
    // Python buffers a pipe too.
    environment.putIfAbsent("PYTHONUNBUFFERED", "1");
    LibmpiPreload.preload(distribution, environment);
    if (Settings.isOn(environment, Setting.LIBMPI)) {
      // libmpi asks for this itself, but a program's own default options would hide that.
      environment.merge(
          "ASAN_OPTIONS", "verify_asan_link_order=0", (users, ours) -> ours + ":" + users);
    }
    Executable program = new Executable(file, app.command(), environment);
    return name(app).endsWith("/bin/java")
        ? JavaCommand.withResourcesAndUtf8(program, resources)
        : program;
  }

  /** The files that a program's ranks start with, by their descriptors. */
  Map<Integer, String> openFiles(App app) {
    return isBareJava(app)
        ? Map.of(StartupCache.LIB_DESCRIPTOR, distribution.home() + "/lib")
        : Map.of();
  }

  private static boolean isBareJava(App app) {
    return name(app).equals("java");
  }

  private static String name(App app) {
    return app.command().getFirst();
  }
}
