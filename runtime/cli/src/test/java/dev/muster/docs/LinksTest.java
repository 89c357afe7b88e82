package dev.muster.docs;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every reference to a file or a heading of the repository leads to one. */
class LinksTest {
  private static final Path CHECKOUT = Path.of("../..").toAbsolutePath().normalize();

  // This file is checked too, so it puts the names of its missing pages together from parts.
  private static final String DOCS = "docs";
  private static final String MARKDOWN = ".md";

  private static final Set<String> SKIPPED_DIRECTORIES = Set.of(".git", "target");

  /**
   * How a message, a help text, the chart, a manifest or a comment names a page, which is by its
   * path from the root. The pages in the root itself have names in capitals.
   */
  private static final Pattern PAGE_IN_SOURCE =
      Pattern.compile("((docs|examples)/[\\w/-]+|(?<![\\w/-])[A-Z]+)\\.md(#[\\w-]+)?");

  @Test
  void linksOfMarkdownFilesAndPagesNamedInSourcesExist() throws IOException {
    assertThat(brokenLinks(CHECKOUT)).isEmpty();
  }

  @Test
  void indexListsEveryPage() throws IOException {
    Path index = CHECKOUT.resolve(DOCS).resolve("README.md");
    List<String> pages =
        files(index.getParent()).stream()
            .filter(file -> isMarkdown(file) && !file.equals(index))
            .map(page -> index.getParent().relativize(page).toString())
            .toList();
    assertThat(MarkdownPage.read(index).links()).containsAll(pages);
  }

  @Test
  void missingFilesAndHeadingsAreFound(@TempDir Path root) throws IOException {
    Files.writeString(
        Files.createDirectory(root.resolve(DOCS)).resolve("page.md"),
        """
        # `muster run FILE`, on 0.1.0
        [fine](#muster-run-file-on-010) [fine](../Main.java) [fine](https://example.com/gone.md)

        | Table |
        |---|
        | [broken](page.md#gone) ![broken](gone.svg) [broken](../Main.java#L1) [broken](../..) |
        """);
    Files.writeString(
        root.resolve("Main.java"),
        "See %1$s/page.md, %1$s/page.md#gone or %1$s/gone.md.".formatted(DOCS));
    Files.writeString(root.resolve("HERE" + MARKDOWN), "# Here\n[broken](src/Gone.java)");
    Files.writeString(
        root.resolve("NOTES.txt"),
        "See HERE%1$s#here, HERE%1$s#gone, GONE%1$s or examples/gone%1$s.".formatted(MARKDOWN));
    assertThat(brokenLinks(root))
        .containsExactlyInAnyOrder(
            DOCS + "/page.md: page.md#gone",
            DOCS + "/page.md: gone.svg",
            DOCS + "/page.md: ../Main.java#L1",
            DOCS + "/page.md: ../..",
            "Main.java: " + DOCS + "/page.md#gone",
            "Main.java: " + DOCS + "/gone.md",
            "HERE" + MARKDOWN + ": src/Gone.java",
            "NOTES.txt: HERE" + MARKDOWN + "#gone",
            "NOTES.txt: GONE" + MARKDOWN,
            "NOTES.txt: examples/gone" + MARKDOWN);
  }

  private static List<String> brokenLinks(Path root) throws IOException {
    List<String> broken = new ArrayList<>();
    for (Path file : files(root)) {
      Path base = isMarkdown(file) ? file : root;
      for (String link : isMarkdown(file) ? MarkdownPage.read(file).links() : pagesNamedIn(file)) {
        URI target = URI.create(link);
        if (!target.isAbsolute() && !exists(root, base, target)) {
          broken.add(root.relativize(file) + ": " + link);
        }
      }
    }
    return broken;
  }

  private static List<String> pagesNamedIn(Path source) throws IOException {
    return PAGE_IN_SOURCE
        .matcher(Files.readString(source, ISO_8859_1))
        .results()
        .map(MatchResult::group)
        .toList();
  }

  /** A link to a line of a source file counts as broken, since the line would move unnoticed. */
  private static boolean exists(Path root, Path base, URI link) throws IOException {
    Path directory = Files.isDirectory(base) ? base : base.getParent();
    Path file = link.getPath().isEmpty() ? base : directory.resolve(link.getPath()).normalize();
    if (!file.startsWith(root) || !Files.exists(file)) {
      return false;
    }
    return link.getFragment() == null
        || (isMarkdown(file) && MarkdownPage.read(file).anchors().contains(link.getFragment()));
  }

  private static boolean isMarkdown(Path file) {
    return file.toString().endsWith(MARKDOWN);
  }

  /** The files below a directory, without Git's and the build's. */
  private static List<Path> files(Path directory) throws IOException {
    List<Path> files = new ArrayList<>();
    try (Stream<Path> entries = Files.list(directory)) {
      for (Path entry : entries.sorted().toList()) {
        if (SKIPPED_DIRECTORIES.contains(entry.getFileName().toString())
            || Files.isSymbolicLink(entry)) {
          continue;
        }
        files.addAll(Files.isDirectory(entry) ? files(entry) : List.of(entry));
      }
    }
    return files;
  }
}
