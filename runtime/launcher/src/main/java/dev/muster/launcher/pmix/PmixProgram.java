package dev.muster.launcher.pmix;

import dev.muster.settings.SpawnRequest;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * One of the programs that a rank spawns through PMIx.
 *
 * @param environment what to set on top of the parent job's. It has the port of the parents.
 */
public record PmixProgram(SpawnRequest.Program program, Map<String, String> environment) {
  /**
   * Open MPI passes on all its parameters. These describe the parent's own job or host, and those
   * that the user gave to mpiexec reach the new ranks anyway.
   */
  private static final Pattern OF_THE_PARENT =
      Pattern.compile(
          "PMIX_.*|OMPI_MCA_(orte_.*|ess|pmix|schizo|.*_backing_directory|.*_if_include"
              + "|btl_(sm|vader)_segment_size|btl_vader_single_copy_mechanism|smsc)");

  /** Unpacks what follows the command of a spawn. */
  static List<PmixProgram> readAll(PmixReader in) {
    in.infos(); // Those of the job are directives for Open MPI's own launcher.
    List<PmixProgram> programs = new ArrayList<>();
    for (int left = in.arrayLength(); left > 0; left--) {
      programs.add(read(in));
    }
    PmixReader.require(!programs.isEmpty());
    return programs;
  }

  private static PmixProgram read(PmixReader in) {
    in.bareString(); // The program, which is also the first argument.
    List<String> command = in.bareStrings(in.bareInt());
    Map<String, String> environment = new LinkedHashMap<>();
    for (String variable : in.bareStrings(in.int32())) {
      int equals = variable.indexOf('=');
      if (equals > 0 && !OF_THE_PARENT.matcher(variable.substring(0, equals)).matches()) {
        environment.put(variable.substring(0, equals), variable.substring(equals + 1));
      }
    }
    String directory = in.bareString();
    int ranks = in.bareInt();
    String hosts = "";
    for (PmixReader.Info info : in.bareInfos(in.bareSize())) {
      switch (info.key()) {
        case "pmix.wdir" -> directory = info.text();
        // A host may be followed by its slots.
        case "pmix.host" -> hosts = info.text().replaceAll("(?<=^|,)([^,:]+):\\d+(?=,|$)", "$1");
        default -> {}
      }
    }
    PmixReader.require(!command.isEmpty());
    return new PmixProgram(new SpawnRequest.Program(ranks, hosts, directory, command), environment);
  }
}
