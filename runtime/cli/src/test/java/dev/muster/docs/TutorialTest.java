package dev.muster.docs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The tests of the tutorials pass only if a page and its commands agree. */
class TutorialTest {
  private static void follow(String markdown) throws IOException {
    Tutorial tutorial = new Tutorial(markdown);
    Process bash = new ProcessBuilder("bash", "-c", tutorial.script()).start();
    tutorial.check(new String(bash.getInputStream().readAllBytes(), UTF_8));
  }

  @Test
  void stepsShareAShellAndDotsStandForWhatVaries() throws IOException {
    follow(
        """
        ```sh
        name=pi
        ```
        ```yaml
        not: run
        ```
        ```sh
        seq 3; echo "$name    has pid $$." >&2; false
        ```
        ```text
        ...
        pi has pid ....
        ...
        ```
        """);
  }

  @ParameterizedTest
  @ValueSource(strings = {"one", "one\ntwo\nthree", "one\nt.o", "o...o", "two\n..."})
  void outputThatDiffersFromThePageFails(String shown) {
    String page = "```sh\necho one; echo two\n```\n```text\n" + shown + "\n```\n";
    assertThatThrownBy(() -> follow(page)).hasMessageContaining("But they printed");
  }

  @ParameterizedTest
  @ValueSource(strings = {"false\ntrue", "false | sort"})
  void commandThatFailsWhereThePageShowsNoOutputFails(String commands) {
    assertThatThrownBy(() -> follow("```sh\n" + commands + "\n```\n"))
        .hasMessageContaining("These commands failed");
  }

  @Test
  void onlyTheStepsOfTheChosenSectionsRun() {
    Tutorial tutorial =
        new Tutorial("## One\n```sh\nfirst\n```\n## Two\n1. A list\n   ```sh\n   second\n   ```\n");
    assertThat(tutorial.sections("Two"::equals).script())
        .contains("second")
        .doesNotContain("first");
  }

  @Test
  void outputThatNoCommandPrintsFails() {
    assertThatThrownBy(() -> follow("```text\none\n```\n")).hasMessageContaining("No sh block");
  }
}
