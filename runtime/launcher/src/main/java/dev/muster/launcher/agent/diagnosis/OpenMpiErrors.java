package dev.muster.launcher.agent.diagnosis;

import dev.muster.diagnosis.Diagnosis;
import dev.muster.launcher.protocol.JobFailure;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the causes of failures from what a program built against Open MPI has printed. */
public record OpenMpiErrors(int rank, String host) {
  /** Muster's libmpi prints this, in jvm.c, if it finds Open MPI's in the same process. */
  private static final String ON_MUSTERS_LIBRARY = "muster: this program is built against Open MPI";

  private static final String NO_SERVER = "No PMIx server was reachable";

  /** Finds an error after which a rank would run alone, or which a script around it might hide. */
  public Optional<JobFailure> beforeInit(String stderr) {
    StartFailures failures = new StartFailures(rank, host);
    if (stderr.contains(ON_MUSTERS_LIBRARY)) {
      return Optional.of(
          failures.notStarted(
              1,
              "OpenMpiProgram",
              "its program was built against Open MPI, so it cannot run on Muster's library.",
              "Remove -muster-libmpi or the MPIJob's \"library: Muster\", and it runs on its own"
                  + " Open MPI. Or rebuild it with Muster's mpicc."));
    }
    if (stderr.contains(NO_SERVER)) {
      return Optional.of(
          failures.notStarted(
              1,
              "StartFailed",
              "its Open MPI cannot reach the agent's PMIx server on 127.0.0.1.",
              "Keep the PMIX_ variables in its environment, and let it use the loopback interface."));
    }
    return Optional.empty();
  }

  /** Finds a connection that has failed. Open MPI 4 only warns of one, and then waits for ever. */
  public Optional<JobFailure> unreachablePeer(String stderr) {
    if (!stderr.contains("connect")) {
      return Optional.empty();
    }
    return find(
            "Message: +connect\\(\\) to (\\S+):(\\d+) failed\\s+Error: +(.+?) \\(\\d+\\)", stderr)
        .or(() -> find("Unable to connect to the peer (\\S+) on port (\\d+): (.+)", stderr))
        .map(
            failed ->
                JobFailure.ofRank(
                    rank,
                    host,
                    1,
                    new Diagnosis(
                        JobFailure.MPI_ERROR,
                        "cannot connect to the rank at %s, port %s%s."
                            .formatted(
                                failed.group(1), failed.group(2), connectError(failed.group(3))),
                        "Let the hosts reach each other's TCP ports, or give -iface an interface on"
                            + " which they do.")));
  }

  /** Open MPI 4 gives the first result of its non-blocking connect, which says nothing. */
  private static String connectError(String printed) {
    return printed.equals("Operation now in progress") ? "" : ": " + printed;
  }

  /** Finds the error for which Open MPI has ended a rank. The evidence follows the rank's name. */
  static Optional<Diagnosis> fatalError(String stderr) {
    return find("\\*\\*\\* An error occurred in (MPI_\\w+)", stderr)
        .map(
            call -> "failed in " + call.group(1) + cause(stderr).map(": "::concat).orElse("") + ".")
        .or(
            () ->
                find("\\*\\*\\* An error occurred in (.+)", stderr)
                    .map(error -> "was aborted by Open MPI, for an error: " + error.group(1) + "."))
        .map(evidence -> new Diagnosis(JobFailure.MPI_ERROR, evidence, ""));
  }

  private static Optional<String> cause(String stderr) {
    return find("Framework: +(\\S+)\nComponent: +(\\S+)", stderr)
        .map(
            missing ->
                "Open MPI cannot load the " + missing.group(1) + " component " + missing.group(2))
        .or(
            () ->
                find(
                        "(?m)^ +(\\S.*)\n +--> Returned (?:value )?\"?([^\"(]+?)\"? \\(-?\\d+\\)",
                        stderr)
                    .map(step -> step.group(1).strip() + " (" + step.group(2) + ")"))
        .or(() -> find("\\*\\*\\* (MPI_ERR_.+)", stderr).map(error -> error.group(1)))
        .or(() -> find("OPAL ERROR: (.+)", stderr).map(error -> error.group(1)));
  }

  /** Whether this is a library of Open MPI 2 or later. MPICH's ABI has version 12. */
  static boolean isLibrary(String name) {
    return name.matches("libmpi(_\\w+)?\\.so\\.[24]0");
  }

  private static Optional<Matcher> find(String pattern, String text) {
    return Optional.of(Pattern.compile(pattern).matcher(text)).filter(Matcher::find);
  }
}
