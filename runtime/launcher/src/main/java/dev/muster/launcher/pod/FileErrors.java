package dev.muster.launcher.pod;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;

/** Describes an I/O error. The JDK's message for the most common ones is only the file's name. */
public final class FileErrors {
  private FileErrors() {}

  public static String describe(IOException e) {
    return e.getMessage()
        + switch (e) {
          case NoSuchFileException _ -> ": No such file or directory";
          case AccessDeniedException _ -> ": Permission denied";
          case FileAlreadyExistsException _ -> ": Not a directory";
          default -> "";
        };
  }
}
