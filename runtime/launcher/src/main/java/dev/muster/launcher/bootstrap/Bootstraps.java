package dev.muster.launcher.bootstrap;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.launcher.agent.Distribution;
import dev.muster.launcher.hosts.Host;
import dev.muster.launcher.hosts.Placement;
import dev.muster.launcher.options.Options.Launching;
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

/** Chooses how a job's agents are got, and says what follows from that for its plan. */
public final class Bootstraps {
  private final Launching launching;
  private final Distribution muster;
  private final Settings settings;
  private final String secretFile;
  private final Method method;
  private final Optional<Allocation> allocation;
  private final Starters starters;
  private final Map<String, Boolean> isThisHost = new HashMap<>();

  /**
   * Makes the choice.
   *
   * @param environment mpiexec's own
   * @param settings the job's
   */
  public Bootstraps(
      Launching given, Map<String, String> environment, Settings settings, Distribution muster) {
    launching =
        new Launching(
            given.bootstrap().or(() -> setting(environment, Setting.BOOTSTRAP)),
            given.program().or(() -> setting(environment, Setting.BOOTSTRAP_EXEC)),
            given.programArguments(),
            given.passwordFile(),
            given.verbose());
    this.muster = muster;
    this.settings = settings;
    secretFile = launching.passwordFile().orElse(Settings.value(environment, Setting.SECRET_FILE));
    method =
        Method.of(
            launching,
            !secretFile.isEmpty(),
            Settings.value(environment, Setting.BOOTSTRAP).equalsIgnoreCase("service"));
    allocation =
        switch (method) {
          case LOCAL, LISTENING -> Optional.empty();
          case SLURM -> Allocation.ofSlurm(environment);
          case PBS -> Allocation.ofPbs(environment);
          default -> Allocation.ofSlurm(environment).or(() -> Allocation.ofPbs(environment));
        };
    starters = new Starters(launching, environment);
  }

  private static Optional<String> setting(Map<String, String> environment, Setting setting) {
    return Optional.of(Settings.value(environment, setting)).filter(value -> !value.isEmpty());
  }

  /** The hosts that a batch scheduler has given this job, for when the user names none. */
  public Optional<List<Host>> allocation() {
    return allocation.map(Allocation::hosts);
  }

  /** Whether ranks live in their agents' environment and directory, and not in mpiexec's. */
  public boolean keepsAgentsEnvironment() {
    return method == Method.LISTENING;
  }

  /** Whether one of mpiexec's variables is true only here, so that ranks keep their agent's. */
  public boolean isOfThisHost(String variable) {
    return HostVariables.isLocal(variable, method, allocation.isPresent());
  }

  /** Gives equal results for the entries that one agent serves. */
  public String agentOf(Host host) {
    if (method == Method.SERVICE && host.address().contains("@")) {
      throw new DiagnosedException(
          "BadHosts",
          host.address() + " names a user, but the service runs ranks as its own.",
          "Give only the host's name.");
    }
    if (method.listens()) {
      return host.endpoint();
    }
    if (host.port().isPresent() && method != Method.LOCAL) {
      throw new DiagnosedException(
          "BadHosts",
          host.name() + " has a port=, which only a listening agent has.",
          "Give that agent's key with -pwdfile, or its secret in "
              + Setting.SECRET_FILE.variable()
              + ".");
    }
    return isLocal(host) ? "" : node(host).orElse(host.endpoint());
  }

  /** The sites whose agents share the CPUs and memory of this machine. */
  public Set<Integer> neighbours(Placement placement) {
    Set<Integer> neighbours = new HashSet<>();
    for (int site = 0; site < placement.sites().size() && method.listens(); site++) {
      if (Addresses.isLoopback(placement.sites().get(site).host().address())) {
        neighbours.add(site);
      }
    }
    return neighbours;
  }

  /** Whether the only agent is a thread of mpiexec, which needs no telling where it is. */
  public boolean isInProcess(Placement placement) {
    Host first = placement.sites().getFirst().host();
    if (method.listens() || placement.sites().size() > 1 || !isLocal(first)) {
      return false;
    }
    // salloc's shell may be on a node of its job, and yet outside the job's share of it.
    return scheduled(placement).isEmpty() || allocation.flatMap(Allocation::thisNode).isPresent();
  }

  /** What the user should know before the job starts. */
  public List<String> warnings() {
    return method == Method.SERVICE && launching.passwordFile().isPresent()
        ? ServiceKey.exposure(secretFile).map(open -> "warning: " + open.text()).stream().toList()
        : List.of();
  }

  /**
   * Makes the bootstrap.
   *
   * @param login the environment of an agent that is a thread of mpiexec
   */
  public Bootstrap open(Placement placement, Map<String, String> login) {
    return new WithLatecomers(placement, hosts -> openFor(hosts, login));
  }

  private Bootstrap openFor(Placement placement, Map<String, String> login) {
    if (method == Method.SERVICE) {
      return new ServiceBootstrap(
          ServiceKey.read(secretFile), secretFile, settings.connectTimeout());
    }
    if (method == Method.LISTENING) {
      return new ListeningBootstrap(JobSecret.read(secretFile), settings.connectTimeout());
    }
    Bootstrap local = new LocalBootstrap(muster, login);
    if (isInProcess(placement)) {
      return local;
    }
    JobSecret secret = JobSecret.random();
    Startup startup =
        new Startup(muster, settings, secret, new Children(secret, launching.verbose()));
    Optional<Map<Host, String>> nodes = scheduled(placement);
    if (nodes.isPresent()) {
      return new StartingBootstrap(
          startup, starters.ofScheduler(startup, allocation.orElseThrow(), nodes.get()));
    }
    if (method == Method.SLURM || method == Method.PBS) {
      throw notScheduled(placement);
    }
    Starter shell = method == Method.RSH ? starters.ofRsh(startup) : starters.ofSsh(startup);
    return new LocalOrRemote(this::isLocal, local, new StartingBootstrap(startup, shell));
  }

  /** Each host's node, if it is the scheduler that is to start the agents, and it can. */
  private Optional<Map<Host, String>> scheduled(Placement placement) {
    Optional<BatchScheduler> scheduler = allocation.map(Allocation::scheduler);
    if (scheduler.isEmpty()
        || (method == Method.AUTOMATIC
            ? !starters.has(scheduler.get())
            : !method.uses(scheduler.get()))) {
      return Optional.empty();
    }
    Map<Host, String> nodes = new LinkedHashMap<>();
    for (Placement.Site site : placement.sites()) {
      node(site.host()).ifPresent(node -> nodes.put(site.host(), node));
    }
    return nodes.size() == placement.sites().size() ? Optional.of(nodes) : Optional.empty();
  }

  private DiagnosedException notScheduled(Placement placement) {
    String name = method == Method.SLURM ? "Slurm" : "PBS";
    if (allocation.isEmpty()) {
      return new DiagnosedException(
          "BadUsage",
          "The bootstrap is " + name + "'s, but this is no " + name + " job.",
          "Run mpiexec within one, or give -bootstrap ssh.");
    }
    Host stranger =
        placement.sites().stream()
            .map(Placement.Site::host)
            .filter(host -> node(host).isEmpty())
            .findFirst()
            .orElseThrow();
    return new DiagnosedException(
        "BadHosts",
        stranger.address() + " is not a node of this " + name + " job.",
        "Name no hosts, and all of the job's are used; or give -bootstrap ssh.");
  }

  private Optional<String> node(Host host) {
    return allocation.flatMap(
        nodes -> nodes.node(host).or(() -> nodes.thisNode().filter(_ -> hasOurAddress(host))));
  }

  private boolean isLocal(Host host) {
    if (method == Method.LOCAL) {
      return true;
    }
    Optional<String> thisNode = allocation.flatMap(Allocation::thisNode);
    return thisNode.isPresent() ? node(host).equals(thisNode) : hasOurAddress(host);
  }

  private synchronized boolean hasOurAddress(Host host) {
    return isThisHost.computeIfAbsent(host.address(), Addresses::isThisHost);
  }
}
