package dev.muster.io.storage;

import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;

/** Gives the system's errors their MPI classes. */
final class IoErrors {
  /** Java reports most of them only by the C library's text. */
  private static final Map<String, ErrorClass> BY_TEXT =
      Map.of(
          "No space left", ErrorClass.NO_SPACE,
          "quota exceeded", ErrorClass.QUOTA,
          "Read-only file system", ErrorClass.READ_ONLY,
          "not permitted", ErrorClass.ACCESS,
          "name too long", ErrorClass.BAD_FILE,
          "Is a directory", ErrorClass.BAD_FILE,
          "Not a directory", ErrorClass.BAD_FILE,
          "levels of symbolic links", ErrorClass.BAD_FILE,
          "busy", ErrorClass.FILE_IN_USE);

  private IoErrors() {}

  /** {@code verb} is what could not be done to the file, such as {@code open}. */
  static CallException of(String verb, Path path, IOException error) {
    String reason =
        switch (error) {
          case NoSuchFileException _ -> "No such file or directory";
          case FileAlreadyExistsException _ -> "File exists";
          case AccessDeniedException _ -> "Permission denied";
          case FileSystemException other -> String.valueOf(other.getReason());
          default -> Objects.requireNonNullElse(error.getMessage(), error.toString());
        };
    ErrorClass errorClass =
        switch (error) {
          case NoSuchFileException _ -> ErrorClass.NO_SUCH_FILE;
          case FileAlreadyExistsException _ -> ErrorClass.FILE_EXISTS;
          case AccessDeniedException _ -> ErrorClass.ACCESS;
          default ->
              BY_TEXT.keySet().stream()
                  .filter(reason::contains)
                  .findAny()
                  .map(BY_TEXT::get)
                  .orElse(ErrorClass.IO);
        };
    return new CallException(errorClass, "cannot " + verb + " " + path + ": " + reason);
  }
}
