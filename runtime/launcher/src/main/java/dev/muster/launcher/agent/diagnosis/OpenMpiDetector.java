package dev.muster.launcher.agent.diagnosis;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.muster.launcher.os.Elf;
import java.util.Map;
import java.util.OptionalInt;

/**
 * Keeps a program built against Open MPI from running as many jobs of one rank, as it silently
 * would: Open MPI does not speak PMI-1.
 *
 * <p>A program that links it is refused before it starts. That check misses a program which is
 * behind a script, or which loads Open MPI later as Python does. So every rank also gets a variable
 * that asks Open MPI for a component which does not exist. Its MPI_Init then fails and prints the
 * component's name.
 */
public final class OpenMpiDetector {
  /** The first framework that MPI_Init opens, since Open MPI 3.0. */
  private static final String VARIABLE = "OMPI_MCA_hook";

  private static final String COMPONENT = "built-against-Open-MPI-so-start-it-with-its-own-mpirun";

  private OpenMpiDetector() {}

  /**
   * Asks for the missing component, unless the user has set the variable or the job has only one
   * rank.
   */
  public static void requestMissingComponent(Map<String, String> environment, int size) {
    if (size > 1) {
      environment.putIfAbsent(VARIABLE, COMPONENT);
    }
  }

  /**
   * Returns where Open MPI's error about the missing component begins in some output, if it is
   * there.
   */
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
