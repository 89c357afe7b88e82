package dev.muster.launcher.agent.diagnosis;

import dev.muster.launcher.distribution.Distribution;
import dev.muster.launcher.pmi.PmiSession.Phase;
import dev.muster.launcher.protocol.ControlMessage.FindLibrary;
import dev.muster.launcher.protocol.JobFailure;
import java.util.Optional;
import java.util.regex.Matcher;

/**
 * Reads what glibc's loader and the java command print when they cannot start a program. Their
 * messages are right even if a wrapper script has changed the search paths.
 */
public record LoaderErrors(StartFailures startFailures) {
  Optional<JobFailure> find(RankExit rankExit) {
    if (rankExit.phase() != Phase.BEFORE_INIT) {
      return Optional.empty();
    }
    String stderr = rankExit.stderr();
    return switch (rankExit.exit().code()) {
      case 127 -> missingLibrary(stderr).map(this::libraryMissing).or(() -> missingSymbol(stderr));
      case 1 ->
          oldLibrary(stderr).or(() -> missingClass(stderr)).or(() -> noJvm(rankExit.stdout()));
      default -> Optional.empty();
    };
  }

  /** The program and the library that the loader could not find for it. */
  public static Optional<FindLibrary> missingLibrary(String stderr) {
    Matcher missing =
        WholeLines.matching(
            "(.+): error while loading shared libraries: (.+): cannot open shared object file:"
                + " No such file or directory",
            stderr);
    return missing.find()
        ? Optional.of(new FindLibrary(missing.group(1), missing.group(2)))
        : Optional.empty();
  }

  private JobFailure libraryMissing(FindLibrary missing) {
    return startFailures.notStarted(
        127,
        JobFailure.LIBRARY_MISSING,
        "%s needs %s, which %s does not have."
            .formatted(missing.program(), missing.library(), startFailures.host()),
        "Install it on "
            + startFailures.host()
            + ", or pass -genv LD_LIBRARY_PATH <dir>."
            + (Distribution.MPICH_LIBRARIES.contains(missing.library())
                ? " Or run on Muster's own, with -muster-libmpi or an MPIJob's \"library: Muster\"."
                : "")
            + (OpenMpiErrors.isLibrary(missing.library())
                ? " It is Open MPI's, for which Muster's library cannot stand in."
                : ""));
  }

  private Optional<JobFailure> oldLibrary(String stderr) {
    Matcher old =
        WholeLines.matching(".+: (.+): version `(.+)' not found \\(required by (.+)\\)", stderr);
    if (!old.find()) {
      return Optional.empty();
    }
    String host = startFailures.host();
    return Optional.of(
        startFailures.notStarted(
            1,
            "LibraryTooOld",
            "%s needs %s, and %s on %s is older."
                .formatted(old.group(3), old.group(2), old.group(1), host),
            old.group(2).startsWith("GLIBC_")
                ? "Build it on a system whose glibc is no newer than that of " + host + "."
                : "Update it on "
                    + host
                    + ", or pass -genv LD_LIBRARY_PATH <dir> of a newer one."));
  }

  private Optional<JobFailure> missingSymbol(String stderr) {
    Matcher missing =
        WholeLines.matching(".+: symbol lookup error: (.+): undefined symbol: (.+)", stderr);
    if (!missing.find()) {
      return Optional.empty();
    }
    if (missing.group(1).contains("libmpi_ilp64.so")) {
      return Optional.of(
          startFailures.notStarted(
              127,
              "SymbolMissing",
              "it needs libmpi_ilp64, Intel MPI's binding for Fortran with 8-byte integers, which"
                  + " works only on Intel MPI's own library.",
              "Run it on that library, without -muster-libmpi or an MPIJob's \"library: Muster\"."));
    }
    return Optional.of(
        startFailures.notStarted(
            127,
            "SymbolMissing",
            "%s needs the symbol %s, which its libraries on %s do not have."
                .formatted(missing.group(1), missing.group(2), startFailures.host()),
            "Install there the versions that it was built against."));
  }

  private Optional<JobFailure> missingClass(String stderr) {
    Matcher missing =
        WholeLines.matching(
            "Error: (?:Could not find or load main class (.+)|Unable to access jarfile (.+))",
            stderr);
    // A class that is there but needs one that is not gets the same first line from java.
    if (!missing.find() || stderr.contains("NoClassDefFoundError")) {
      return Optional.empty();
    }
    return Optional.of(
        missing.group(1) != null
            ? startFailures.notStarted(
                1,
                "ClassNotFound",
                "java cannot find the class " + missing.group(1) + ".",
                "Correct its name or the class path, or copy the class to that host.")
            : startFailures.notStarted(
                1,
                "ProgramNotFound",
                "java cannot find " + missing.group(2) + ".",
                "Correct its path, or install it on " + startFailures.host() + "."));
  }

  /** A JVM that cannot start says so on stdout. */
  private Optional<JobFailure> noJvm(String stdout) {
    Matcher error =
        WholeLines.matching(
            "Error occurred during initialization of (?:VM|boot layer)\n(.+)", stdout);
    if (!error.find()) {
      return Optional.empty();
    }
    String cause = error.group(1).replaceFirst("\\.?$", ".");
    return Optional.of(
        startFailures.notStarted(
            1,
            "StartFailed",
            "its JVM said: " + cause,
            cause.contains("native thread") ? startFailures.processLimitRemedy() : ""));
  }
}
