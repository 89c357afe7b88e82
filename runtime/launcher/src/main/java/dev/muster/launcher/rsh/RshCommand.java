package dev.muster.launcher.rsh;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.launcher.bootstrap.Bootstrap;
import dev.muster.launcher.bootstrap.BootstrapSelector;
import dev.muster.launcher.bootstrap.HostAddresses;
import dev.muster.launcher.distribution.Distribution;
import dev.muster.launcher.hosts.HostEntry;
import dev.muster.launcher.hosts.Hostfile;
import dev.muster.launcher.hosts.RankPlacement;
import dev.muster.launcher.options.MpiexecOptions.BootstrapOptions;
import dev.muster.launcher.os.Descriptor;
import dev.muster.launcher.os.Executable;
import dev.muster.launcher.output.Messages;
import dev.muster.launcher.protocol.ControlMessage.RunCommand;
import dev.muster.os.OsException;
import dev.muster.os.ThisHost;
import dev.muster.settings.Setting;
import dev.muster.settings.Settings;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One call of {@code muster rsh}: it finds the host, and connects a {@link RshSession} to it. */
public final class RshCommand {
  public static final String NAME = "muster rsh";

  /** The exit code with which ssh tells its own failures from the command's. */
  static final int FAILED = 255;

  private static final int POLL_MILLIS = 50;

  private final List<String> arguments;
  private final Map<String, String> environment;
  private final boolean asSsh;
  private final Distribution distribution = Distribution.running();

  /**
   * Makes a call.
   *
   * @param asSsh whether it was called as ssh, so that the real one serves hosts outside the job
   */
  public RshCommand(List<String> arguments, Map<String, String> environment, boolean asSsh) {
    this.arguments = arguments;
    this.environment = environment;
    this.asSsh = asSsh;
  }

  /**
   * Runs the command, and returns the exit code. It takes over this process's streams and signals.
   */
  public int run() throws InterruptedException {
    if (arguments.size() == 1 && arguments.getFirst().matches("--?h(elp)?")) {
      System.out.print(RshOptions.HELP);
      return 0;
    }
    try {
      return run(RshOptions.parse(arguments));
    } catch (DiagnosedException failed) {
      Messages.print(NAME, failed.diagnosis().text());
    } catch (OsException failed) {
      Messages.print(NAME, "Cannot start a process: " + failed.getMessage() + ".");
    }
    return FAILED;
  }

  private int run(RshOptions options) throws InterruptedException {
    String hostfile = options.hostfile().orElse(Settings.value(environment, Setting.HOSTFILE));
    HostEntry host;
    try {
      Optional<HostEntry> remote = destination(options, hostfile);
      if (remote.isEmpty()) {
        throw localShell(options).exec();
      }
      host = remote.get();
    } catch (DiagnosedException notForUs) {
      Optional<String> ssh = asSsh ? realSsh() : Optional.empty();
      if (ssh.isEmpty()) {
        throw notForUs;
      }
      throw new Executable(ssh.get(), with(List.of("ssh"), arguments), environment).exec();
    }
    if (options.background()) {
      return startInBackground(options);
    }
    Settings settings = Settings.from(environment);
    RunCommand request =
        LauncherDaemons.request(
            host,
            options.command(),
            environment,
            ThisHost.name(),
            () -> HostAddresses.ownIpv4Towards(host.address()));
    RshSession session =
        new RshSession(request, settings, options.readsInput() && !isInLoopOver(hostfile));
    bootstrap(options, host, settings).connect(host, session);
    return session.run();
  }

  /** Returns the host to reach. It is empty for a job's launcher itself, which has no agent. */
  private Optional<HostEntry> destination(RshOptions options, String hostfile)
      throws InterruptedException {
    if (options.problem().isPresent()) {
      throw RshOptions.usageError(options.problem().get());
    }
    boolean hasSecret = !Settings.value(environment, Setting.SECRET_FILE).isEmpty();
    if (!hasSecret && options.keyFile().isEmpty()) {
      throw new DiagnosedException(
          "BadUsage",
          "This is not the launcher of an MPIJob, and no key was given.",
          "To reach a host's agent service, give -pwdfile FILE or set MUSTER_SECRET_FILE.");
    }
    HostEntry named = Destination.parse(options.host());
    if (hostfile.isEmpty()) {
      return Optional.of(named);
    }
    boolean inJob = options.keyFile().isEmpty() && options.hostfile().isEmpty();
    boolean isHere =
        named.name().equals("localhost") || (named.name() + ".").startsWith(ThisHost.name() + ".");
    File file = new File(hostfile);
    // A launcher that Muster could not wrap starts before the operator has filled its hostfile.
    while (inJob && file.isFile() && file.length() == 0) {
      if (isHere) {
        return Optional.empty();
      }
      Thread.sleep(POLL_MILLIS);
    }
    List<HostEntry> hosts = Hostfile.read(hostfile);
    Optional<HostEntry> found = Destination.find(named, hosts);
    if (found.isEmpty() && inJob && !isHere) {
      throw Destination.unknown(options.host(), hosts);
    }
    return inJob ? found : found.or(() -> Optional.of(named));
  }

  private Bootstrap bootstrap(RshOptions options, HostEntry host, Settings settings) {
    BootstrapOptions byKey =
        new BootstrapOptions(
            Optional.of("rsh"), Optional.empty(), List.of(), options.keyFile(), false);
    BootstrapSelector selector = new BootstrapSelector(byKey, environment, settings, distribution);
    selector.warnings().forEach(warning -> Messages.print(NAME, warning));
    RankPlacement placement =
        RankPlacement.of(
            List.of(new RankPlacement.ProgramHosts(List.of(host), 1)), HostEntry::endpoint);
    return selector.open(placement, Map.of());
  }

  private Executable localShell(RshOptions options) {
    Executable shell = Executable.shell(options.command(), environment);
    String wrapper = "\"$@\" </dev/null" + (options.background() ? " &" : "");
    return options.readsInput()
        ? shell
        : new Executable(
            shell.file(), with(List.of("sh", "-c", wrapper, "sh"), shell.arguments()), environment);
  }

  private int startInBackground(RshOptions options) {
    List<String> words = new ArrayList<>(List.of("muster", "rsh", "-n"));
    options.keyFile().ifPresent(file -> words.addAll(List.of("-pwdfile", file)));
    options.hostfile().ifPresent(file -> words.addAll(List.of("-hostfile", file)));
    words.addAll(List.of("--", options.host(), options.command()));
    Descriptor.closeAllOnExec();
    new Executable(distribution.home() + "/bin/muster", words, environment)
        .spawn(Descriptor.devNull(), Descriptor.standard(1), Descriptor.standard(2));
    return 0;
  }

  /**
   * Whether stdin is the hostfile, and has been read from. The caller is then a loop over its
   * lines, which would end early if the rest went to the command.
   */
  private static boolean isInLoopOver(String hostfile) {
    try {
      return !hostfile.isEmpty()
          && Files.isSameFile(Path.of("/proc/self/fd/0"), Path.of(hostfile))
          && new FileInputStream(FileDescriptor.in).getChannel().position() > 0;
    } catch (IOException notAFile) {
      return false;
    }
  }

  private Optional<String> realSsh() {
    for (String directory : environment.getOrDefault("PATH", "").split(":", -1)) {
      File ssh = new File(directory, "ssh");
      if (ssh.canExecute() && !new File(directory, OtherLaunchers.PROGRAM).exists()) {
        return Optional.of(ssh.getPath());
      }
    }
    return Optional.empty();
  }

  private static List<String> with(List<String> first, List<String> rest) {
    List<String> words = new ArrayList<>(first);
    words.addAll(rest);
    return words;
  }
}
