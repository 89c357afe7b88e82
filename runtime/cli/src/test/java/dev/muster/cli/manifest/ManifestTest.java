package dev.muster.cli.manifest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.muster.api.v1.MPIJobSpec;
import dev.muster.diagnosis.DiagnosedException;
import dev.muster.validation.Validation;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ManifestTest {
  private static final String JOB =
      """
      apiVersion: muster.dev/v1
      kind: MPIJob
      metadata: {name: demo}
      spec:
        command: [echo, größe]
        workers: 2
      """;

  private static final String MAP =
      "{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}}\n";

  private static MPIJobSpec read(byte[] bytes) throws IOException {
    return manifest(bytes).jobs(Validation::accept).getFirst().getSpec();
  }

  private static Manifest manifest(byte[] bytes) throws IOException {
    return new Manifest("job.yaml", new ByteArrayInputStream(bytes));
  }

  private static MPIJobSpec read(String text) throws IOException {
    return read(text.getBytes(UTF_8));
  }

  static Stream<Arguments> savedForms() {
    return Stream.of(
        argumentSet("clean", JOB.getBytes(UTF_8)),
        argumentSet("CRLF", JOB.replace("\n", "\r\n").getBytes(UTF_8)),
        argumentSet("BOM", ("\uFEFF" + JOB).getBytes(UTF_8)),
        argumentSet("PowerShell's UTF-16", ("\uFEFF" + JOB).getBytes(UTF_16LE)),
        argumentSet("empty documents", ("---\n# a\n---\n" + JOB + "---\n\n").getBytes(UTF_8)),
        argumentSet(
            "JSON, with tabs",
            """
            {
            \t"apiVersion": "muster.dev\\/v1", "kind": "MPIJob", "metadata": {"name": "demo"},
            \t"spec": {
            \t\t"command": ["echo", "gr\\u00f6ße"], "workers":2
            \t}
            }
            """
                .getBytes(UTF_8)));
  }

  @ParameterizedTest
  @MethodSource("savedForms")
  void readsAFileHoweverItWasSaved(byte[] saved) throws IOException {
    MPIJobSpec spec = read(saved);
    assertThat(spec.command()).containsExactly("echo", "größe");
    assertThat(spec.workers()).isEqualTo(2);
  }

  static Stream<Arguments> severalObjects() throws IOException {
    String second = JOB.replace("demo", "second");
    List<String> objects = new ArrayList<>();
    for (String yaml : List.of(JOB, MAP, second)) {
      objects.add(new YAMLMapper().readTree(yaml).toString());
    }
    String list = "{\"apiVersion\": \"v1\", \"kind\": \"%s\", \"items\": [%s]}\n";
    return Stream.of(
        argumentSet("documents", JOB + "---\n" + MAP + "--- # next\n" + second),
        argumentSet(
            "CRLF", ("\uFEFF" + JOB + "---\n" + MAP + "---\n" + second).replace("\n", "\r\n")),
        argumentSet("a stream of JSON", String.join("\n", objects)),
        argumentSet("a List", list.formatted("List", String.join(",", objects))),
        argumentSet(
            "lists within a document",
            JOB
                + "---\n"
                + list.formatted(
                    "List", objects.get(1) + "," + list.formatted("MPIJobList", objects.get(2)))));
  }

  @ParameterizedTest
  @MethodSource("severalObjects")
  void findsEveryObjectInTheOrderOfTheFile(String text) throws IOException {
    Manifest manifest = manifest(text.getBytes(UTF_8));
    assertThat(manifest.jobs(Validation::accept))
        .extracting(job -> job.getMetadata().getName())
        .containsExactly("demo", "second");
    assertThat(ManifestObject.titles(manifest.others())).isEqualTo("ConfigMap settings");
    assertThatThrownBy(() -> manifest.onlyJob(Validation::accept))
        .hasMessageContaining("move MPIJob second, ConfigMap settings to another file");
  }

  @Test
  void expandsAliasesAndMergeKeys() throws IOException {
    MPIJobSpec spec =
        read(JOB + "  env: [&a {name: A, value: &v x}, {<<: *a, name: B}, {name: C, value: *v}]");
    assertThat(spec.env())
        .extracting(variable -> variable.getName() + "=" + variable.getValue())
        .containsExactly("A=x", "B=x", "C=x");
  }

  @Test
  void datesAndTimesStayText() throws IOException {
    assertThat(read(JOB.replace("größe", "2026-01-02, 12:30, 'n'")).command())
        .containsExactly("echo", "2026-01-02", "12:30", "n");
  }

  static Stream<Arguments> malformed() {
    StringBuilder bomb = new StringBuilder("a0: &a0 [x, x, x, x, x, x, x, x, x]\n");
    for (int i = 1; i < 12; i++) {
      bomb.append("a%d: &a%d [%s]\n".formatted(i, i, ("*a" + (i - 1) + ",").repeat(9)));
    }
    String aliased = "---\na: &a " + "x".repeat(1000) + "\nb: [" + "*a,".repeat(500) + "]\n";
    return Stream.of(
        argumentSet("syntax", JOB.replace("größe]", "größe"), "line 6, column 10: expected ','"),
        argumentSet("tab", JOB.replace("  workers", "\tworkers"), "line 6, column 1: found char"),
        argumentSet("unknown field", JOB + "  colour: red", "spec.colour: unknown field"),
        argumentSet("misspelt field", JOB.replace("workers", "worker"), "did you mean workers?"),
        argumentSet("wrong type", JOB.replace(": 2", ": two"), "spec.workers: must be a whole"),
        argumentSet("number for text", JOB.replace("größe", "3"), "spec.command[1]: must be a str"),
        argumentSet("kubectl's boolean", JOB.replace("größe", "n"), "put it in quotes"),
        argumentSet("infinity", JOB.replace(": 2", ": .inf"), "spec.workers: must be a whole"),
        argumentSet("kind's case", JOB.replace("MPIJob", "MpiJob"), "kind: must be MPIJob"),
        argumentSet("wrong group", JOB.replace("muster.dev", "muster.io"), "apiVersion: must be"),
        argumentSet("wrong kind", JOB.replace("MPIJob", "Job"), "kind: must be MPIJob"),
        argumentSet("duplicate key", JOB + "  workers: 3", "line 7, column 3: the key workers is"),
        argumentSet("a job twice", JOB + "---\n" + JOB, "MPIJob demo is given twice"),
        argumentSet(
            "a later job",
            JOB + "---\n" + JOB.replace("demo", "b") + "  colour: red",
            "MPIJob b: spec.colour: unknown field"),
        argumentSet("no job", MAP, "it has no MPIJob, only ConfigMap settings"),
        argumentSet("no kind", JOB + "---\na: b", "document 2: expected an object with apiVersion"),
        argumentSet("a wrong item", "{kind: List, items: [1]}", "items[0]: expected an object"),
        argumentSet("no items", "{kind: List, item: []}", "items: must be a list"),
        argumentSet("an empty list", "{kind: List, items: []}", "it is empty"),
        argumentSet("aliases of all documents", aliased.repeat(3), "aliases expand the manifest"),
        argumentSet("JSON cut short", "{\"a\":\n[1", "line 2: Unexpected end-of-input"),
        argumentSet("JSON key twice", "{\"a\": 1,\n\"a\": 2}", "line 2: Duplicate field 'a'"),
        argumentSet("JSON and more", "{\"a\": 1}\n]", "line 2: Unexpected close marker"),
        argumentSet("JSON too deep", "{\"a\":" + "[".repeat(100_000), "nesting depth"),
        argumentSet("no document", "# nothing\n", "it is empty"),
        argumentSet("no mapping", "hello", "line 1, column 1: expected a mapping"),
        argumentSet("unknown alias", JOB.replace("größe", "*a"), "line 5, column 19: found undef"),
        argumentSet("a tag", JOB.replace(": 2", ": !!int x"), "line 6, column 12: cannot read"),
        argumentSet("a template", JOB.replace(": 2", ": {{ n }}"), "line 6, column 13: a key must"),
        argumentSet("control character", JOB + "\0", "U+0000"),
        argumentSet("too large", JOB + "#".repeat(1 << 20), "at most 1 MiB"),
        argumentSet("too deep", "a: " + "[".repeat(100_000), "max 50"),
        argumentSet("alias bomb", bomb.toString(), "aliases expand the manifest to more than"),
        argumentSet("alias loop", "a: &a [*a]", "line 1, column 4: aliases nest more than 50"));
  }

  @ParameterizedTest
  @MethodSource("malformed")
  void namesTheFileAndWhatIsWrongInOneLine(String text, String expected) {
    assertThatThrownBy(() -> read(text))
        .isInstanceOf(DiagnosedException.class)
        .hasMessageStartingWith("job.yaml: ")
        .hasMessageContaining(expected)
        .hasMessageNotContaining("\n");
  }

  @Test
  void anyDamageGivesAJobOrADiagnosis() throws IOException {
    String[] pieces =
        ("{|}|[|]|: |- |? |,|\n|  |\t|'|\"|\\|#|&a |*a|<<: |!!int |!!binary |!!set |!x |---\n|%|>\n|~"
                + "|0x|-1|1e999|99999999999999999999|null|\uFEFF|\uD83D")
            .split("\\|", -1);
    String yaml = JOB + "  env: [{name: A, value: b}]\n  resources: {limits: {cpu: 1}}\n";
    String json =
        """
        {"apiVersion": "muster.dev/v1", "kind": "MPIJob", "metadata": {"name": "demo"},
         "spec": {"command": ["a"], "workers": 2, "runPolicy": {"backoffLimit": 1}}}
        """;
    Random random = new Random(1);
    int accepted = 0;
    for (int i = 0; i < 4000; i++) {
      StringBuilder text = new StringBuilder(i % 4 == 0 ? json : yaml);
      for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
        int at = random.nextInt(text.length());
        text.replace(at, at + random.nextInt(3), pieces[random.nextInt(pieces.length)]);
      }
      try {
        assertThat(read(text.toString()).workers()).as("%s", text).isPositive();
        accepted++;
      } catch (DiagnosedException refused) {
        assertThat(refused).as("%s", text).hasMessageStartingWith("job.yaml: ");
      } catch (RuntimeException crash) {
        throw new AssertionError(text.toString(), crash);
      }
    }
    assertThat(accepted).as("the damage is slight enough to reach validation").isPositive();
  }

  @Test
  void namesANoBreakSpaceThatSpoilsTheSyntax() {
    assertThatThrownBy(() -> read("apiVersion:\u00A0v1\nkind: MPIJob\n"))
        .hasMessageContaining("line 1 has a no-break space");
  }

  @Test
  void refusesAnotherEncodingRatherThanGuess() {
    assertThatThrownBy(() -> read(JOB.getBytes(ISO_8859_1))).hasMessageContaining("not UTF-8");
  }
}
