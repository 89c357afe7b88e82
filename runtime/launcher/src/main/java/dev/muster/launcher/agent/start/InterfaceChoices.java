package dev.muster.launcher.agent.start;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Whether the user has chosen the interfaces of a library in a way that a variable of Muster's
 * would override or contradict. Open MPI refuses to have both a list to include and one to exclude.
 */
public record InterfaceChoices(boolean forNccl, boolean forOpenMpi) {
  private static final String OPEN_MPI_SITE_FILE = "/etc/openmpi-mca-params.conf";

  /** Looks at the variables of a program, and at the files that the libraries would read. */
  public static InterfaceChoices of(String program, Map<String, String> environment) {
    String home = environment.getOrDefault("HOME", "");
    List<String> nccl =
        List.of(environment.getOrDefault("NCCL_CONF_FILE", home + "/.nccl.conf"), "/etc/nccl.conf");
    return new InterfaceChoices(
        anySets(nccl, "NCCL_SOCKET_IFNAME"),
        environment.containsKey("OMPI_MCA_btl_tcp_if_exclude")
            || anySets(openMpiFiles(program, home, environment), "btl_tcp_if_"));
  }

  /** Where Open MPI is installed is not known, so each likely prefix counts. */
  private static List<String> openMpiFiles(
      String program, String home, Map<String, String> environment) {
    List<String> files = new ArrayList<>();
    files.add(home + "/.openmpi/mca-params.conf");
    files.add("/etc/openmpi/openmpi-mca-params.conf");
    files.add(environment.getOrDefault("OPAL_PREFIX", "") + OPEN_MPI_SITE_FILE);
    files.add(new File(program).getParent() + "/.." + OPEN_MPI_SITE_FILE);
    for (String variable : List.of("PATH", "LD_LIBRARY_PATH")) {
      for (String directory : environment.getOrDefault(variable, "").split(":", -1)) {
        files.add(directory + "/.." + OPEN_MPI_SITE_FILE);
      }
    }
    files.addAll(
        List.of(environment.getOrDefault("OMPI_MCA_mca_base_param_files", "").split(",", -1)));
    return files;
  }

  private static boolean anySets(List<String> files, String prefix) {
    for (String file : files) {
      if (new File(file).isFile()) {
        try (InputStream in = new FileInputStream(file)) {
          for (String line : new String(in.readAllBytes(), ISO_8859_1).split("\n", -1)) {
            if (line.strip().startsWith(prefix)) {
              return true;
            }
          }
        } catch (IOException unreadable) {
          // The library cannot read it either.
        }
      }
    }
    return false;
  }
}
