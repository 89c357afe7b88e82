package dev.muster.launcher.agent.rank;

import dev.muster.launcher.os.UnlinkedFile;
import dev.muster.settings.RankVariables;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/**
 * Records the ranks that have had a child which started MPI and ran alone. Such a child may have
 * none of its rank's descriptors, so it writes to the file of {@link RankVariables#LONE_CHILDREN}.
 */
public final class LoneChildren implements AutoCloseable {
  private final @Nullable UnlinkedFile file = create();

  private static @Nullable UnlinkedFile create() {
    try {
      return new UnlinkedFile();
    } catch (IOException nowhereToWrite) {
      return null;
    }
  }

  /** It is empty if there is no file. A child then says on its stderr that it runs alone. */
  public String path() {
    return file == null ? "" : file.path();
  }

  public boolean ranUnder(int localRank) {
    try (RandomAccessFile marks = new RandomAccessFile(path(), "r")) {
      marks.seek(localRank);
      return marks.read() > 0;
    } catch (IOException noFile) {
      return false;
    }
  }

  @Override
  public void close() {
    try {
      if (file != null) {
        file.close();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
