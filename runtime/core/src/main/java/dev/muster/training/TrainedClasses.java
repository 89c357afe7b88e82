package dev.muster.training;

import java.io.IOException;
import java.util.Collections;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Pattern;

/**
 * Initialises the classes of the message path before a training run. The compiler inlines only the
 * methods of such classes, and a rank compiles by itself each method that the training did not
 * inline.
 */
public final class TrainedClasses {
  /** make-caches sets it to the classes' names, as a regular expression. */
  private static final String PROPERTY = "muster.trainedClasses";

  private TrainedClasses() {}

  /** Initialises those that are in some jars. */
  public static void initializeIn(String... jars) throws IOException, ClassNotFoundException {
    Pattern wanted = Pattern.compile("(" + System.getProperty(PROPERTY, "") + ")(\\$.*)?\\.class");
    for (String path : jars) {
      try (JarFile jar = new JarFile(path)) {
        for (JarEntry entry : Collections.list(jar.entries())) {
          String name = entry.getName();
          if (wanted.matcher(name).matches()
              && !name.contains("/Standard")
              && !name.contains("package-info")) {
            Class.forName(name.replace(".class", "").replace('/', '.'));
          }
        }
      }
    }
  }
}
