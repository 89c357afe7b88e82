package dev.muster.cli.submit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.muster.launcher.pod.TarWriter;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResultsStoreTest {
  private static final List<String> PODS = List.of("w0", "w1");

  @TempDir Path scratch;
  private Path out;
  private final List<String> said = new ArrayList<>();
  private int jobs;

  @BeforeEach
  void makeDirectory() throws IOException {
    out = Files.createDirectory(scratch.resolve("out"));
  }

  private Instant clock() {
    return JobFiles.pack(List.of(), Optional.of(out), _ -> {}).packedAt();
  }

  /** Returns once the file system's clock has moved on, as it has when a real job runs. */
  private ResultsStore submit() {
    Instant time = clock();
    await()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(1))
        .until(() -> clock().isAfter(time));
    return new ResultsStore(out, "job" + ++jobs, time);
  }

  private static void write(Path directory, Map<String, String> files) throws IOException {
    for (Map.Entry<String, String> file : files.entrySet()) {
      Files.createDirectories(directory.resolve(file.getKey()).getParent());
      Files.writeString(directory.resolve(file.getKey()), file.getValue());
    }
  }

  private byte[] archive(Map<String, String> files) throws IOException {
    Path pod = Files.createTempDirectory(scratch, "pod");
    write(pod, files);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    TarWriter archive = new TarWriter(bytes);
    archive.add(pod, "");
    archive.finish();
    return bytes.toByteArray();
  }

  private void download(ResultsStore job, int attempt, String pod, Map<String, String> files)
      throws IOException {
    job.receive(attempt, pod, new ByteArrayInputStream(archive(files)));
  }

  private boolean end(ResultsStore job, int attempt, boolean succeeded) throws IOException {
    said.clear();
    boolean inPlace = job.merge(attempt, succeeded, PODS, said::add);
    job.cleanUp();
    return inPlace;
  }

  private boolean run(boolean succeeds, Map<String, String> files) throws IOException {
    ResultsStore job = submit();
    download(job, 1, "w0", files);
    return end(job, 1, succeeds);
  }

  /** All files in the directory, with KEPT for the name of the one that Muster keeps. */
  private Map<String, String> files() throws IOException {
    Map<String, String> files = new TreeMap<>();
    try (Stream<Path> tree = Files.walk(out)) {
      for (Path file : tree.filter(Files::isRegularFile).toList()) {
        files.put(
            out.relativize(file).toString().replace(TarWriter.KEPT_DIRECTORY, "KEPT"),
            Files.readString(file));
      }
    }
    return files;
  }

  private void assumeExtendedAttributes() throws IOException {
    assumeTrue(
        Files.getFileStore(out).supportsFileAttributeView("user"),
        "needs a file system with extended attributes");
  }

  @Test
  void noPodsFileIsLostToAnothers() throws IOException {
    ResultsStore job = submit();
    download(
        job, 1, "w0", Map.of("same", "s", "log", "0", "log.w1", "own", "d/a", "a", "x", "file"));
    download(job, 1, "w1", Map.of("same", "s", "log", "1", "d/b", "b", "x/y", "y"));

    assertThat(end(job, 1, true)).isTrue();
    assertThat(files())
        .isEqualTo(
            Map.of(
                "same",
                "s",
                "log",
                "0",
                "log.w1",
                "own",
                "log.w1.w1",
                "1",
                "d/a",
                "a",
                "d/b",
                "b",
                "x",
                "file",
                "x.w1/y",
                "y"));
    assertThat(out.resolve(TarWriter.KEPT_DIRECTORY)).doesNotExist();
  }

  @Test
  void theOrdinaryLoopLeavesOnlyTheLatestResult() throws IOException {
    assumeExtendedAttributes();
    run(false, Map.of("result", ""));
    run(true, Map.of("result", "first"));
    run(true, Map.of("result", "second"));

    assertThat(files()).isEqualTo(Map.of("result", "second"));
    assertThat(said).containsExactly("downloaded 1 file(s) to " + out + ".");
  }

  @Test
  void aFailedJobLeavesAGoodResultInPlaceAndStillGivesItsOwn() throws IOException {
    run(true, Map.of("result", "good"));
    run(false, Map.of("result", "", "log", "why"));

    assertThat(files())
        .isEqualTo(Map.of("result", "good", "log", "why", "KEPT/job2/attempt-1/w0/result", ""));
    assertThat(said.getLast()).contains("did not succeed", "job2/attempt-1/w0/result");
  }

  @Test
  void aFailedJobTakesTheNameFromAnotherFailedOnesFileAndKeepsThat() throws IOException {
    assumeExtendedAttributes();
    run(false, Map.of("log", "first"));
    run(false, Map.of("log", "second"));

    assertThat(files()).isEqualTo(Map.of("log", "second", "KEPT/job2/replaced/log", "first"));
  }

  @Test
  void whatTheUserWroteBeforeIsKeptAside() throws IOException {
    run(true, Map.of("edited", "result"));
    write(out, Map.of("edited", "RESULT", "own", "mine"));

    assertThat(run(true, Map.of("edited", "new", "own/inside", "new"))).isTrue();
    assertThat(files())
        .isEqualTo(
            Map.of(
                "edited", "new",
                "own/inside", "new",
                "KEPT/job2/replaced/edited", "RESULT",
                "KEPT/job2/replaced/own", "mine"));
  }

  @Test
  void aFileThatChangedMeanwhileAndADirectoryStayInPlace() throws IOException {
    write(out, Map.of("data", "uploaded", "dir/inside", "mine"));
    ResultsStore job = submit();
    Files.setLastModifiedTime(
        Files.writeString(out.resolve("data"), "edited"), FileTime.fromMillis(0));
    download(job, 1, "w0", Map.of("data", "rank's", "dir", "a file"));

    assertThat(end(job, 1, true)).isFalse();
    assertThat(files())
        .isEqualTo(
            Map.of(
                "data", "edited",
                "dir/inside", "mine",
                "KEPT/job1/attempt-1/w0/data", "rank's",
                "KEPT/job1/attempt-1/w0/dir", "a file"));
  }

  @Test
  void aLinkToAFileIsReplacedAndOneToADirectoryIsFollowed() throws IOException {
    Path far = scratch.resolve("far");
    write(far, Map.of("file", "precious", "dir/old", "mine"));
    Files.createSymbolicLink(out.resolve("file"), far.resolve("file"));
    Files.createSymbolicLink(out.resolve("dir"), far.resolve("dir"));

    assertThat(run(true, Map.of("file", "new", "dir/old", "new"))).isTrue();
    assertThat(far.resolve("file")).hasContent("precious");
    assertThat(far.resolve("dir/old")).hasContent("new");
    assertThat(files())
        .isEqualTo(
            Map.of(
                "file", "new",
                "KEPT/job1/replaced/file", "precious",
                "KEPT/job1/replaced/dir/old", "mine"));
  }

  @Test
  void anEarlierAttemptFillsOnlyTheNamesThatAreLeft() throws IOException {
    ResultsStore job = submit();
    download(job, 1, "w0", Map.of("log", "first", "part1", "1"));
    download(job, 2, "w0", Map.of("log", "second"));

    assertThat(end(job, 2, true)).isTrue();
    assertThat(files())
        .isEqualTo(Map.of("log", "second", "part1", "1", "KEPT/job1/attempt-1/w0/log", "first"));
  }

  @Test
  void aDownloadThatIsCutChangesNothingAndDoesNotCount() throws IOException {
    write(out, Map.of("a", "old"));
    ResultsStore job = submit();
    byte[] whole = archive(Map.of("a", "new", "b", "new"));
    ByteArrayInputStream cut = new ByteArrayInputStream(Arrays.copyOf(whole, whole.length - 2));

    assertThatIOException().isThrownBy(() -> job.receive(1, "w0", cut));
    assertThat(job.has(1, "w0")).isFalse();
    assertThat(files()).isEqualTo(Map.of("a", "old"));
  }

  /**
   * The model: every text is still somewhere, unless it was in place before a job that succeeded.
   */
  @Test
  void noSequenceOfJobsAndEditsLosesATextButAnEarlierResult() throws IOException {
    List<String> names = List.of("a", "b", "a.w1", "c/a", "c/b");
    Random random = new Random(1);
    Set<String> due = new HashSet<>();
    for (int round = 0; round < 40; round++) {
      Set<String> replaceable = new HashSet<>();
      files()
          .forEach(
              (name, text) -> {
                if (!name.startsWith("KEPT") && text.startsWith("result")) {
                  replaceable.add(text);
                }
              });
      ResultsStore job = submit();
      Map<String, String> edit = Map.of(names.get(random.nextInt(5)), "edit " + round);
      edit.keySet().stream().map(files()::get).forEach(due::remove);
      write(out, edit);
      due.addAll(edit.values());
      int attempts = 1 + random.nextInt(2);
      for (int attempt = 1; attempt <= attempts; attempt++) {
        for (String pod : PODS) {
          Map<String, String> results = new HashMap<>();
          for (int i = 0; i < 2; i++) {
            results.put(names.get(random.nextInt(5)), "result " + random.nextLong());
          }
          download(job, attempt, pod, results);
          due.addAll(results.values());
        }
      }
      boolean succeeds = random.nextBoolean();
      end(job, attempts, succeeds);
      if (succeeds) {
        due.removeAll(replaceable);
      }
      assertThat(files()).containsAllEntriesOf(edit);
      assertThat(files().values()).containsAll(due);
    }
  }
}
