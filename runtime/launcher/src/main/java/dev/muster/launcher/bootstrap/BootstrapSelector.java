package dev.muster.launcher.bootstrap;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.launcher.bootstrap.batch.Allocation;
import dev.muster.launcher.bootstrap.batch.BatchScheduler;
import dev.muster.launcher.bootstrap.starter.AgentStarter;
import dev.muster.launcher.bootstrap.starter.StartContext;
import dev.muster.launcher.bootstrap.starter.StarterFactory;
import dev.muster.launcher.bootstrap.starter.StarterProcesses;
import dev.muster.launcher.distribution.Distribution;
import dev.muster.launcher.hosts.HostEntry;
import dev.muster.launcher.hosts.RankPlacement;
import dev.muster.launcher.options.MpiexecOptions.BootstrapOptions;
import dev.muster.launcher.tls.JobSecret;
import dev.muster.launcher.tls.ServiceKey;
import dev.muster.settings.Setting;
import dev.muster.settings.Settings;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Chooses a job's bootstrap, and answers the planner's questions that depend on the choice. */
public final class BootstrapSelector {
  private final BootstrapOptions bootstrapOptions;
  private final Distribution distribution;
  private final Settings settings;
  private final String secretFile;
  private final BootstrapKind kind;
  private final Optional<Allocation> allocation;
  private final StarterFactory starterFactory;
  private final Map<String, Boolean> isThisHost = new HashMap<>();

  /**
   * Makes the choice.
   *
   * @param environment the environment of mpiexec
   */
  public BootstrapSelector(
      BootstrapOptions given,
      Map<String, String> environment,
      Settings settings,
      Distribution distribution) {
    bootstrapOptions =
        new BootstrapOptions(
            given.bootstrap().or(() -> setting(environment, Setting.BOOTSTRAP)),
            given.program().or(() -> setting(environment, Setting.BOOTSTRAP_EXEC)),
            given.programArguments(),
            given.passwordFile(),
            given.verbose());
    this.distribution = distribution;
    this.settings = settings;
    secretFile =
        bootstrapOptions.passwordFile().orElse(Settings.value(environment, Setting.SECRET_FILE));
    kind =
        BootstrapKind.of(
            bootstrapOptions,
            !secretFile.isEmpty(),
            Settings.value(environment, Setting.BOOTSTRAP).equalsIgnoreCase("service"));
    allocation =
        switch (kind) {
          case LOCAL, LISTENING -> Optional.empty();
          case SLURM -> Allocation.ofSlurm(environment);
          case PBS -> Allocation.ofPbs(environment);
          default -> Allocation.ofSlurm(environment).or(() -> Allocation.ofPbs(environment));
        };
    starterFactory = new StarterFactory(bootstrapOptions, environment);
  }

  private static Optional<String> setting(Map<String, String> environment, Setting setting) {
    return Optional.of(Settings.value(environment, setting)).filter(value -> !value.isEmpty());
  }

  /** The hosts that a batch scheduler has given this job, for when the user names none. */
  public Optional<List<HostEntry>> allocation() {
    return allocation.map(Allocation::hosts);
  }

  /** Whether ranks get their agent's environment and directory, and not mpiexec's. */
  public boolean keepsAgentsEnvironment() {
    return kind == BootstrapKind.LISTENING;
  }

  /**
   * Whether a variable of mpiexec applies only to its host, so that ranks keep their agent's value.
   */
  public boolean isHostSpecific(String variable) {
    return HostSpecificVariables.contains(variable, kind, allocation.isPresent());
  }

  /** Returns a key that is the same for all the entries that one agent serves. */
  public String agentOf(HostEntry host) {
    if (kind == BootstrapKind.SERVICE && host.address().contains("@")) {
      throw new DiagnosedException(
          "BadHosts",
          host.address() + " names a user, but the service runs ranks as its own.",
          "Give only the host's name.");
    }
    if (kind.listens()) {
      return host.endpoint();
    }
    if (host.port().isPresent() && kind != BootstrapKind.LOCAL) {
      throw new DiagnosedException(
          "BadHosts",
          host.name() + " has a port=, which only a listening agent has.",
          "Give that agent's key with -pwdfile, or its secret in "
              + Setting.SECRET_FILE.variable()
              + ".");
    }
    return isLocal(host) ? "" : schedulerName(host).orElse(host.endpoint());
  }

  /** The indices of the hosts whose agents share the CPUs and memory of this machine. */
  public Set<Integer> colocatedHosts(RankPlacement placement) {
    Set<Integer> colocated = new HashSet<>();
    for (int hostIndex = 0; hostIndex < placement.hosts().size() && kind.listens(); hostIndex++) {
      if (HostAddresses.isLoopback(placement.hosts().get(hostIndex).entry().address())) {
        colocated.add(hostIndex);
      }
    }
    return colocated;
  }

  /** Whether the only agent is a thread of mpiexec, and so already has its working directory. */
  public boolean isInProcess(RankPlacement placement) {
    HostEntry first = placement.hosts().getFirst().entry();
    if (kind.listens() || placement.hosts().size() > 1 || !isLocal(first)) {
      return false;
    }
    // salloc's shell may be on a node of its job, and yet outside the job's share of it.
    return scheduled(placement).isEmpty() || allocation.flatMap(Allocation::thisHost).isPresent();
  }

  /** What the user should know before the job starts. */
  public List<String> warnings() {
    return kind == BootstrapKind.SERVICE && bootstrapOptions.passwordFile().isPresent()
        ? ServiceKey.checkPermissions(secretFile).map(open -> "warning: " + open.text()).stream()
            .toList()
        : List.of();
  }

  /**
   * Makes the bootstrap.
   *
   * @param login the environment of an agent that is a thread of mpiexec
   */
  public Bootstrap open(RankPlacement placement, Map<String, String> login) {
    return new ExtensibleBootstrap(placement, hosts -> openFor(hosts, login));
  }

  private Bootstrap openFor(RankPlacement placement, Map<String, String> login) {
    if (kind == BootstrapKind.SERVICE) {
      return new ServiceBootstrap(
          ServiceKey.read(secretFile), secretFile, settings.connectTimeout());
    }
    if (kind == BootstrapKind.LISTENING) {
      return new ListeningBootstrap(JobSecret.read(secretFile), settings.connectTimeout());
    }
    Bootstrap local = new LocalBootstrap(distribution, login);
    if (isInProcess(placement)) {
      return local;
    }
    JobSecret secret = JobSecret.random();
    StartContext context =
        new StartContext(
            distribution,
            settings,
            secret,
            new StarterProcesses(secret, bootstrapOptions.verbose()));
    Optional<Map<HostEntry, String>> nodes = scheduled(placement);
    if (nodes.isPresent()) {
      return new StartingBootstrap(
          context, starterFactory.ofScheduler(context, allocation.orElseThrow(), nodes.get()));
    }
    if (kind == BootstrapKind.SLURM || kind == BootstrapKind.PBS) {
      throw notScheduled(placement);
    }
    AgentStarter shell =
        kind == BootstrapKind.RSH ? starterFactory.ofRsh(context) : starterFactory.ofSsh(context);
    return new LocalOrRemoteBootstrap(this::isLocal, local, new StartingBootstrap(context, shell));
  }

  /** Returns each host's node, if the batch scheduler should start the agents and is able to. */
  private Optional<Map<HostEntry, String>> scheduled(RankPlacement placement) {
    Optional<BatchScheduler> scheduler = allocation.map(Allocation::scheduler);
    if (scheduler.isEmpty()
        || (kind == BootstrapKind.AUTOMATIC
            ? !starterFactory.has(scheduler.get())
            : !kind.uses(scheduler.get()))) {
      return Optional.empty();
    }
    Map<HostEntry, String> nodes = new LinkedHashMap<>();
    for (RankPlacement.PlacedHost placed : placement.hosts()) {
      schedulerName(placed.entry()).ifPresent(node -> nodes.put(placed.entry(), node));
    }
    return nodes.size() == placement.hosts().size() ? Optional.of(nodes) : Optional.empty();
  }

  private DiagnosedException notScheduled(RankPlacement placement) {
    String name = kind == BootstrapKind.SLURM ? "Slurm" : "PBS";
    if (allocation.isEmpty()) {
      return new DiagnosedException(
          "BadUsage",
          "The bootstrap is " + name + "'s, but this is no " + name + " job.",
          "Run mpiexec within one, or give -bootstrap ssh.");
    }
    HostEntry unallocated =
        placement.hosts().stream()
            .map(RankPlacement.PlacedHost::entry)
            .filter(host -> schedulerName(host).isEmpty())
            .findFirst()
            .orElseThrow();
    return new DiagnosedException(
        "BadHosts",
        unallocated.address() + " is not a node of this " + name + " job.",
        "Name no hosts, and all of the job's are used; or give -bootstrap ssh.");
  }

  private Optional<String> schedulerName(HostEntry host) {
    return allocation.flatMap(
        nodes ->
            nodes.schedulerName(host).or(() -> nodes.thisHost().filter(_ -> hasOurAddress(host))));
  }

  private boolean isLocal(HostEntry host) {
    if (kind == BootstrapKind.LOCAL) {
      return true;
    }
    Optional<String> thisNode = allocation.flatMap(Allocation::thisHost);
    return thisNode.isPresent() ? schedulerName(host).equals(thisNode) : hasOurAddress(host);
  }

  private synchronized boolean hasOurAddress(HostEntry host) {
    return isThisHost.computeIfAbsent(host.address(), HostAddresses::isThisHost);
  }
}
