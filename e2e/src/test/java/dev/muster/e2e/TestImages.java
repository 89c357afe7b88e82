package dev.muster.e2e;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Images such as users bring. None has a shell, a JVM, a /tmp or a USER. */
final class TestImages {
  private static final List<String> REST_OF_GLIBC =
      List.of("libm.so.6", "libdl.so.2", "libpthread.so.0", "librt.so.1");

  private TestImages() {}

  /** Loads an image of this machine's glibc, with {@link ContainerFacts} on the class path /app. */
  static void loadWithGlibc(TestCluster cluster, String name, Path scratch) throws IOException {
    List<Path> loaderAndLibc =
        Pattern.compile("/\\S+/(ld-|libc\\.)\\S+")
            .matcher(Command.run("ldd", "/bin/sh").succeeded())
            .results()
            .map(MatchResult::group)
            .map(Path::of)
            .toList();
    for (Path library : loaderAndLibc) {
      Files.copy(library, place(scratch, library));
      if (library.endsWith("libc.so.6")) {
        for (String sibling : REST_OF_GLIBC) {
          Path source = library.resolveSibling(sibling);
          Files.copy(source, place(scratch, source));
        }
      }
    }
    loadWithoutGlibc(cluster, name, scratch);
  }

  /**
   * Loads an image of a program, as /app/program, with glibc and all else but MPI that it needs.
   */
  static void loadWithProgram(TestCluster cluster, String name, Path program, Path scratch)
      throws IOException {
    Files.copy(program, place(scratch, Path.of("/app/program")));
    List<String> needed =
        Pattern.compile("/\\S+/lib(gfortran|quadmath|gcc_s)\\.so\\S*")
            .matcher(Command.run("ldd", program.toString()).succeeded())
            .results()
            .map(MatchResult::group)
            .toList();
    for (String library : needed) {
      Files.copy(Path.of(library), place(scratch, Path.of(library)));
    }
    loadWithGlibc(cluster, name, scratch);
  }

  /** To a program that was linked with glibc, such an image is just like Alpine. */
  static void loadWithoutGlibc(TestCluster cluster, String name, Path scratch) throws IOException {
    try (InputStream classFile = ContainerFacts.class.getResourceAsStream("ContainerFacts.class")) {
      Files.copy(classFile, place(scratch, Path.of("/app/dev/muster/e2e/ContainerFacts.class")));
    }
    String root = scratch.resolve("root").toString();
    Path archive = scratch.resolve(name.replaceAll("\\W", "-") + ".tar");
    Command.run("chmod", "-R", "a+rX", root).succeeded();
    Command.run(TestBedCluster.SCRIPT, "pack", root, name, archive.toString()).succeeded();
    cluster.load(archive);
  }

  private static Path place(Path scratch, Path inImage) throws IOException {
    Path file = scratch.resolve("root" + inImage);
    Files.createDirectories(file.getParent());
    return file;
  }
}
