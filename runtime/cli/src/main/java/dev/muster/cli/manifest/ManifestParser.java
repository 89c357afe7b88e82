package dev.muster.cli.manifest;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.muster.diagnosis.DiagnosedException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.reader.ReaderException;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** Reads the documents of a YAML or JSON file, as kubectl does. */
final class ManifestParser {
  /** The most that a manifest may take, both as written and with its aliases expanded. */
  static final int MAX_BYTES = 1 << 20;

  static final int MAX_DEPTH = 50;

  /** Not all JSON is YAML 1.1: its tabs and escaped slashes are not. */
  private static final Pattern JSON = Pattern.compile("\\s*\\{\\s*\"");

  private ManifestParser() {}

  /**
   * Returns the documents that are not empty.
   *
   * @throws DiagnosedException naming the file and the line that is wrong
   */
  static List<JsonNode> documents(String name, InputStream in) throws IOException {
    try {
      return parse(in.readNBytes(MAX_BYTES + 1));
    } catch (CharacterCodingException _) {
      throw wrong(name, "it is not UTF-8 text; save it as UTF-8");
    } catch (JsonProcessingException e) {
      String line = e.getLocation() == null ? "" : "line " + e.getLocation().getLineNr() + ": ";
      // Jackson's advice, on which of its features to change, is not for a user.
      throw wrong(
          name, line + e.getOriginalMessage().replaceFirst("( \\(|: )[^(:]*(`|\\[Source).*", ""));
    } catch (YAMLException e) {
      throw wrong(name, explain(e));
    }
  }

  private static List<JsonNode> parse(byte[] bytes) throws IOException {
    if (bytes.length > MAX_BYTES) {
      throw new YAMLException("a manifest may take at most 1 MiB");
    }
    String text = new UnicodeReader(new ByteArrayInputStream(bytes)).readAllAsString();
    try {
      return JSON.matcher(text).lookingAt() ? json(text) : yaml(text);
    } catch (MarkedYAMLException syntax) {
      int space = text.indexOf('\u00A0');
      if (space < 0) {
        throw syntax;
      }
      long line = text.substring(0, space + 1).lines().count();
      throw new YAMLException(
          explain(syntax) + "; line " + line + " has a no-break space, which is no space to YAML");
    }
  }

  private static List<JsonNode> json(String text) throws IOException {
    return JsonMapper.builder()
        .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
        .build()
        .readerFor(JsonNode.class)
        .<JsonNode>readValues(text)
        .readAll();
  }

  private static List<JsonNode> yaml(String text) {
    LoaderOptions options = new LoaderOptions();
    options.setNestingDepthLimit(MAX_DEPTH);
    options.setMaxAliasesForCollections(Integer.MAX_VALUE); // YamlTree bounds what they expand to.
    YamlTree trees = new YamlTree();
    List<JsonNode> documents = new ArrayList<>();
    for (Node document : new Yaml(options).composeAll(new StringReader(text))) {
      if (document instanceof MappingNode) {
        documents.add(trees.of(document));
      } else if (!document.getTag().equals(Tag.NULL)) {
        throw YamlTree.wrong(
            document, "expected a mapping with apiVersion, kind, metadata and spec");
      }
    }
    return documents;
  }

  private static String explain(YAMLException failure) {
    if (failure instanceof MarkedYAMLException syntax) {
      String problem = YamlTree.at(syntax.getProblemMark()) + ": " + syntax.getProblem();
      return syntax.getContext() == null || syntax.getContextMark() == null
          ? problem
          : problem + ", " + syntax.getContext() + " from " + YamlTree.at(syntax.getContextMark());
    }
    if (failure instanceof ReaderException control) {
      return "YAML does not allow the character U+%04X".formatted(control.getCodePoint());
    }
    return String.valueOf(failure.getMessage());
  }

  static DiagnosedException wrong(String name, @Nullable String problem) {
    return new DiagnosedException("BadManifest", name + ": " + problem, "");
  }
}
