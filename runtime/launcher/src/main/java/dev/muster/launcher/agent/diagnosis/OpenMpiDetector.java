package dev.muster.launcher.agent.diagnosis;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.muster.launcher.os.Elf;
import java.util.Map;
import java.util.OptionalInt;

/**
 * Keeps a program built against Open MPI from running as many jobs of one rank, as it silently
 * would: Open MPI does not speak PMI-1.
 *
 * <p>A program that links it is refused before it starts. One that is behind a script, or loads it
 * later as Python does, meets a trap: its MPI_Init is asked for a component that does not exist, so
 * it fails, and prints that name.
 */
public final class OpenMpiDetector {
  /** The first framework that MPI_Init opens, since Open MPI 3.0. */
  private static final String VARIABLE = "OMPI_MCA_hook";

  private static final String COMPONENT = "built-against-Open-MPI-so-start-it-with-its-own-mpirun";

  private OpenMpiDetector() {}

  /** Sets the trap, unless the user has set the variable, or one rank is all that there is. */
  public static void requestMissingComponent(Map<String, String> environment, int size) {
    if (size > 1) {
      environment.putIfAbsent(VARIABLE, COMPONENT);
    }
  }

  /** Where in some output Open MPI's complaint about the trap begins, if it is there. */
  public static OptionalInt findErrorMessage(byte[] lines) {
    String text = new String(lines, ISO_8859_1);
    int name = text.indexOf("Component: " + COMPONENT);
    if (name < 0) {
      return OptionalInt.empty();
    }
    int rule = text.lastIndexOf("-----\nA requested component", name);
    return OptionalInt.of(text.lastIndexOf('\n', rule < 0 ? name : rule) + 1);
  }

  public static boolean isLinkedBy(String file, Map<String, String> environment) {
    return COMPONENT.equals(environment.get(VARIABLE))
        && Elf.libraries(file).stream().anyMatch(OpenMpiDetector::isLibrary);
  }

  /** Open MPI 2 has version 20, and later ones 40. MPICH's ABI has 12. */
  static boolean isLibrary(String name) {
    return name.matches("libmpi(_\\w+)?\\.so\\.[24]0");
  }
}
