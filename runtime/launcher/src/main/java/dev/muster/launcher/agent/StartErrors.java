package dev.muster.launcher.agent;

import dev.muster.launcher.pmi.PmiSession.Phase;
import dev.muster.launcher.protocol.Failure;
import dev.muster.launcher.protocol.Message.Locate;
import java.util.Optional;
import java.util.regex.Matcher;

/**
 * Reads what glibc's loader and the java command print when they cannot start a program. Their own
 * words hold through any wrapper script, whatever paths it sets.
 */
record StartErrors(Verdicts verdicts) {
  Optional<Failure> find(Remains remains) {
    if (remains.phase() != Phase.BEFORE_INIT) {
      return Optional.empty();
    }
    String stderr = remains.stderr();
    return switch (remains.exit().code()) {
      case 127 -> missingLibrary(stderr).map(this::lacks).or(() -> missingSymbol(stderr));
      case 1 -> oldLibrary(stderr).or(() -> missingClass(stderr)).or(() -> noJvm(remains.stdout()));
      default -> Optional.empty();
    };
  }

  /** The program and the library that the loader could not find for it. */
  static Optional<Locate> missingLibrary(String stderr) {
    Matcher missing =
        WholeLines.matching(
            "(.+): error while loading shared libraries: (.+): cannot open shared object file:"
                + " No such file or directory",
            stderr);
    return missing.find()
        ? Optional.of(new Locate(missing.group(1), missing.group(2)))
        : Optional.empty();
  }

  private Failure lacks(Locate missing) {
    if (OpenMpi.isLibrary(missing.library())) {
      return verdicts.openMpi();
    }
    return verdicts.notStarted(
        127,
        Failure.LIBRARY_MISSING,
        "%s needs %s, which %s does not have."
            .formatted(missing.program(), missing.library(), verdicts.host()),
        "Install it on "
            + verdicts.host()
            + ", or pass -genv LD_LIBRARY_PATH <dir>."
            + (Distribution.MPICH_LIBRARIES.contains(missing.library())
                ? " Or run on Muster's own, with -muster-libmpi or an MPIJob's \"library: Muster\"."
                : ""));
  }

  private Optional<Failure> oldLibrary(String stderr) {
    Matcher old =
        WholeLines.matching(".+: (.+): version `(.+)' not found \\(required by (.+)\\)", stderr);
    if (!old.find()) {
      return Optional.empty();
    }
    String host = verdicts.host();
    return Optional.of(
        verdicts.notStarted(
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

  private Optional<Failure> missingSymbol(String stderr) {
    Matcher missing =
        WholeLines.matching(".+: symbol lookup error: (.+): undefined symbol: (.+)", stderr);
    if (!missing.find()) {
      return Optional.empty();
    }
    return Optional.of(
        verdicts.notStarted(
            127,
            "SymbolMissing",
            "%s needs the symbol %s, which its libraries on %s do not have."
                .formatted(missing.group(1), missing.group(2), verdicts.host()),
            "Install there the versions that it was built against."));
  }

  private Optional<Failure> missingClass(String stderr) {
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
            ? verdicts.notStarted(
                1,
                "ClassNotFound",
                "java cannot find the class " + missing.group(1) + ".",
                "Correct its name, or the class path.")
            : verdicts.notStarted(
                1,
                "ProgramNotFound",
                "java cannot find " + missing.group(2) + ".",
                "Correct its path, or install it on " + verdicts.host() + "."));
  }

  /** The JVM says this on stdout. */
  private Optional<Failure> noJvm(String stdout) {
    Matcher error =
        WholeLines.matching(
            "Error occurred during initialization of (?:VM|boot layer)\n(.+)", stdout);
    if (!error.find()) {
      return Optional.empty();
    }
    String cause = error.group(1).replaceFirst("\\.?$", ".");
    return Optional.of(
        verdicts.notStarted(
            1,
            "StartFailed",
            "its JVM said: " + cause,
            cause.contains("native thread") ? verdicts.moreTasks() : ""));
  }
}
