package dev.muster.launcher.pod;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResultsBaselineTest {
  private static final byte[] NONE = {};

  @TempDir Path work;
  @TempDir Path scratch;

  private SubmitGate newPod() throws IOException {
    return new SubmitGate(Files.createTempDirectory(scratch, "gate"));
  }

  private Path write(String name) throws IOException {
    Path file = work.resolve("out").resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, "content");
  }

  private List<String> results(SubmitGate gate) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    TarWriter archive = new TarWriter(bytes);
    archive.add(work.resolve("out"), "", PodExec.changed(gate, "out"));
    archive.finish();
    return TarReader.extract(
        new ByteArrayInputStream(bytes.toByteArray()), Files.createTempDirectory(scratch, "to"));
  }

  @Test
  void onlyWhatWasWrittenSinceIsAResultEvenIfItsContentIsTheSame() throws IOException {
    for (String name : List.of("old", "deep/old = 100%", "rewritten", "uploaded")) {
      Files.setLastModifiedTime(write(name), FileTime.fromMillis(0));
    }
    SubmitGate gate = newPod();
    ResultsBaseline.establish(gate, work.resolve("out"), NONE);
    write("uploaded");
    UploadedFiles.record(gate, work, List.of("out/uploaded"));
    write("rewritten");
    write("deep/new");
    assertThat(results(gate)).containsExactly("deep/new", "rewritten");
  }

  @Test
  void filesOfAnEarlierAttemptStayResults() throws IOException {
    byte[] first = ResultsBaseline.establish(newPod(), work.resolve("out"), NONE);
    write("checkpoint");
    SubmitGate second = newPod();
    ResultsBaseline.establish(second, work.resolve("out"), first);
    assertThat(results(second)).containsExactly("checkpoint");
  }

  @Test
  void baselineThatIsCutShortIsRefused() throws IOException {
    byte[] framed = ResultsBaseline.framed(new byte[] {1, 2});
    assertThat(ResultsBaseline.read(new ByteArrayInputStream(framed))).containsExactly(1, 2);
    assertThatIOException()
        .isThrownBy(
            () -> ResultsBaseline.read(new ByteArrayInputStream(framed, 0, framed.length - 1)));
  }
}
