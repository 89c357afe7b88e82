package dev.muster.docs;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.ext.heading.anchor.IdGenerator;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.text.TextContentRenderer;

/** A parsed Markdown file. */
final class MarkdownPage {
  private static final Parser PARSER =
      Parser.builder().extensions(List.of(TablesExtension.create())).build();

  private final Node document;

  MarkdownPage(String markdown) {
    document = PARSER.parse(markdown);
  }

  static MarkdownPage read(Path file) throws IOException {
    return new MarkdownPage(Files.readString(file));
  }

  /** The destinations of the page's links and images. */
  List<String> links() {
    return Stream.concat(
            nodes(Link.class).map(Link::getDestination),
            nodes(Image.class).map(Image::getDestination))
        .toList();
  }

  /** The anchors that GitHub gives to the page's headings. */
  List<String> anchors() {
    IdGenerator ids = IdGenerator.builder().build();
    return nodes(Heading.class).map(heading -> ids.generateId(text(heading))).toList();
  }

  /** The fenced blocks, in the order of the page. */
  List<FencedCodeBlock> codeBlocks() {
    return nodes(FencedCodeBlock.class).toList();
  }

  /** The text of the last heading before a block, or nothing if there is none. */
  static String headingOf(Node block) {
    return Stream.iterate(block, node -> node != null, MarkdownPage::before)
        .filter(Heading.class::isInstance)
        .findFirst()
        .map(MarkdownPage::text)
        .orElse("");
  }

  private static Node before(Node node) {
    return node.getPrevious() == null ? node.getParent() : node.getPrevious();
  }

  private static String text(Node node) {
    return TextContentRenderer.builder().build().render(node).strip();
  }

  private <T extends Node> Stream<T> nodes(Class<T> type) {
    return withDescendants(document).filter(type::isInstance).map(type::cast);
  }

  private static Stream<Node> withDescendants(Node node) {
    Stream<Node> children =
        Stream.iterate(node.getFirstChild(), child -> child != null, Node::getNext);
    return Stream.concat(Stream.of(node), children.flatMap(MarkdownPage::withDescendants));
  }
}
