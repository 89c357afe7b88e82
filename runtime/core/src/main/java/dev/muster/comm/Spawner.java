package dev.muster.comm;

import dev.muster.bootstrap.Launch;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.DiagnosedException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.os.ThisHost;
import dev.muster.settings.SpawnRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Both sides of a spawn: the root has mpiexec start a job, which connects to a port of the root's.
 */
public final class Spawner {
  /**
   * One program of a new job.
   *
   * @param words the program, and then its arguments
   */
  public record Command(List<String> words, int ranks, Map<String, String> hints) {}

  private final Launch launch;
  private final Shared shared;
  private final Meetings meetings;

  Spawner(Launch launch, Shared shared, Meetings meetings) {
    this.launch = launch;
    this.shared = shared;
    this.meetings = meetings;
  }

  /** The intercommunicator of this group and a new job. Collective. */
  public Communicator spawn(Communicator parents, int root, Supplier<List<Command>> atRoot) {
    List<String> opened = new ArrayList<>();
    try {
      return meetings.accept(
          parents,
          root,
          () -> {
            List<SpawnRequest.Program> programs = atRoot.get().stream().map(this::program).toList();
            requireMeans();
            opened.add(meetings.openPort());
            start(new SpawnRequest(opened.getFirst(), programs).encode());
            return new Meetings.Venue(opened.getFirst(), Map.of());
          });
    } finally {
      opened.forEach(meetings::closePort);
    }
  }

  /** How many ranks it is useful to have in all: the slots of the hosts, or the world if larger. */
  public int universeSize() {
    try {
      return launch.hasAgent()
          ? Integer.parseInt(launch.job().get(SpawnRequest.UNIVERSE_KEY))
          : launch.job().size();
    } catch (DiagnosedException e) {
      throw new CallException(ErrorClass.OTHER, e.diagnosis().text());
    }
  }

  /** The intercommunicator of the world and its parents; null if it has none. Collective. */
  @Nullable Communicator joinParents(Communicator world) {
    if (launch.spawnedJob().isEmpty()) {
      return null;
    }
    if (world.size() == 1) {
      launch.job().barrier(); // the first tells mpiexec that the spawn has worked
    }
    String port = launch.job().get(SpawnRequest.PORT_KEY);
    return meetings.connect(world, 0, () -> new Meetings.Venue(port, Map.of()));
  }

  private SpawnRequest.Program program(Command command) {
    if (command.ranks < 1) {
      throw new CallException(
          ErrorClass.ARG, "maxprocs " + command.ranks + " is out of range: it is 1 or more");
    }
    String hosts =
        Stream.of(command.hints.getOrDefault("host", "").split(",", -1))
            .map(String::strip)
            .map(this::asTheLauncherCallsIt)
            .collect(Collectors.joining(","));
    String directory = command.hints.getOrDefault("wdir", "");
    if (Stream.concat(Stream.of(directory), command.words.stream())
        .anyMatch(w -> w.contains("\0"))) {
      throw new CallException(ErrorClass.ARG, "command, argv or wdir has a NUL character");
    }
    return new SpawnRequest.Program(command.ranks, hosts, directory, command.words);
  }

  private String asTheLauncherCallsIt(String host) {
    boolean own = host.equalsIgnoreCase("localhost") || host.equalsIgnoreCase(ThisHost.name());
    return own ? launch.placement().host() : host;
  }

  /** Refuses early what the new ranks would fail of. */
  private void requireMeans() {
    if (!launch.hasAgent()) {
      throw new CallException(
          ErrorClass.SPAWN,
          "only Muster's mpiexec can spawn; start this program with it, even for one rank: mpiexec -n 1 java ...");
    }
    try {
      shared.passport();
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
        Errand.run(
            shared.engine, ErrorClass.SPAWN, "cannot spawn", () -> launch.job().spawn(request));
    if (error.isPresent()) {
      throw new CallException(ErrorClass.SPAWN, error.get());
    }
  }
}
