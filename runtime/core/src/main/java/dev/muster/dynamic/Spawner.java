package dev.muster.dynamic;

import dev.muster.bootstrap.launch.LaunchContext;
import dev.muster.communicator.Communicator;
import dev.muster.context.RankResources;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.DiagnosedException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.os.ThisHost;
import dev.muster.settings.SpawnRequest;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Both sides of {@code MPI_Comm_spawn}. The parents' root opens a port and asks mpiexec to start a
 * job, which connects to that port in its Init.
 */
public final class Spawner {
  /**
   * One program of a new job.
   *
   * @param words the program, and then its arguments
   */
  public record Command(List<String> words, int ranks, Map<String, String> hints) {
    /** How many of its ranks a spawn starts. The key {@code soft} can make that fewer than all. */
    public int ranksToStart() {
      return new SpawnHints(hints).ranks(ranks);
    }
  }

  private final LaunchContext launch;
  private final RankResources resources;
  private final PortConnector portConnector;

  public Spawner(LaunchContext launch, RankResources resources, PortConnector portConnector) {
    this.launch = launch;
    this.resources = resources;
    this.portConnector = portConnector;
  }

  /** Starts a job, and returns the intercommunicator to it. It is collective. */
  public Communicator spawn(Communicator parents, int root, Supplier<List<Command>> atRoot) {
    List<String> opened = new ArrayList<>();
    try {
      return portConnector.accept(
          parents,
          root,
          () -> {
            List<SpawnRequest.Program> programs = atRoot.get().stream().map(this::program).toList();
            requireSpawnPossible();
            opened.add(portConnector.openPort());
            start(new SpawnRequest(opened.getFirst(), programs).encode());
            return new PortConnector.PortRequest(opened.getFirst(), Map.of());
          });
    } finally {
      opened.forEach(portConnector::closePort);
    }
  }

  /**
   * {@code MPI_UNIVERSE_SIZE}: the user's number, or else the slots of the hosts, or the ranks that
   * run if those are more.
   */
  public int universeSize() {
    String chosen = launch.environment().getOrDefault(SpawnRequest.UNIVERSE_VARIABLE, "").strip();
    if (chosen.matches("[1-9]\\d{0,8}")) {
      return Integer.parseInt(chosen);
    }
    try {
      return launch.hasAgent()
          ? Integer.parseInt(launch.pmi().get(SpawnRequest.UNIVERSE_KEY))
          : launch.pmi().size();
    } catch (DiagnosedException e) {
      throw new CallException(ErrorClass.OTHER, e.diagnosis().text());
    }
  }

  /**
   * Returns the intercommunicator to the ranks that spawned this job, or null if none did. It is
   * collective.
   */
  public @Nullable Communicator joinParents(Communicator world) {
    if (launch.spawnedJob().isEmpty()) {
      return null;
    }
    if (world.size() == 1) {
      launch.pmi().barrier(); // mpiexec learns from a job's first barrier that it has started
    }
    String port = launch.pmi().get(SpawnRequest.PORT_KEY);
    return portConnector.connect(world, 0, () -> new PortConnector.PortRequest(port, Map.of()));
  }

  private SpawnRequest.Program program(Command command) {
    if (command.ranks < 1) {
      throw new CallException(
          ErrorClass.ARG, "maxprocs " + command.ranks + " is out of range: it is 1 or more");
    }
    SpawnHints hints = new SpawnHints(command.hints);
    hints.checkArchitecture();
    String hosts =
        Stream.of(hints.get("host").split(",", -1))
            .map(String::strip)
            .map(this::launcherNameOf)
            .collect(Collectors.joining(","));
    String directory = hints.get("wdir");
    Map<String, String> variables = hints.variables(launch.environment());
    if (Stream.of(List.of(directory), command.words, variables.values())
        .flatMap(Collection::stream)
        .anyMatch(w -> w.contains("\0"))) {
      throw new CallException(ErrorClass.ARG, "command, argv or the info has a NUL character");
    }
    return new SpawnRequest.Program(
        hints.ranks(command.ranks), hosts, directory, command.words, variables);
  }

  private String launcherNameOf(String host) {
    boolean own = host.equalsIgnoreCase("localhost") || host.equalsIgnoreCase(ThisHost.name());
    return own ? launch.placement().host() : host;
  }

  /** Fails before any process is started if there is no mpiexec, or no fabric to a remote job. */
  private void requireSpawnPossible() {
    if (!launch.hasAgent()) {
      throw new CallException(
          ErrorClass.SPAWN,
          "only Muster's mpiexec can spawn; start this program with it, even for one rank: mpiexec -n 1 java ...");
    }
    try {
      resources.remoteBusinessCard();
    } catch (CallException e) {
      throw new CallException(ErrorClass.SPAWN, String.valueOf(e.getMessage()));
    }
  }

  private void start(String request) {
    if (request.length() > SpawnRequest.MAX_CHARS) {
      throw new CallException(
          ErrorClass.SPAWN,
          "the commands are over the limit of " + (SpawnRequest.MAX_CHARS >> 20) + " MiB");
    }
    Optional<String> error =
        BlockingCall.run(
            resources.engine(),
            ErrorClass.SPAWN,
            "cannot spawn",
            () -> launch.pmi().spawn(request));
    if (error.isPresent()) {
      throw new CallException(ErrorClass.SPAWN, error.get());
    }
  }
}
