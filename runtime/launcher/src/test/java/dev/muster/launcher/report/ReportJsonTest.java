package dev.muster.launcher.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.diagnosis.Diagnosis;
import dev.muster.launcher.output.MessageText;
import dev.muster.launcher.protocol.JobFailure;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ReportJsonTest {
  private static final String END = ",\"fabrics\":[],\"warnings\":[]}";

  private static String json(JobFailure failure) {
    return ReportJson.terminationMessage(JobOutcome.of(failure));
  }

  @Test
  void usersTextCannotBreakTheLine() {
    assertThat(MessageText.of(JobFailure.ofJob(new Diagnosis("R", "no a\nb\u001b.", "Fix."), 1)))
        .isEqualTo("no a\\x0ab\\x1b. Fix.");
  }

  @Test
  void jsonLeavesOutWhatIsNotKnown() {
    assertThat(json(JobFailure.ofJob(new Diagnosis("R", "a\\\"b", ""), 2)))
        .isEqualTo(
            "{\"version\":1,\"reason\":\"R\",\"exitCode\":2,\"message\":\"a\\\\\\\"b\"" + END);
  }

  @Test
  void jsonFitsATerminationMessageAndKeepsBothEnds() {
    JobFailure failure = JobFailure.ofRank(1, "h", 3, new Diagnosis("R", "failed.", ""));
    String json = json(failure.withStderr("\u0001😀".repeat(2000) + "end"));
    assertThat(json.getBytes(UTF_8).length).isBetween(3000, 4095);
    assertThat(json)
        .contains("\"message\":\"rank 1 on h failed.\\n")
        .endsWith("\\u0001😀end\"" + END);

    String huge = "€".repeat(60_000);
    Diagnosis wordy = new Diagnosis(huge, huge, huge);
    JobFailure longest = JobFailure.ofHost(huge, wordy).withNotes(List.of(huge)).withStderr(huge);
    String full =
        ReportJson.terminationMessage(
            new JobOutcome(Optional.of(longest), List.of("tcp"), nCopies(64, wordy)));
    assertThat(full.getBytes(UTF_8)).hasSizeLessThan(4096);
    assertThat(full).contains("€\",\"fabrics\":[\"tcp\"],\"warnings\":[{").endsWith("€\"}]}");
  }
}
