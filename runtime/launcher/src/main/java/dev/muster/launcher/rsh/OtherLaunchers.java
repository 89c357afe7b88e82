package dev.muster.launcher.rsh;

import static java.util.stream.Collectors.joining;

import dev.muster.launcher.distribution.Distribution;
import dev.muster.launcher.hosts.HostEntry;
import dev.muster.launcher.os.Executable;
import dev.muster.launcher.os.UnlinkedFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Prepares a launcher's environment so that Open MPI's mpirun, Hydra and ssh reach the job's hosts
 * through {@code muster rsh}. The hostfiles that it writes for them last until it is closed.
 */
public final class OtherLaunchers implements AutoCloseable {
  /** {@code muster rsh} as one word, which is all that Hydra takes. */
  static final String PROGRAM = "muster-rsh";

  /**
   * Lists what was added, as NAME=VALUE between spaces, so that Muster's mpiexec can tell it from
   * the user's wishes.
   */
  private static final String ADDED = "MUSTER_RSH_VARIABLES";

  /** Each of Open MPI 4's calls ends once its daemon has detached, so this bounds their memory. */
  private static final String CALLS_AT_ONCE = "16";

  /** Linux refuses a longer variable than 128 KiB. */
  private static final int MAX_NAMES_LENGTH = 100_000;

  private final List<UnlinkedFile> files = new ArrayList<>();
  private final Map<String, String> environment;

  public OtherLaunchers(List<HostEntry> hosts, Map<String, String> given, Distribution distribution)
      throws IOException {
    String directory = distribution.home() + "/lib/muster/rsh";
    // These launchers put the program into a shell's command with no quotes.
    String rsh = directory.matches("[\\w./+-]+") ? directory + "/" + PROGRAM : PROGRAM;
    String slotsFile = file(hosts, host -> host.name() + " slots=" + host.slots());
    String hydraFile = file(hosts, host -> host.name() + ":" + host.slots());
    int leastSlots = hosts.stream().mapToInt(HostEntry::slots).min().orElse(1);

    String all = String.valueOf(Math.max(16, hosts.size()));
    Map<String, String> added = new LinkedHashMap<>();
    // Workers have no hostfile for muster rsh, so no daemon may start another.
    added.put("OMPI_MCA_plm_rsh_agent", rsh);
    added.put("OMPI_MCA_plm_rsh_no_tree_spawn", "1");
    added.put("OMPI_MCA_plm_rsh_num_concurrent", CALLS_AT_ONCE);
    added.put("OMPI_MCA_orte_default_hostfile", slotsFile);
    added.put("OMPI_MCA_orte_keep_fqdn_hostnames", "true");
    added.put("PRTE_MCA_plm_ssh_agent", rsh);
    added.put("PRTE_MCA_plm_ssh_no_tree_spawn", "1");
    // The calls of Open MPI 5 last as long as its daemons, so one that had to wait would never
    // start.
    added.put("PRTE_MCA_plm_ssh_num_concurrent", all);
    added.put("PRTE_MCA_prte_default_hostfile", slotsFile);
    added.put("PRTE_MCA_prte_keep_fqdn_hostnames", "true");
    added.put("HYDRA_LAUNCHER", "rsh");
    added.put("HYDRA_LAUNCHER_EXEC", rsh);
    added.put("HYDRA_HOST_FILE", hydraFile);
    added.put("I_MPI_HYDRA_BOOTSTRAP", "rsh");
    added.put("I_MPI_HYDRA_BOOTSTRAP_EXEC", rsh);
    added.put("I_MPI_HYDRA_BRANCH_COUNT", all);
    added.put("I_MPI_HYDRA_HOST_FILE", hydraFile);
    added.put("I_MPI_PERHOST", String.valueOf(leastSlots)); // Intel's ignores the file's slots.
    added.keySet().removeAll(given.keySet());

    environment = new LinkedHashMap<>(given);
    environment.putAll(added);
    environment.put(
        ADDED, added.entrySet().stream().map(Object::toString).collect(joining(" ", " ", " ")));
    environment.put("PATH", directory + ":" + given.getOrDefault("PATH", Executable.DEFAULT_PATH));
    String names = hosts.stream().map(HostEntry::name).collect(joining(" "));
    if (names.length() <= MAX_NAMES_LENGTH) {
      environment.putIfAbsent("MUSTER_WORKERS", names);
    }
  }

  /** The given environment, with each variable that it lacked. */
  public Map<String, String> environment() {
    return environment;
  }

  /** Returns an environment without the variables that were added for other launchers. */
  public static Map<String, String> removeFrom(Map<String, String> environment) {
    String added = environment.getOrDefault(ADDED, "");
    Map<String, String> rest = new LinkedHashMap<>(environment);
    rest.entrySet().removeIf(variable -> added.contains(" " + variable + " "));
    rest.remove(ADDED);
    return rest;
  }

  private String file(List<HostEntry> hosts, Function<HostEntry, String> line) throws IOException {
    UnlinkedFile file = new UnlinkedFile();
    files.add(file);
    file.write(hosts.stream().map(line).collect(joining("\n", "", "\n")));
    return file.path();
  }

  @Override
  public void close() throws IOException {
    for (UnlinkedFile file : files) {
      file.close();
    }
  }
}
