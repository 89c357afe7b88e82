package dev.muster.launcher.plan;

import dev.muster.launcher.hosts.RankPlacement;
import dev.muster.launcher.hosts.RankPlacement.PlacedHost;
import dev.muster.launcher.protocol.App;
import dev.muster.launcher.protocol.BindTo;
import dev.muster.launcher.protocol.Limits;
import dev.muster.settings.SpawnRequest.Program;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Turns a rank's request into a job on the hosts of its pool. */
public final class SpawnPlanner {
  private static final int NAMES_SHOWN = 8;

  private final JobSpec parent;
  private final App parentApp;
  private final List<HostPool.Member> members;
  private final List<PlacedHost> placedHosts;
  private final int[] running;

  /**
   * Takes the job and the rank that spawn, and a function that gives how many ranks run at each
   * host index.
   */
  public SpawnPlanner(JobSpec parent, int rank, IntUnaryOperator runningAt) {
    this.parent = parent;
    this.parentApp = App.of(rank, parent.apps());
    this.members = parent.pool().members();
    this.placedHosts =
        members.stream().map(member -> new PlacedHost(member.host(), new ArrayList<>())).toList();
    this.running = IntStream.range(0, placedHosts.size()).map(runningAt).toArray();
  }

  /**
   * Plans the spawned job. If that is impossible, it throws {@link IllegalArgumentException} with a
   * message for the user.
   */
  public JobSpec plan(String name, List<Program> programs) {
    return plan(name, programs, _ -> Map.of());
  }

  /** Plans a job whose programs have variables of their own, by the program's number. */
  public JobSpec plan(
      String name, List<Program> programs, IntFunction<Map<String, String>> variables) {
    List<Integer> hostCycle = new ArrayList<>();
    List<App> apps = new ArrayList<>();
    for (Program program : programs) {
      apps.add(
          new App(
              apps.size(),
              hostCycle.size(),
              program.command(),
              variables.apply(apps.size()),
              directory(program)));
      for (int hostIndex : place(program)) {
        placedHosts.get(hostIndex).ranks().add(hostCycle.size());
        hostCycle.add(hostIndex);
      }
    }
    Map<String, String> environment = new LinkedHashMap<>(parent.environment());
    environment.putAll(parentApp.environment());
    return new JobSpec(
        name,
        new RankPlacement(hostCycle.size(), placedHosts, hostCycle),
        parent.colocatedHosts(),
        apps,
        environment,
        BindTo.NONE,
        false,
        parent.settings(),
        parent.label(),
        Optional.empty(),
        parent.pool());
  }

  private String directory(Program program) {
    return resolve(
        resolve(parent.pool().baseDirectory(), parentApp.directory()), program.directory());
  }

  private static String resolve(String base, String path) {
    if (path.isEmpty()) {
      return base;
    }
    return path.startsWith("/") || base.isEmpty() ? path : base + "/" + path;
  }

  /**
   * Each rank goes where the most slots are free. The ranks of one host are then made consecutive.
   */
  private List<Integer> place(Program program) {
    Queue<Integer> freest =
        new PriorityQueue<>(
            Comparator.comparingInt(
                    (Integer hostIndex) -> running[hostIndex] - members.get(hostIndex).slots())
                .thenComparing(Comparator.naturalOrder()));
    freest.addAll(allowed(program.hosts()));
    List<Integer> chosen = new ArrayList<>();
    while (chosen.size() < program.ranks()) {
      int hostIndex = freest.remove();
      if (++running[hostIndex] > Limits.RANKS_PER_HOST) {
        throw new IllegalArgumentException(
            name(hostIndex) + " would run more ranks than the limit of " + Limits.RANKS_PER_HOST);
      }
      chosen.add(hostIndex);
      freest.add(hostIndex);
    }
    return chosen.stream().sorted().toList();
  }

  private Set<Integer> allowed(String hosts) {
    List<Integer> all = IntStream.range(0, placedHosts.size()).boxed().toList();
    if (hosts.isEmpty()) {
      return Set.copyOf(all);
    }
    Set<Integer> allowed = new HashSet<>();
    for (String host : hosts.split(",", -1)) {
      List<Integer> named = all.stream().filter(hostIndex -> isCalled(hostIndex, host)).toList();
      if (named.isEmpty()) {
        throw new IllegalArgumentException(
            "the host \"%s\" is not one of those that mpiexec was given: %s"
                .formatted(
                    host,
                    all.stream()
                            .limit(NAMES_SHOWN)
                            .map(this::name)
                            .collect(Collectors.joining(", "))
                        + (all.size() > NAMES_SHOWN ? " and more" : "")));
      }
      allowed.addAll(named);
    }
    return allowed;
  }

  private boolean isCalled(int hostIndex, String host) {
    return name(hostIndex).equalsIgnoreCase(host)
        || placedHosts.get(hostIndex).entry().address().equalsIgnoreCase(host);
  }

  private String name(int hostIndex) {
    return placedHosts.get(hostIndex).entry().name();
  }
}
