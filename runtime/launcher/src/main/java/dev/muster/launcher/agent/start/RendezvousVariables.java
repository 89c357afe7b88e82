package dev.muster.launcher.agent.start;

import dev.muster.launcher.pmix.PmixVariables;
import dev.muster.launcher.protocol.ControlMessage.Launch;
import dev.muster.launcher.protocol.Rendezvous;
import dev.muster.settings.Setting;
import dev.muster.settings.Settings;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/**
 * The variables by which the ranks of PyTorch and its kin find each other, and those that tell
 * Gloo, NCCL and Open MPI the job's interface. None replaces a value of the user's.
 */
final class RendezvousVariables {
  /**
   * Lists, as {@code NAME=VALUE} between spaces, those that Muster has set. An mpiexec that a rank
   * runs can so tell them from the user's.
   */
  static final String OWN = "MUSTER_RANK_VARIABLES";

  private static final String MASTER_ADDR = "MASTER_ADDR";
  private static final String MASTER_PORT = "MASTER_PORT";

  private RendezvousVariables() {}

  /** Removes the variables that were meant for a rank of an outer job, unless that changed them. */
  static void removeInherited(Map<String, String> environment) {
    String inherited = environment.remove(OWN);
    if (inherited != null) {
      for (String variable : inherited.split(" ", -1)) {
        String[] nameAndValue = variable.split("=", 2);
        environment.remove(nameAndValue[0], nameAndValue[nameAndValue.length - 1]);
      }
    }
  }

  /** Adds a rank's variables to its environment. */
  static void add(
      Launch launch, int localRank, InterfaceChoices choices, Map<String, String> environment) {
    if (launch.rendezvous().groups() == 0) {
      return;
    }
    Map<String, String> own = identity(launch, localRank);
    if (launch.size() == launch.rendezvous().groups() && !isStandalone(launch, localRank)) {
      addForTorchrun(own, environment);
    }
    addInterface(launch, choices, own, environment);
    addPorts(own, environment);
    StringJoiner set = new StringJoiner(" ");
    for (Map.Entry<String, String> variable : own.entrySet()) {
      if (environment.putIfAbsent(variable.getKey(), variable.getValue()) == null) {
        set.add(variable.getKey() + "=" + variable.getValue());
      }
    }
    environment.put(OWN, set.toString());
  }

  private static Map<String, String> identity(Launch launch, int localRank) {
    Rendezvous rendezvous = launch.rendezvous();
    Map<String, String> own = new LinkedHashMap<>();
    own.put("RANK", String.valueOf(launch.ranks().get(localRank)));
    own.put("WORLD_SIZE", String.valueOf(launch.size()));
    own.put("LOCAL_RANK", String.valueOf(localRank));
    own.put("LOCAL_WORLD_SIZE", String.valueOf(launch.ranks().size()));
    own.put("GROUP_RANK", String.valueOf(rendezvous.groupRank()));
    own.put("GROUP_WORLD_SIZE", String.valueOf(rendezvous.groups()));
    own.put(MASTER_ADDR, rendezvous.masterAddress());
    if (rendezvous.masterPort() > 0) {
      own.put(MASTER_PORT, String.valueOf(rendezvous.masterPort()));
    }
    return own;
  }

  /** With this option, a torchrun that is told of other nodes would wait for them in vain. */
  private static boolean isStandalone(Launch launch, int localRank) {
    for (String word : launch.appOf(launch.ranks().get(localRank)).command()) {
      if (word.contains("--standalone")) {
        return true;
      }
    }
    return false;
  }

  /** torchrun takes the default of each option from a variable with this prefix. */
  private static void addForTorchrun(Map<String, String> own, Map<String, String> environment) {
    String[][] options = {
      {"NNODES", "GROUP_WORLD_SIZE"},
      {"NODE_RANK", "GROUP_RANK"},
      {MASTER_ADDR, MASTER_ADDR},
      {MASTER_PORT, MASTER_PORT}
    };
    for (String[] option : options) {
      String value = environment.getOrDefault(option[1], own.get(option[1]));
      if (value != null) {
        own.put("PET_" + option[0], value);
      }
    }
  }

  /** Of these libraries, only Open MPI can be kept to the ports that a firewall lets in. */
  private static void addPorts(Map<String, String> own, Map<String, String> environment) {
    if (Settings.value(environment, Setting.PORT_RANGE).isEmpty()) {
      return;
    }
    Settings.PortRange ports = Settings.ports(environment);
    for (String family : List.of("v4", "v6")) {
      String low = "OMPI_MCA_btl_tcp_port_min_" + family;
      if (!environment.containsKey(low)) {
        own.put(low, String.valueOf(ports.low()));
        own.put(
            "OMPI_MCA_btl_tcp_port_range_" + family,
            String.valueOf(ports.high() - ports.low() + 1));
      }
    }
  }

  private static void addInterface(
      Launch launch,
      InterfaceChoices choices,
      Map<String, String> own,
      Map<String, String> environment) {
    String named = Settings.value(environment, Setting.IFACE).replace(" ", "");
    String interfaces = named.isEmpty() ? launch.rendezvous().iface() : named;
    // A job on one machine that has its own master may be a part of a larger one.
    boolean mayLeadElsewhere =
        named.isEmpty()
            && interfaces.equals(Rendezvous.LOOPBACK)
            && environment.containsKey(MASTER_ADDR);
    if (interfaces.isEmpty() || mayLeadElsewhere) {
      return;
    }
    // Gloo needs as many interfaces on each host, so it gets only the one of the master's address.
    own.put("GLOO_SOCKET_IFNAME", interfaces.split(",", -1)[0]);
    if (!choices.forNccl()) {
      // Without the equals sign, NCCL takes each name as a prefix.
      own.put("NCCL_SOCKET_IFNAME", "=" + interfaces);
    }
    if (!choices.forOpenMpi()) {
      // Open MPI cannot add an interface later, when it connects to a job on another machine.
      boolean needsMore =
          named.isEmpty()
              && interfaces.equals(Rendezvous.LOOPBACK)
              && launch.environment().containsKey(PmixVariables.SEVERAL_MACHINES);
      own.put(
          "OMPI_MCA_btl_tcp_if_include",
          needsMore ? RoutedInterfaces.ofThisHost().orElse(interfaces) : interfaces);
    }
  }
}
