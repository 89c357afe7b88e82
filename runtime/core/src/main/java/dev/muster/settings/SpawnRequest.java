package dev.muster.settings;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a rank asks mpiexec to start as a new job.
 *
 * @param port where the new job connects to its parents
 */
public record SpawnRequest(String port, List<Program> programs) {
  /** The PMI key under which the new job finds the port. */
  public static final String PORT_KEY = "muster-parent";

  /** The PMI key of how many ranks the hosts have slots for. */
  public static final String UNIVERSE_KEY = "muster-universe";

  /** The PMI key of the first rank of each of a job's programs, with commas between them. */
  public static final String FIRST_RANKS_KEY = "muster-first-ranks";

  /** MPICH's variable for a number that takes the place of that. */
  public static final String UNIVERSE_VARIABLE = "MPIEXEC_UNIVERSE_SIZE";

  /**
   * Muster's addition to PMI-1. The request goes in pieces, of which all but the last say more=1.
   */
  public static final String COMMAND = "muster_spawn";

  /** Answers each piece. The last answer has an error, or else the new ranks are in MPI_Init. */
  public static final String RESULT = "muster_spawn_result";

  public static final int MAX_CHARS = 1 << 20;

  /**
   * One program of the new job.
   *
   * @param hosts names between commas; empty for any
   * @param directory empty for that of the rank that asks
   * @param variables what its ranks get beside the variables of the rank that asks
   */
  public record Program(
      int ranks,
      String hosts,
      String directory,
      List<String> command,
      Map<String, String> variables) {
    public Program(int ranks, String hosts, String directory, List<String> command) {
      this(ranks, hosts, directory, command, Map.of());
    }
  }

  /** Encodes the request as ASCII with no spaces, so that it can be a value in PMI. */
  public String encode() {
    StringJoiner all = new StringJoiner(";").add(URLEncoder.encode(port, UTF_8));
    for (Program program : programs) {
      all.add(
          Stream.concat(
                  Stream.of(ranksAndVariables(program), program.hosts, program.directory),
                  program.command.stream())
              .map(field -> URLEncoder.encode(field, UTF_8))
              .collect(Collectors.joining(",")));
    }
    return all.toString();
  }

  /** The variables follow the number, each after a NUL, which no variable can hold. */
  private static String ranksAndVariables(Program program) {
    StringBuilder field = new StringBuilder().append(program.ranks);
    program.variables.forEach(
        (name, value) -> field.append('\0').append(name).append('=').append(value));
    return field.toString();
  }

  /** Throws {@link IllegalArgumentException} if the text is no request. */
  public static SpawnRequest decode(String text) {
    List<String> parts = List.of(text.split(";", -1));
    if (parts.size() < 2) {
      throw new IllegalArgumentException("the request has no program");
    }
    return new SpawnRequest(
        URLDecoder.decode(parts.getFirst(), UTF_8),
        parts.stream().skip(1).map(SpawnRequest::program).toList());
  }

  private static Program program(String text) {
    List<String> fields =
        Stream.of(text.split(",", -1)).map(field -> URLDecoder.decode(field, UTF_8)).toList();
    List<String> first = List.of(fields.getFirst().split("\0", -1));
    int ranks = Integer.parseInt(first.getFirst());
    Map<String, String> variables = new TreeMap<>();
    for (String variable : first.subList(1, first.size())) {
      String[] parts = variable.split("=", 2);
      if (parts.length < 2 || parts[0].isEmpty()) {
        throw new IllegalArgumentException("a variable has no name, or no value");
      }
      variables.put(parts[0], parts[1]);
    }
    if (fields.size() < 4 || ranks < 1) {
      throw new IllegalArgumentException("a program has no command, or no ranks");
    }
    return new Program(
        ranks, fields.get(1), fields.get(2), fields.subList(3, fields.size()), variables);
  }
}
