package dev.muster.launcher.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.diagnosis.Diagnosis;
import dev.muster.launcher.protocol.JobFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiagnosisVolumeTest {
  @TempDir private Path volume;

  private static String report(Path directory, String reason) {
    JobOutcome outcome = JobOutcome.of(JobFailure.ofJob(new Diagnosis(reason, "Evidence.", ""), 1));
    return new String(new DiagnosisVolume(directory).terminationMessage(outcome), UTF_8);
  }

  @Test
  void runThatIsStoppedGivesTheLatestFailureBeforeIt() {
    assertThat(report(volume, "Interrupted")).contains("Interrupted");
    assertThat(report(volume, "RankFailed")).contains("RankFailed");
    assertThat(report(volume, "RankAborted")).contains("RankAborted");

    assertThat(report(volume, "Interrupted")).contains("RankAborted").doesNotContain("Interrupted");
    assertThat(
            new DiagnosisVolume(volume)
                .terminationMessage(new JobOutcome(Optional.empty(), List.of(), List.of())))
        .asString(UTF_8)
        .contains("Completed");
  }

  @Test
  void runThatIsStoppedBeforeItHasBegunGivesTheLatestFailure(@TempDir Path container)
      throws IOException {
    Path log = Files.createFile(container.resolve("termination-log"));
    new DiagnosisVolume(volume).restore(log);
    assertThat(log).isEmptyFile();

    String failure = report(volume, "RankAborted");
    new DiagnosisVolume(volume).restore(log);

    assertThat(log).hasContent(failure);
  }

  @Test
  void launcherWithoutTheVolumeKeepsNothing() {
    Path absent = volume.resolve("absent");
    report(absent, "RankAborted");

    assertThat(report(absent, "Interrupted")).contains("Interrupted");
    assertThat(absent).doesNotExist();
  }
}
