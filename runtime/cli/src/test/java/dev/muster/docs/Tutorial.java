package dev.muster.docs;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.commonmark.node.FencedCodeBlock;

/**
 * The commands of a tutorial page, and the output that the page shows for them.
 *
 * <p>Each {@code sh} block is a step. If a {@code text} block comes before the next step, it is the
 * whole output of this one, whose commands may fail. Otherwise every command of the step must
 * succeed, and the output is not compared. Blocks of other languages are not run.
 *
 * <p>In a {@code text} block, {@code ...} stands for any text within a line, and a line that has
 * nothing else stands for any number of lines. The number of blanks between words does not matter,
 * as the columns of a table are as wide as their contents.
 */
public final class Tutorial {
  /** The script prints this after each step, so that the transcript can be cut into steps. */
  private static final String END_OF_STEP = "[end of step]";

  private static final String ANYTHING = "...";

  private record Step(String commands, Optional<String> shownOutput) {}

  private final String markdown;
  private final Predicate<String> headings;

  Tutorial(String markdown) {
    this(markdown, _ -> true);
  }

  private Tutorial(String markdown, Predicate<String> headings) {
    this.markdown = markdown;
    this.headings = headings;
  }

  public static Tutorial read(Path page) throws IOException {
    return new Tutorial(Files.readString(page));
  }

  /** The same page with a name that the reader chooses, such as a host's, replaced everywhere. */
  public Tutorial replace(String written, String replacement) {
    assertThat(markdown).as("the tutorial").contains(written);
    return new Tutorial(markdown.replace(written, replacement), headings);
  }

  /** The same page with only the steps that stand under the chosen headings. */
  public Tutorial sections(Predicate<String> chosen) {
    return new Tutorial(markdown, headings.and(chosen));
  }

  /**
   * A bash script that runs all steps in one shell, as a reader does, and prints a transcript of
   * their stdout and stderr on its stdout. Run it from a file, since a command may read stdin.
   */
  public String script() {
    StringBuilder script = new StringBuilder("exec 2>&1\nset -o pipefail\n");
    for (Step step : steps()) {
      script.append(step.shownOutput().isPresent() ? "set +e\n" : "set -e\n");
      script.append(step.commands()).append("echo '" + END_OF_STEP + "'\n");
    }
    return script.toString();
  }

  /** Asserts that the {@link #script} ran to its end, and printed what the page shows. */
  public void check(String transcript) {
    List<Step> steps = steps();
    String[] outputs = transcript.split(Pattern.quote(END_OF_STEP + "\n"), -1);
    for (int i = 0; i < steps.size(); i++) {
      String commands = steps.get(i).commands();
      String output = outputs[i];
      assertThat(i + 1)
          .withFailMessage("These commands failed:%n%s%nThey printed:%n%s", commands, output)
          .isLessThan(outputs.length);
      steps
          .get(i)
          .shownOutput()
          .ifPresent(
              shown ->
                  assertThat(normalized(output))
                      .withFailMessage(
                          "For these commands:%n%s%nThe page shows:%n%s%nBut they printed:%n%s",
                          commands, shown, output)
                      .matches(pattern(shown)));
    }
  }

  private List<Step> steps() {
    List<Step> steps = new ArrayList<>();
    for (FencedCodeBlock block : new MarkdownPage(markdown).codeBlocks()) {
      if (!headings.test(MarkdownPage.headingOf(block))) {
        continue;
      }
      if (block.getInfo().equals("sh")) {
        steps.add(new Step(block.getLiteral(), Optional.empty()));
      } else if (block.getInfo().equals("text")) {
        assertThat(!steps.isEmpty() && steps.getLast().shownOutput().isEmpty())
            .withFailMessage("No sh block of its own prints this:%n%s", block.getLiteral())
            .isTrue();
        steps.add(new Step(steps.removeLast().commands(), Optional.of(block.getLiteral())));
      }
    }
    assertThat(steps).as("the tutorial's sh blocks").isNotEmpty();
    return steps;
  }

  private static String pattern(String shownOutput) {
    return normalized(shownOutput).lines().map(Tutorial::linePattern).collect(joining());
  }

  private static String linePattern(String line) {
    if (line.equals(ANYTHING)) {
      return "(?:.*\n)*";
    }
    return Arrays.stream(line.split(Pattern.quote(ANYTHING), -1))
        .map(Pattern::quote)
        .collect(joining(".*", "", "\n"));
  }

  /** The lines with single blanks between their words, each ended by a line feed. */
  private static String normalized(String text) {
    return text.lines().map(line -> line.strip().replaceAll("\\s+", " ") + "\n").collect(joining());
  }
}
