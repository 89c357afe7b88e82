package dev.muster.io.storage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IoErrorsTest {
  @ParameterizedTest
  @CsvSource({
    "No space left on device, NO_SPACE",
    "Disk quota exceeded, QUOTA",
    "Read-only file system, READ_ONLY",
    "Device or resource busy, FILE_IN_USE",
    "Stale file handle, IO"
  })
  void systemsTextGivesTheClassAndAFilesNameDoesNot(String text, ErrorClass expected) {
    Path path = Path.of("/No space left");
    for (IOException error :
        List.of(new IOException(text), new FileSystemException(path.toString(), null, text))) {
      CallException thrown = IoErrors.of("write", path, error);
      assertThat(thrown).hasMessage("cannot write /No space left: " + text);
      assertThat(thrown.errorClass()).isEqualTo(expected);
    }
  }
}
