package dev.muster.cli.submit;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.launcher.pod.EntryNames;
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
 * The files that are uploaded with a job, and where its results go. The uploads are packed once, so
 * that every worker of every attempt gets the same, even if the user builds again meanwhile.
 *
 * @param archive empty if there is neither an upload nor a download
 * @param download where results go; the ranks have a directory of the same name
 * @param packedAt by the clock of the file system that results go to
 */
public record JobFiles(Optional<Path> archive, Optional<Path> download, Instant packedAt) {
  /**
   * Packs the uploads and creates the directory for results, so that either fails before there is a
   * job.
   */
  public static JobFiles pack(List<Path> uploads, Optional<Path> download, Consumer<String> say) {
    if (uploads.isEmpty() && download.isEmpty()) {
      return new JobFiles(Optional.empty(), download, Instant.now());
    }
    Instant packed = download.map(JobFiles::prepare).orElseGet(Instant::now);
    try {
      Path file = Files.createTempFile("muster-upload", "");
      file.toFile().deleteOnExit();
      try (OutputStream out = Files.newOutputStream(file)) {
        TarWriter archive = new TarWriter(out);
        addAll(uploads, archive, say);
        if (download.isPresent()) {
          archive.addDirectory(EntryNames.of(download.get()));
        }
        archive.finish();
      }
      return new JobFiles(Optional.of(file), download, packed);
    } catch (IOException e) {
      throw wrong("cannot upload " + FileErrors.describe(e) + ".", "");
    }
  }

  /** The name of the directory in which ranks leave their results, or nothing. */
  String downloadName() {
    return download.map(EntryNames::of).orElse("");
  }

  private static void addAll(List<Path> uploads, TarWriter archive, Consumer<String> say)
      throws IOException {
    Map<String, Path> names = new HashMap<>();
    for (Path upload : uploads) {
      if (upload.toString().isEmpty()) {
        throw wrong("--upload needs a file or a directory.", "");
      }
      String name = upload.endsWith(".") ? "" : EntryNames.of(upload);
      Path other = names.put(name, upload);
      if (other != null) {
        throw wrong(other + " and " + upload + " would have the same name.", "Rename one.");
      }
      for (Path path : archive.add(upload, name)) {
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
