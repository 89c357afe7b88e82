package dev.muster.fabric.verbs.ibv;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.diagnosis.Diagnosis;
import dev.muster.fabric.verbs.failure.VerbsDiagnoses;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * This process's access to native libraries through JNA, which is loaded on first use.
 *
 * @param directory the distribution's lib/muster/verbs
 */
public record NativeLibraries(Path directory, LibraryLoader loader) {
  private static final Pattern CLASS_PATH_ENTRY =
      Pattern.compile("(?:jar:)?(file:.*?)!?/dev/muster/fabric/verbs/ibv/LibraryLoader\\.class");

  /** The instance, or why there is none. */
  private record LoadResult(@Nullable NativeLibraries libraries, @Nullable Diagnosis failure) {}

  private static final class Holder {
    static final LoadResult RESULT = load();
  }

  /**
   * The one instance.
   *
   * @throws DiagnosedException if JNA is not where the distribution has it
   */
  public static NativeLibraries get() {
    if (Holder.RESULT.failure() != null) {
      throw new DiagnosedException(Holder.RESULT.failure());
    }
    return requireNonNull(Holder.RESULT.libraries());
  }

  private static LoadResult load() {
    List<Path> places = places();
    Path directory =
        places.stream()
            .filter(place -> Files.exists(place.resolve(JnaClassLoader.JAR)))
            .findFirst()
            .orElse(null);
    if (directory == null) {
      return new LoadResult(
          null, VerbsDiagnoses.noBindings("no " + JnaClassLoader.JAR + " is in " + places));
    }
    try {
      LibraryLoader loader = JnaClassLoader.load(directory);
      return new LoadResult(new NativeLibraries(directory, loader), null);
    } catch (IOException | ReflectiveOperationException | LinkageError e) {
      return new LoadResult(
          null, VerbsDiagnoses.noBindings(requireNonNullElse(e.getCause(), e).toString()));
    }
  }

  /**
   * The directories that may hold JNA: beside mpi.jar, in the home of Muster's tools, and under
   * MUSTER_HOME for a copy of mpi.jar.
   */
  private static List<Path> places() {
    List<Path> places = new ArrayList<>();
    Matcher entry =
        CLASS_PATH_ENTRY.matcher(
            String.valueOf(LibraryLoader.class.getResource("LibraryLoader.class")));
    if (entry.matches()) {
      places.add(Path.of(URI.create(entry.group(1))).resolveSibling("muster/verbs"));
    }
    for (String home :
        new String[] {System.getProperty("muster.home"), System.getenv("MUSTER_HOME")}) {
      if (home != null) {
        places.add(Path.of(home, "lib/muster/verbs"));
      }
    }
    return places;
  }
}
