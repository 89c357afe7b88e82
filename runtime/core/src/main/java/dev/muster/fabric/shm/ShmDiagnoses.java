package dev.muster.fabric.shm;

import dev.muster.diagnosis.Diagnosis;
import dev.muster.settings.Setting;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** The diagnoses of what goes wrong with the files of shared memory. */
public final class ShmDiagnoses {
  private ShmDiagnoses() {}

  public static Diagnosis cannotCreate(Path directory, IOException e) {
    return new Diagnosis(
        "ShmUnavailable",
        "Shared memory cannot be created in " + directory + ": " + cause(e) + ".",
        "Set "
            + Setting.SHM_DIR.variable()
            + " to a writable tmpfs with 68 KiB free for each rank.");
  }

  /** The kernel's text for an error, which Java leaves out of two of its exceptions. */
  public static String cause(IOException e) {
    return switch (e) {
      case NoSuchFileException _ -> "No such file or directory";
      case AccessDeniedException _ -> "Permission denied";
      default -> String.valueOf(e.getMessage());
    };
  }
}
