package mpi;

import static java.util.stream.Collectors.joining;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.rank.Rank;
import dev.muster.settings.SpawnRequest;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes {@link MPI#INFO_ENV} say what it says in Open MPI's binding. */
final class JavaLaunchInfo {
  private JavaLaunchInfo() {}

  /** Changes the keys that the core has filled in, and returns them. */
  static Map<String, String> amend(Map<String, String> facts) {
    String[] command = System.getProperty("sun.java.command", "").split(" ", 2);
    if (!command[0].isEmpty()) {
      facts.put("command", command[0]);
      facts.compute("argv", (_, _) -> command.length > 1 ? command[1] : null);
    }
    if (MPI.isInitialized() && !MPI.isFinalized()) {
      addPrograms(ThisRank.core(), facts);
    }
    return facts;
  }

  /** Only Muster's mpiexec says which ranks run which program. */
  private static void addPrograms(Rank rank, Map<String, String> facts) {
    String firstRanks;
    try {
      firstRanks =
          rank.launch().hasAgent() ? rank.launch().pmi().get(SpawnRequest.FIRST_RANKS_KEY) : "";
    } catch (DiagnosedException notPublished) {
      firstRanks = "";
    }
    if (firstRanks.isEmpty()) {
      return;
    }
    int[] starts =
        Stream.of((firstRanks + "," + rank.world().size()).split(",", -1))
            .mapToInt(Integer::parseInt)
            .toArray();
    facts.put("ompi_num_apps", Integer.toString(starts.length - 1));
    facts.put("ompi_first_rank", firstRanks.replace(',', ' '));
    facts.put(
        "ompi_np",
        IntStream.range(1, starts.length)
            .mapToObj(i -> Integer.toString(starts[i] - starts[i - 1]))
            .collect(joining(" ")));
  }
}
