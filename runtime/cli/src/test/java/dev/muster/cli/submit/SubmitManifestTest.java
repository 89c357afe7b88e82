package dev.muster.cli.submit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.muster.validation.Validation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SubmitManifestTest {
  @TempDir Path directory;

  private static JobFiles files(Path... uploads) {
    return JobFiles.pack(List.of(uploads), Optional.empty(), _ -> {});
  }

  private static JsonNode job(String more, JobFiles files) throws Exception {
    String yaml =
        """
        apiVersion: muster.dev/v1
        kind: MPIJob
        metadata: {name: a, labels: {team: b}, annotations: null}
        spec: {command: [app], workers: 1, %s}
        """
            .formatted(more);
    JsonNode job = SubmitManifest.of(new YAMLMapper().readTree(yaml)).toJob(files);
    Validation.accept(job);
    return job;
  }

  @Test
  void withNoFilesOnlyTheLogsStartIsAskedForAndTheTimeToLiveHeldUntilTheJobIsSeen()
      throws Exception {
    JsonNode job = job("runPolicy: {ttlSecondsAfterFinished: 7}", files());
    assertThat(job.at("/metadata/labels/team").asText()).isEqualTo("b");
    ObjectNode spec = job.path("spec").deepCopy();
    assertThat(spec.remove("launcherTemplate").findValuesAsText("name"))
        .containsExactly("launcher", "MUSTER_SUBMIT_LOG_START");
    assertThat(spec.toString()).isEqualTo("{\"command\":[\"app\"],\"workers\":1,\"runPolicy\":{}}");
    assertThat(new SubmittedJob(Validation.accept(job)).seenPatch().path("spec").toString())
        .isEqualTo("{\"runPolicy\":{\"ttlSecondsAfterFinished\":7}}");
  }

  @Test
  void aJobRestartsInPlaceOnlyIfNoFilesAreCopied() throws Exception {
    String fields = "minWorkers: 1, runPolicy: {restartStrategy: InPlace}";
    JobFiles files = files(Files.createFile(directory.resolve("app")));
    assertThat(job(fields, files()).toString()).contains("minWorkers", "InPlace");
    assertThat(job(fields, files).toString()).doesNotContain("minWorkers", "InPlace");
    assertThat(SubmitManifest.of(job(fields, files())).note(files))
        .get()
        .asString()
        .contains("new pods");
  }

  @Test
  void usersOwnWorkingDirectoryIsNotCovered() throws Exception {
    JobFiles files = files(Files.createFile(directory.resolve("app")));
    assertThat(job("workerTemplate: null", files).findValuesAsText("workingDir"))
        .containsExactly("/mnt/muster-work");
    assertThat(job("workingDir: /data", files).findValuesAsText("mountPath"))
        .containsOnly("/mnt/muster-gate");
  }

  @Test
  void jobIsTheSameUntilAFileChanges() throws Exception {
    Path app = Files.writeString(directory.resolve("app"), "1");
    JsonNode first = job("", files(app));
    assertThat(job("", files(app))).isEqualTo(first);
    assertThat(job("", files(Files.writeString(app, "2")))).isNotEqualTo(first);
  }

  @Test
  void filesThatCannotBeCopiedAreRefusedBeforeThereIsAJob() throws Exception {
    Path app = Files.createFile(directory.resolve("app"));
    Path twin = Files.createFile(Files.createDirectory(directory.resolve("d")).resolve("app"));
    assertThatThrownBy(() -> files(directory.resolve("none")))
        .hasMessageContaining("none: No such file");
    assertThatThrownBy(() -> files(app, twin)).hasMessageContaining("would have the same name");
    assertThatThrownBy(() -> files(app, directory.resolve("d/.")))
        .hasMessageContaining("would have the same name");
    assertThatThrownBy(() -> JobFiles.pack(List.of(), Optional.of(app), _ -> {}))
        .hasMessageContaining("cannot download to " + app + ": Not a directory");
    assertThatThrownBy(() -> JobFiles.pack(List.of(), Optional.of(Path.of(".")), _ -> {}))
        .hasMessageContaining("needs a directory with a name");
  }
}
