package dev.muster.launcher.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.muster.diagnosis.Diagnosis;
import dev.muster.launcher.output.MessageText;
import dev.muster.launcher.protocol.JobFailure;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * The JSON objects that the operator reads: the reports of a running job, and its termination
 * message. Each is one line, and its texts are cut short to keep it within a limit. A limit counts
 * the UTF-8 bytes of a text as it is written, with its quotes and escapes.
 */
public final class ReportJson {
  /** Kubernetes keeps only the last 4 KiB of a termination message, which would break the JSON. */
  private static final int TERMINATION_MESSAGE_BYTES = 4_000;

  /** The limit for the message of a report. A container's log splits lines at 16 KiB. */
  private static final int REPORT_MESSAGE_BYTES = 3_500;

  private static final int ALL_WARNINGS_BYTES = 1_800;
  private static final int WARNING_MESSAGE_BYTES = 700;
  private static final int HOST_BYTES = 255;
  private static final int REASON_BYTES = 66;
  private static final int QUOTES_BYTES = 2;
  private static final JsonFactory JSON = new JsonFactory();

  /** Writes the fields of one object. */
  private interface Fields {
    void write(JsonGenerator json) throws IOException;
  }

  private ReportJson() {}

  static String warningReport(Diagnosis warning) {
    return report("Warning", json -> writeWarning(json, warning, REPORT_MESSAGE_BYTES));
  }

  static String fabricsReport(List<String> fabrics) {
    return report("Fabrics", json -> writeFabrics(json, fabrics));
  }

  static String stalledReport(String message) {
    return report(
        "Stalled",
        json -> json.writeStringField("message", truncate(message, REPORT_MESSAGE_BYTES)));
  }

  static String resumedReport() {
    return report("Resumed", _ -> {});
  }

  /** Returns a member of one of these objects as text, which is empty if there is none. */
  static String member(String object, String name) {
    try (JsonParser json = JSON.createParser(object)) {
      json.nextToken();
      for (String next = json.nextFieldName(); next != null; next = json.nextFieldName()) {
        json.nextToken();
        if (next.equals(name)) {
          return json.getText();
        }
        json.skipChildren();
      }
      return "";
    } catch (IOException malformed) {
      return "";
    }
  }

  /** Returns the line in which an agent says that it has lost the launcher of an attempt. */
  public static String launcherLost(String attempt) {
    return object(
        json -> {
          json.writeNumberField("version", 1);
          json.writeStringField("reason", JobFailure.MPIEXEC_LOST);
          if (attempt.matches("\\d{1,9}")) {
            json.writeNumberField("attempt", Integer.parseInt(attempt));
          }
        });
  }

  /** The report that a launcher which runs several attempts has begun one. */
  public static String attemptStartedReport(int attempt) {
    return report("AttemptStarted", json -> json.writeNumberField("attempt", attempt));
  }

  /**
   * The report that such an attempt has ended and its ranks are gone, with its termination message.
   */
  public static String attemptEndedReport(
      int attempt, int exitCode, JobOutcome outcome, Instant time) {
    return report(
        "AttemptEnded",
        json -> {
          json.writeNumberField("attempt", attempt);
          json.writeNumberField("exitCode", exitCode);
          json.writeNumberField("time", time.toEpochMilli());
          json.writeStringField("message", terminationMessage(outcome));
        });
  }

  /** To fit, the message loses the start of the rank's stderr first, and then its own end. */
  public static String terminationMessage(JobOutcome outcome) {
    if (outcome.failure().isEmpty()) {
      return terminationMessage(outcome, "");
    }
    JobFailure failure = outcome.failure().get();
    int room = TERMINATION_MESSAGE_BYTES - bytes(terminationMessage(outcome, "")) + QUOTES_BYTES;
    while (!failure.stderr().isEmpty() && !fits(MessageText.of(failure), room)) {
      failure = failure.withStderr(failure.stderr().substring(failure.stderr().length() / 8 + 1));
    }
    return terminationMessage(outcome, truncate(MessageText.of(failure), room));
  }

  private static String terminationMessage(JobOutcome outcome, String message) {
    return object(
        json -> {
          json.writeNumberField("version", 1);
          if (outcome.failure().isPresent()) {
            writeFailure(json, outcome.failure().get());
          } else {
            json.writeStringField("reason", "Completed");
            json.writeNumberField("exitCode", 0);
          }
          json.writeStringField("message", message);
          writeFabrics(json, outcome.fabrics());
          json.writeArrayFieldStart("warnings");
          for (String warning : warningsThatFit(outcome.warnings())) {
            json.writeRawValue(warning);
          }
          json.writeEndArray();
        });
  }

  private static List<String> warningsThatFit(List<Diagnosis> warnings) {
    List<String> kept = new ArrayList<>();
    int used = 1; // The opening bracket. A comma or the closing bracket follows each warning.
    for (Diagnosis warning : warnings) {
      String object = object(json -> writeWarning(json, warning, WARNING_MESSAGE_BYTES));
      if (used + bytes(object) < ALL_WARNINGS_BYTES) {
        kept.add(object);
        used += bytes(object) + 1;
      }
    }
    return kept;
  }

  private static void writeFailure(JsonGenerator json, JobFailure failure) throws IOException {
    json.writeStringField("reason", truncate(failure.diagnosis().reason(), REASON_BYTES));
    if (failure.rank() != JobFailure.NO_RANK) {
      json.writeNumberField("rank", failure.rank());
    }
    if (!failure.host().isEmpty()) {
      json.writeStringField("host", truncate(failure.host(), HOST_BYTES));
    }
    json.writeNumberField("exitCode", failure.exitCode());
  }

  private static void writeWarning(JsonGenerator json, Diagnosis warning, int messageBytes)
      throws IOException {
    json.writeStringField("reason", truncate(warning.reason(), REASON_BYTES));
    json.writeStringField("message", truncate(MessageText.oneLine(warning.text()), messageBytes));
  }

  private static void writeFabrics(JsonGenerator json, List<String> fabrics) throws IOException {
    json.writeFieldName("fabrics");
    json.writeArray(fabrics.toArray(String[]::new), 0, fabrics.size());
  }

  private static String report(String kind, Fields fields) {
    return object(
        json -> {
          json.writeStringField("kind", kind);
          fields.write(json);
        });
  }

  private static String object(Fields fields) {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = JSON.createGenerator(text)) {
      json.writeStartObject();
      fields.write(json);
      json.writeEndObject();
    } catch (IOException impossibleInMemory) {
      throw new UncheckedIOException(impossibleInMemory);
    }
    return text.toString();
  }

  private static boolean fits(String text, int limit) {
    return truncate(text, limit).length() == text.length();
  }

  /** The longest start of a text that is within a limit. No character is cut in two. */
  private static String truncate(String text, int limit) {
    int room = limit - QUOTES_BYTES;
    for (int at = 0; at < text.length(); at = text.offsetByCodePoints(at, 1)) {
      StringBuilder escaped = new StringBuilder();
      JsonStringEncoder.getInstance()
          .quoteAsString(Character.toString(text.codePointAt(at)), escaped);
      room -= bytes(escaped.toString());
      if (room < 0) {
        return text.substring(0, at);
      }
    }
    return text;
  }

  private static int bytes(String text) {
    return text.getBytes(UTF_8).length;
  }
}
