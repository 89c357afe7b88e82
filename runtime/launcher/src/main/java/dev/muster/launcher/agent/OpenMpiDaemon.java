package dev.muster.launcher.agent;

import dev.muster.launcher.agent.start.InterfaceChoices;
import dev.muster.launcher.os.Executable;
import dev.muster.launcher.protocol.ControlMessage.RunCommand;
import dev.muster.settings.RankVariables;
import dev.muster.settings.Setting;
import dev.muster.settings.Settings;
import java.io.File;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The variables that a daemon of Open MPI's own mpirun needs here, and passes on to its ranks. */
final class OpenMpiDaemon {
  private static final List<String> DIRECTORIES =
      List.of(
          "OMPI_MCA_btl_vader_backing_directory",
          "OMPI_MCA_btl_sm_backing_directory",
          "OMPI_MCA_osc_sm_backing_directory",
          "OMPI_MCA_osc_rdma_backing_directory",
          "OMPI_MCA_orte_tmpdir_base");

  /** Runs a command under the host name in its first argument. That takes no privileges. */
  private static final String RENAME =
      """
      own='unshare --uts'
      $own true 2>/dev/null || own="$own --user --map-current-user --keep-caps"
      $own hostname "$0" && exec $own sh -c 'hostname "$0" && exec "$@"' "$0" "$@"
      echo "muster rsh: Open MPI 5's own mpirun needs a host name for each worker, and this machine" \\
        "allows no namespace for one. Under muster run, call mpirun without its directory." >&2
      exit 255
      """;

  private final Map<String, String> variables = new LinkedHashMap<>();
  private final File directory;
  private final String host;
  private final boolean needsHostName;

  /**
   * Prepares for one daemon.
   *
   * @param name tells this daemon's files from all others
   */
  OpenMpiDaemon(RunCommand request, String name, Map<String, String> environment) {
    host = request.host();
    directory = new File(Settings.value(environment, Setting.SHM_DIR), name);
    boolean sharesMachine = environment.containsKey(RankVariables.SHM_SCOPE);
    needsHostName = sharesMachine && request.command().contains("prted ");
    // Open MPI names its files by the machine, so workers that share one would use each other's.
    if (sharesMachine && directory.mkdir()) {
      DIRECTORIES.forEach(variable -> variables.put(variable, directory.getPath()));
    }
    if (!request.network().isEmpty() && !InterfaceChoices.of("", environment).forOpenMpi()) {
      // Open MPI 5 finds no route to its machine's other addresses. Open MPI 4 would not use lo.
      (needsHostName ? Optional.of("lo") : interfaces(request.network()))
          .ifPresent(names -> variables.put("OMPI_MCA_btl_tcp_if_include", names));
    }
  }

  Map<String, String> variables() {
    return variables;
  }

  /**
   * Returns what starts the daemon. Those of Open MPI 5 mix up their ranks if they have one host
   * name, and the job then hangs, so workers that share a machine give them their own.
   */
  Executable start(Executable shell) {
    if (!needsHostName) {
      return shell;
    }
    List<String> words = new ArrayList<>(List.of("sh", "-c", RENAME, host));
    words.addAll(shell.arguments());
    return new Executable("/bin/sh", words, shell.environment());
  }

  /** Returns the job's interfaces, or nothing on a host that has no others. */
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
