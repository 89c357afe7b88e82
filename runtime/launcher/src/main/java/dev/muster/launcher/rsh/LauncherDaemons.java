package dev.muster.launcher.rsh;

import dev.muster.launcher.hosts.HostEntry;
import dev.muster.launcher.protocol.ControlMessage.RunCommand;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Recognises the daemons that other launchers start, and helps them to find the job's network. */
final class LauncherDaemons {
  /** Hydra's proxy calls back by the launcher's host name, which nothing resolves in a worker. */
  private static final Pattern HYDRA =
      Pattern.compile(
          "(hydra_(?:pmi|bstrap)_proxy\"? +--(?:control-port|upstream-host) +)([\\w.-]+)");

  private static final Pattern OPEN_MPI = Pattern.compile("(?s).*\\b[op]rted .*ess_base_vpid .*");

  private LauncherDaemons() {}

  /**
   * Returns the request that runs a command on a host.
   *
   * @param thisHost the name of this host
   * @param ownAddress gives the IPv4 address from which this host reaches the other
   */
  static RunCommand request(
      HostEntry host,
      String command,
      Map<String, String> environment,
      String thisHost,
      Supplier<Optional<String>> ownAddress) {
    Matcher hydra = HYDRA.matcher(command);
    String sent = command;
    if (hydra.find() && (hydra.group(2) + ".").startsWith(thisHost + ".")) {
      String address = ownAddress.get().orElse(hydra.group(2));
      sent = command.substring(0, hydra.start(2)) + address + command.substring(hydra.end(2));
    }
    boolean openMpi = OPEN_MPI.matcher(command).matches();
    // Open MPI refuses to have both a list of interfaces to use and a list to leave out.
    boolean userChose =
        command.contains("btl_tcp_if_")
            || environment.containsKey("OMPI_MCA_btl_tcp_if_include")
            || environment.containsKey("OMPI_MCA_btl_tcp_if_exclude");
    String network = host.iface().isEmpty() ? host.address() : host.iface();
    return new RunCommand(host.name(), sent, openMpi, openMpi && !userChose ? network : "");
  }
}
