package dev.muster.junit;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.util.Enumeration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Defines the program's classes and package {@code mpi} anew, as a process of its own would. */
final class RankClassLoader extends ClassLoader {
  /** These packages hold no state of a rank, or must be the same for the test and for JUnit. */
  private static final List<String> SHARED =
      List.of(
          "dev.muster.",
          "io.netty.",
          "org.junit.",
          "org.opentest4j.",
          "org.assertj.",
          "org.hamcrest.");

  private final ClassLoader program;

  RankClassLoader(ClassLoader program) {
    super(getPlatformClassLoader());
    this.program = program;
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    if (SHARED.stream().anyMatch(name::startsWith)) {
      return program.loadClass(name);
    }
    try (InputStream file = program.getResourceAsStream(name.replace('.', '/') + ".class")) {
      if (file == null) {
        throw new ClassNotFoundException(name);
      }
      byte[] bytes = file.readAllBytes();
      return defineClass(name, bytes, 0, bytes.length);
    } catch (IOException e) {
      throw new ClassNotFoundException(name, e);
    }
  }

  @Override
  protected @Nullable URL findResource(String name) {
    return program.getResource(name);
  }

  @Override
  protected Enumeration<URL> findResources(String name) throws IOException {
    return program.getResources(name);
  }
}
