package dev.muster.info;

import dev.muster.os.ThisHost;
import dev.muster.session.OpenSession;
import dev.muster.session.WorldModel;
import dev.muster.settings.InitialErrhandler;
import dev.muster.settings.RankVariables;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The keys that say how a process was started. */
public final class LaunchInfo {
  private LaunchInfo() {}

  /**
   * {@code MPI_Info_create_env}, whose result does not depend on whether MPI has started.
   *
   * @param words the program and its arguments, or nothing for those of this process
   */
  public static Map<String, String> of(List<String> words) {
    Map<String, String> environment = System.getenv();
    Map<String, String> facts = new LinkedHashMap<>();
    List<String> command = words.isEmpty() ? ownCommand() : words;
    if (!command.isEmpty()) {
      facts.put("command", command.getFirst());
    }
    if (command.size() > 1) {
      facts.put("argv", String.join(" ", command.subList(1, command.size())));
    }
    if (!environment.containsKey(RankVariables.PMI_PORT)) {
      facts.put("maxprocs", environment.getOrDefault(RankVariables.PMI_SIZE, "1"));
    }
    facts.put("host", ThisHost.name());
    facts.put("arch", System.getProperty("os.arch"));
    facts.put("wdir", System.getProperty("user.dir"));
    facts.put(InitialErrhandler.KEY, InitialErrhandler.of(environment).toString());
    return facts;
  }

  /** {@code MPI_INFO_ENV}, which knows more between Init and Finalize. */
  static Map<String, String> of(WorldModel process) {
    Map<String, String> facts = of(List.of());
    if (process.isInitialized() && !process.isFinalized()) {
      facts.put("maxprocs", Integer.toString(process.rank().world().size()));
      facts.put("host", process.rank().processorName());
      facts.put(OpenSession.THREAD_LEVEL_KEY, OpenSession.THREAD_LEVELS.get(process.threadLevel()));
    }
    return facts;
  }

  private static List<String> ownCommand() {
    ProcessHandle.Info process = ProcessHandle.current().info();
    List<String> words = new ArrayList<>();
    process.command().ifPresent(words::add);
    if (!words.isEmpty()) {
      process.arguments().map(List::of).ifPresent(words::addAll);
    }
    return words;
  }
}
