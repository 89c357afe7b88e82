package dev.muster.operator.state;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.muster.api.v1.JobWarning;
import dev.muster.api.v1.Network.Fabric;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What mpiexec has reported of a run, in its report file or its termination message. A launcher's
 * own command can write to both, so the size and number of warnings are limited.
 *
 * @param fabrics the fastest first
 * @param warnings the first of each reason
 * @param stall where ranks wait, while they do
 * @param attempt the attempt that this is about, if the launcher runs several; else 0
 * @param end how that attempt has ended
 */
public record RunReport(
    List<Fabric> fabrics,
    List<JobWarning> warnings,
    Optional<String> stall,
    int attempt,
    Optional<AttemptEnd> end) {
  public static final RunReport EMPTY = of(List.of(), List.of());
  private static final int MAX_WARNINGS = 16;

  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Pattern REASON = Pattern.compile("[A-Z][A-Za-z0-9]{0,63}");

  public static RunReport of(List<Fabric> fabrics, List<JobWarning> warnings) {
    return new RunReport(fabrics, warnings, Optional.empty(), 0, Optional.empty());
  }

  public static RunReport ofTermination(String text) {
    JsonNode message = terminationMessage(text);
    return EMPTY.plus(
        fabrics(message),
        message.path("warnings").valueStream().flatMap(RunReport::warning).toList());
  }

  /** Parses mpiexec's termination message. Any other text gives a missing node. */
  static JsonNode terminationMessage(String text) {
    JsonNode message = parse(text);
    return message.path("version").intValue() == 1 ? message : MissingNode.getInstance();
  }

  static boolean isReason(String text) {
    return REASON.matcher(text).matches();
  }

  /**
   * This report with the last lines of the report file added. Lines that were added before change
   * nothing.
   */
  public RunReport withLines(String lines) {
    RunReport merged = this;
    for (String line : lines.lines().toList()) {
      merged = merged.with(parse(line));
    }
    return merged;
  }

  private RunReport with(JsonNode report) {
    return switch (report.path("kind").asText()) {
      case "Fabrics" -> plus(fabrics(report), List.of());
      case "Warning" -> plus(List.of(), warning(report).toList());
      case "Stalled" ->
          new RunReport(fabrics, warnings, Optional.of(message(report)), attempt, end);
      case "Resumed" -> new RunReport(fabrics, warnings, Optional.empty(), attempt, end);
      case "AttemptStarted" ->
          new RunReport(
              List.of(),
              List.of(),
              Optional.empty(),
              report.path("attempt").intValue(),
              Optional.empty());
      case "AttemptEnded" ->
          new RunReport(fabrics, warnings, stall, attempt, AttemptEnd.of(report));
      default -> this;
    };
  }

  public RunReport plus(List<Fabric> moreFabrics, List<JobWarning> moreWarnings) {
    Map<String, JobWarning> byReason = new LinkedHashMap<>();
    Stream.concat(warnings.stream(), moreWarnings.stream())
        .forEach(warning -> byReason.putIfAbsent(warning.reason(), warning));
    return new RunReport(
        Stream.concat(fabrics.stream(), moreFabrics.stream()).distinct().sorted().toList(),
        byReason.values().stream().limit(MAX_WARNINGS).toList(),
        stall,
        attempt,
        end);
  }

  private static List<Fabric> fabrics(JsonNode report) {
    List<String> names = report.path("fabrics").valueStream().map(JsonNode::asText).toList();
    return Stream.of(Fabric.values()).filter(fabric -> names.contains(fabric.toString())).toList();
  }

  private static Stream<JobWarning> warning(JsonNode report) {
    String reason = report.path("reason").asText();
    return isReason(reason) ? Stream.of(new JobWarning(reason, message(report))) : Stream.empty();
  }

  private static String message(JsonNode report) {
    return StatusText.truncate(report.path("message").asText());
  }

  private static JsonNode parse(String text) {
    try {
      return JSON.readTree(text);
    } catch (JsonProcessingException notJson) {
      return MissingNode.getInstance();
    }
  }
}
