package dev.muster.launcher.agent.start;

import dev.muster.launcher.agent.diagnosis.StartFailures;
import dev.muster.launcher.distribution.Distribution;
import dev.muster.launcher.protocol.JobFailure;
import dev.muster.settings.Setting;
import dev.muster.settings.Settings;
import java.io.File;
import java.util.Map;
import java.util.Optional;

/**
 * Runs a program that was built against MPICH or Intel MPI on Muster's library. The loader uses a
 * preloaded library in place of any other with the same name, whatever the program's RPATH says.
 */
final class LibmpiPreload {
  /** It gives Muster's library to a program that opens another MPI's by its path. */
  private static final String DLOPEN_LIBRARY = "libmuster-dlopen.so";

  private LibmpiPreload() {}

  /** Returns a failure if the library was asked for and cannot be used. */
  static Optional<JobFailure> check(
      Distribution distribution, Map<String, String> environment, StartFailures startFailures) {
    if (!Settings.isOn(environment, Setting.LIBMPI)) {
      return Optional.empty();
    }
    if (!new File(distribution.home(), "lib/" + Distribution.MPICH_LIBRARIES.getFirst()).exists()) {
      return Optional.of(
          startFailures.notStarted(
              1,
              "NoLibmpi",
              "the Muster in " + distribution.home() + " has no library for C and Fortran.",
              "Build it on a host that has a C compiler."));
    }
    if (distribution.home().contains(" ")) {
      return Optional.of(
          startFailures.notStarted(
              1,
              "NoLibmpi",
              "no library can be preloaded from " + distribution.home() + ".",
              "Move Muster to a path with no space."));
    }
    return Optional.empty();
  }

  /** The user's own preloads stay first, as a profiler or a sanitizer must be. */
  static void preload(Distribution distribution, Map<String, String> environment) {
    if (Settings.isOn(environment, Setting.LIBMPI)) {
      String directory = distribution.home() + "/lib";
      Distribution.MPICH_LIBRARIES.forEach(
          library -> append(environment, "LD_PRELOAD", directory + "/" + library));
      append(environment, "LD_PRELOAD", directory + "/" + DLOPEN_LIBRARY);
      append(environment, "LD_LIBRARY_PATH", directory);
    }
  }

  private static void append(Map<String, String> environment, String list, String entry) {
    environment.merge(list, entry, (old, _) -> old.isEmpty() ? entry : old + ":" + entry);
  }
}
