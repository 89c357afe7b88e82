package dev.muster.training;

import static java.lang.invoke.MethodType.methodType;

import dev.muster.rank.CallsInClasses;
import dev.muster.settings.Release;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.StringConcatException;
import java.lang.invoke.StringConcatFactory;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;

/**
 * Does what nearly every Java program does and Muster does not, so that a rank's start-up cache has
 * the JDK's classes for it.
 */
final class TrainedJdkClasses {
  private static final class ClassPath extends URLClassLoader {
    ClassPath(URL... entries) {
      super(entries, null);
    }

    /** It does not ask the boot class path, which has the class too. */
    void define(String name) throws ClassNotFoundException {
      findClass(name);
    }
  }

  private TrainedJdkClasses() {}

  /**
   * Loads and reads a class from a class path with a directory and mpi.jar, and links a + of
   * strings.
   */
  static void load(String library)
      throws IOException, ClassNotFoundException, StringConcatException {
    try (ClassPath path = new ClassPath(url("."), url(library))) {
      path.define(Release.class.getName());
    }
    var _ =
        CallsInClasses.ofCallers(
            new StackTraceElement[] {
              new StackTraceElement(AotTraining.class.getName(), "", null, 0)
            },
            ".:" + library);
    StringConcatFactory.makeConcat(
        MethodHandles.lookup(),
        "concat",
        methodType(String.class, int.class, String.class, int.class));
  }

  private static URL url(String path) throws IOException {
    return Path.of(path).toUri().toURL();
  }
}
