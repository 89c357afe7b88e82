package dev.muster.launcher.agent;

import dev.muster.settings.RankVariables;
import dev.muster.settings.Setting;
import dev.muster.settings.Settings;
import java.io.File;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.nio.file.Files;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The variables that a daemon of Open MPI's own mpirun needs here, and passes on to its ranks. */
final class OpenMpiDaemon {
  private static final String INTERFACES = "OMPI_MCA_btl_tcp_if_include";
  private static final List<String> DIRECTORIES =
      List.of(
          "OMPI_MCA_btl_vader_backing_directory",
          "OMPI_MCA_btl_sm_backing_directory",
          "OMPI_MCA_osc_sm_backing_directory",
          "OMPI_MCA_osc_rdma_backing_directory",
          "OMPI_MCA_orte_tmpdir_base");

  private final Map<String, String> variables = new LinkedHashMap<>();
  private final File directory;

  /**
   * Prepares for one daemon.
   *
   * @param network the job's interfaces, or the host's address; empty if the user has chosen them
   * @param name tells this daemon's files from all others
   */
  OpenMpiDaemon(String network, String name, Map<String, String> environment) {
    directory = new File(Settings.value(environment, Setting.SHM_DIR), name);
    // Open MPI names its files by the machine, so workers that share one would use each other's.
    if (environment.containsKey(RankVariables.SHM_SCOPE) && directory.mkdir()) {
      DIRECTORIES.forEach(variable -> variables.put(variable, directory.getPath()));
    }
    if (!network.isEmpty()
        && !environment.containsKey(INTERFACES)
        && !environment.containsKey("OMPI_MCA_btl_tcp_if_exclude")) {
      interfaces(network).ifPresent(names -> variables.put(INTERFACES, names));
    }
  }

  Map<String, String> variables() {
    return variables;
  }

  /** Returns nothing where there is no choice, since an image's own files may have a list too. */
  private static Optional<String> interfaces(String network) {
    try {
      InetAddress address = InetAddress.ofLiteral(network);
      long others =
          NetworkInterface.networkInterfaces()
              .filter(each -> each.inetAddresses().anyMatch(OpenMpiDaemon::isRoutable))
              .count();
      return others < 2 || address.isLoopbackAddress()
          ? Optional.empty()
          : Optional.ofNullable(NetworkInterface.getByInetAddress(address))
              .map(NetworkInterface::getName);
    } catch (IllegalArgumentException notAnAddress) {
      return Optional.of(network)
          .filter(names -> new File("/sys/class/net", names.split(",", -1)[0]).exists());
    } catch (SocketException noInterfaces) {
      return Optional.empty();
    }
  }

  private static boolean isRoutable(InetAddress address) {
    return !address.isLoopbackAddress() && !address.isLinkLocalAddress();
  }

  void removeFiles() {
    remove(directory);
  }

  private static void remove(File file) {
    File[] inside = Files.isSymbolicLink(file.toPath()) ? null : file.listFiles();
    for (File each : inside == null ? new File[0] : inside) {
      remove(each);
    }
    file.delete();
  }
}
