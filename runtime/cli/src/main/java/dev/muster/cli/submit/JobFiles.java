package dev.muster.cli.submit;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.launcher.pod.FileErrors;
import dev.muster.launcher.pod.TarWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * The files that go with a job. They are packed once, so that every worker of every attempt gets
 * the same, even if the user builds again meanwhile.
 *
 * @param bundle empty if there is neither an upload nor a download
 * @param download where results go; the ranks have a directory of the same name
 * @param packed when, by the clock of the file system that results go to
 */
public record JobFiles(Optional<Path> archive, Optional<Path> download, Instant packedAt) {
  /** Reads the uploads, and makes the directory for results, before the job costs anything. */
  public static JobFiles pack(List<Path> uploads, Optional<Path> download, Consumer<String> say) {
    if (uploads.isEmpty() && download.isEmpty()) {
      return new JobFiles(Optional.empty(), download, Instant.now());
    }
    Instant packed = download.map(JobFiles::prepare).orElseGet(Instant::now);
    try {
      Path file = Files.createTempFile("muster-upload", "");
      file.toFile().deleteOnExit();
      try (OutputStream out = Files.newOutputStream(file)) {
        TarWriter bundle = new TarWriter(out);
        addAll(uploads, bundle, say);
        if (download.isPresent()) {
          bundle.addDirectory(TarWriter.nameOf(download.get()));
        }
        bundle.finish();
      }
      return new JobFiles(Optional.of(file), download, packed);
    } catch (IOException e) {
      throw wrong("cannot upload " + FileErrors.describe(e) + ".", "");
    }
  }

  /** The name of the directory in which ranks leave their results, or nothing. */
  String downloadName() {
    return download.map(TarWriter::nameOf).orElse("");
  }

  private static void addAll(List<Path> uploads, TarWriter bundle, Consumer<String> say)
      throws IOException {
    Map<String, Path> names = new HashMap<>();
    for (Path upload : uploads) {
      if (upload.toString().isEmpty()) {
        throw wrong("--upload needs a file or a directory.", "");
      }
      String name = upload.endsWith(".") ? "" : TarWriter.nameOf(upload);
      Path other = names.put(name, upload);
      if (other != null) {
        throw wrong(other + " and " + upload + " would have the same name.", "Rename one.");
      }
      for (Path path : bundle.add(upload, name)) {
        say.accept("leaving out " + path + ", which is neither a file nor a directory.");
      }
    }
  }

  /** Proves that the directory can be written, and returns its clock's time. */
  private static Instant prepare(Path download) {
    if (download.toString().matches("(.*/)?\\.{0,2}")) {
      throw wrong("--download needs a directory with a name, such as out.", "");
    }
    try {
      Path probe = Files.createTempFile(Files.createDirectories(download), ".muster-", "");
      Instant now = Files.getLastModifiedTime(probe).toInstant();
      Files.delete(probe);
      return now;
    } catch (IOException e) {
      throw wrong("cannot download to " + FileErrors.describe(e) + ".", "");
    }
  }

  private static DiagnosedException wrong(String evidence, String remedy) {
    return new DiagnosedException("BadUsage", evidence, remedy);
  }
}
