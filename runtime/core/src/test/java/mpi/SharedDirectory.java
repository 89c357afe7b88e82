package mpi;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A directory that all ranks of a test share. */
final class SharedDirectory implements AutoCloseable {
  private final Path directory;

  SharedDirectory() throws IOException {
    char[] name = new char[1024];
    if (MPI.COMM_WORLD.getRank() == 0) {
      String created = Files.createTempDirectory("muster-io").toString();
      created.getChars(0, created.length(), name, 0);
    }
    MPI.COMM_WORLD.bcast(name, name.length, MPI.CHAR, 0);
    directory = Path.of(new String(name).trim());
  }

  String name(String file) {
    return directory.resolve(file).toString();
  }

  /** Returns the contents of a file, once all ranks have made this call. */
  byte[] contents(String file) throws IOException {
    MPI.COMM_WORLD.barrier();
    byte[] bytes = Files.readAllBytes(directory.resolve(file));
    MPI.COMM_WORLD.barrier();
    return bytes;
  }

  /** It is collective. */
  @Override
  public void close() throws IOException {
    MPI.COMM_WORLD.barrier();
    if (MPI.COMM_WORLD.getRank() == 0) {
      try (var files = Files.list(directory)) {
        for (Path file : files.toList()) {
          Files.delete(file);
        }
      }
      Files.delete(directory);
    }
  }
}
