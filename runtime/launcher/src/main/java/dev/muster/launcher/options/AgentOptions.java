package dev.muster.launcher.options;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.launcher.hosts.HostEntry;
import dev.muster.settings.Settings.PortRange;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The command line of {@code muster agent}.
 *
 * @param address the one to listen on; empty for all
 * @param port 0 for any
 * @param service whether it is the agent service, in which case the file holds its key
 */
public record AgentOptions(
    Optional<InetAddress> address,
    int port,
    String secretFile,
    boolean service,
    Optional<String> shmScope) {
  public static final String HELP =
      """
      Usage: muster agent -pwdfile FILE [--listen [ADDRESS:]PORT]
             muster agent --secret-file FILE --listen [ADDRESS:]PORT

      Runs this host's ranks for an mpiexec that connects to it, as the user who starts it.

        -pwdfile FILE      Be a service: run every job of an "mpiexec -pwdfile" that has this key.
        --secret-file FILE Run one job of an mpiexec whose MUSTER_SECRET_FILE has this secret.
        --listen ...       Where to listen. For a service the default is port 8680 of all addresses.

      Make a key with: (umask 077; head -c 32 /dev/urandom | base64 >FILE)
      """;

  private static final Set<String> NAMES = Set.of("listen", "pwdfile", "secret-file", "shm-scope");

  public static boolean asksForHelp(List<String> arguments) {
    return arguments.size() == 1 && arguments.getFirst().matches("--?h(elp)?");
  }

  public static AgentOptions parse(List<String> arguments) {
    Map<String, String> values = values(arguments);
    String key = values.get("pwdfile");
    String file = key != null ? key : values.get("secret-file");
    if (file == null) {
      throw usageError("-pwdfile or --secret-file is missing.");
    }
    if (key != null && (values.containsKey("secret-file") || values.containsKey("shm-scope"))) {
      throw usageError("-pwdfile goes only with --listen.");
    }
    if (key == null && !values.containsKey("listen")) {
      throw usageError("--listen is missing.");
    }
    String listen = values.getOrDefault("listen", String.valueOf(HostEntry.DEFAULT_PORT));
    int colon = listen.lastIndexOf(':');
    String port = listen.substring(colon + 1);
    if (!port.matches("\\d{1,5}") || Integer.parseInt(port) > 65_535) {
      throw usageError("The port cannot be \"" + port + "\".");
    }
    Optional<String> scope = Optional.ofNullable(values.get("shm-scope"));
    if (scope.isPresent() && !scope.get().matches("\\d{1,9}")) {
      throw usageError("--shm-scope needs a number, not \"" + scope.get() + "\".");
    }
    return new AgentOptions(
        colon > 0 ? Optional.of(address(listen.substring(0, colon))) : Optional.empty(),
        Integer.parseInt(port),
        file,
        key != null,
        scope);
  }

  public PortRange ports() {
    return new PortRange(port, port);
  }

  /** As for mpiexec, an option may begin with one dash or two. */
  private static Map<String, String> values(List<String> arguments) {
    Map<String, String> values = new HashMap<>();
    for (int i = 0; i < arguments.size(); i += 2) {
      String option = arguments.get(i);
      String name = option.replaceFirst("^--?", "");
      if (name.equals(option) || !NAMES.contains(name)) {
        throw usageError("There is no option " + option + ".");
      }
      if (i + 1 == arguments.size()) {
        throw usageError(option + " needs a value.");
      }
      values.put(name, arguments.get(i + 1));
    }
    return values;
  }

  private static InetAddress address(String text) {
    try {
      return InetAddress.getByName(text);
    } catch (UnknownHostException unknown) {
      throw usageError("The address cannot be \"" + text + "\".");
    }
  }

  private static DiagnosedException usageError(String evidence) {
    return new DiagnosedException("BadUsage", evidence, "See muster agent --help.");
  }
}
