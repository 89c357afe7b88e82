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
 * Runs a program that was built against MPICH or Intel MPI on Muster's library. The loader takes a
 * preloaded library for any that has its name, so no RPATH of the program's comes into play.
 */
final class LibmpiPreload {

  private LibmpiPreload() {}

  /** What keeps the library from being used, if it was asked for. */
  static Optional<JobFailure> check(
      Distribution muster, Map<String, String> environment, StartFailures startFailures) {
    if (!Settings.isOn(environment, Setting.LIBMPI)) {
      return Optional.empty();
    }
    if (!new File(muster.home(), "lib/" + Distribution.MPICH_LIBRARIES.getFirst()).exists()) {
      return Optional.of(
          startFailures.notStarted(
              1,
              "NoLibmpi",
              "the Muster in " + muster.home() + " has no library for C and Fortran.",
              "Build it on a host that has a C compiler."));
    }
    if (muster.home().contains(" ")) {
      return Optional.of(
          startFailures.notStarted(
              1,
              "NoLibmpi",
              "no library can be preloaded from " + muster.home() + ".",
              "Move Muster to a path with no space."));
    }
    return Optional.empty();
  }

  /** The user's own preloads stay first, as a profiler or a sanitizer must be. */
  static void preload(Distribution muster, Map<String, String> environment) {
    if (Settings.isOn(environment, Setting.LIBMPI)) {
      String directory = muster.home() + "/lib";
      Distribution.MPICH_LIBRARIES.forEach(
          library -> append(environment, "LD_PRELOAD", directory + "/" + library));
      append(environment, "LD_LIBRARY_PATH", directory);
    }
  }

  private static void append(Map<String, String> environment, String list, String entry) {
    environment.merge(list, entry, (old, _) -> old.isEmpty() ? entry : old + ":" + entry);
  }
}
