package dev.muster.cli.manifest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/**
 * Turns YAML documents into the JSON that kubectl would send, with aliases and merge keys expanded.
 * Jackson's own YAML reader would put an alias's name in place of its value.
 */
final class YamlTree extends SafeConstructor {
  private static final JsonNodeFactory JSON = JsonNodeFactory.instance;

  /** kubectl reads these as booleans, but SnakeYAML reads them as text. */
  private static final Set<String> SHORT_BOOLEANS = Set.of("y", "Y", "n", "N");

  /** No number that a job can use is longer, and parsing a long one takes quadratic time. */
  private static final int LONGEST_NUMBER = 100;

  private long bytesLeft = ManifestParser.MAX_BYTES;

  /** All the documents that one instance reads count towards one limit. */
  YamlTree() {
    super(new LoaderOptions());
  }

  JsonNode of(Node document) {
    return expand(document, 0);
  }

  static String at(Mark mark) {
    return "line " + (mark.getLine() + 1) + ", column " + (mark.getColumn() + 1);
  }

  static YAMLException wrong(Node node, String problem) {
    return new YAMLException(at(node.getStartMark()) + ": " + problem);
  }

  private JsonNode expand(Node node, int depth) {
    countTowardsLimit(node);
    if (depth > ManifestParser.MAX_DEPTH) {
      throw wrong(node, "aliases nest more than " + ManifestParser.MAX_DEPTH + " levels deep");
    }
    if (node instanceof MappingNode mapping) {
      return mapping(mapping, depth + 1);
    }
    if (node instanceof SequenceNode sequence) {
      ArrayNode array = JSON.arrayNode();
      sequence.getValue().forEach(item -> array.add(expand(item, depth + 1)));
      return array;
    }
    return scalar((ScalarNode) node);
  }

  private void countTowardsLimit(Node node) {
    bytesLeft -= node instanceof ScalarNode scalar ? Math.max(1, scalar.getValue().length()) : 1;
    if (bytesLeft < 0) {
      throw wrong(node, "aliases expand the manifest to more than 1 MiB");
    }
  }

  private ObjectNode mapping(MappingNode mapping, int depth) {
    ObjectNode object = JSON.objectNode();
    Set<String> written = new HashSet<>();
    for (NodeTuple entry : mapping.getValue()) {
      if (!(entry.getKeyNode() instanceof ScalarNode key)) {
        throw wrong(entry.getKeyNode(), "a key must be a string");
      }
      countTowardsLimit(key);
      JsonNode value = expand(entry.getValueNode(), depth);
      if (key.getTag().equals(Tag.MERGE)) {
        for (JsonNode merged : value.isArray() ? value : List.of(value)) {
          if (!merged.isObject()) {
            throw wrong(key, "<< takes a mapping, or a list of mappings");
          }
          merged.forEachEntry(object::putIfAbsent);
        }
      } else if (written.add(key.getValue())) {
        object.set(key.getValue(), value);
      } else {
        throw wrong(key, "the key " + key.getValue() + " is given twice");
      }
    }
    return object;
  }

  private JsonNode scalar(ScalarNode node) {
    Tag tag = node.getTag();
    String text = node.getValue();
    if (tag.equals(Tag.NULL)) {
      return JSON.nullNode();
    }
    if (node.isPlain() && SHORT_BOOLEANS.contains(text)) {
      return JSON.booleanNode(text.equalsIgnoreCase("y"));
    }
    // To kubectl, a date is text, and so is 12:30, which SnakeYAML reads as a number in base 60.
    if (tag.equals(Tag.STR)
        || tag.equals(Tag.TIMESTAMP)
        || tag.equals(Tag.MERGE)
        || text.contains(":")
        || text.length() > LONGEST_NUMBER) {
      return JSON.textNode(text);
    }
    try {
      return switch (constructObject(node)) {
        case Boolean truth -> JSON.booleanNode(truth);
        case Integer whole -> JSON.numberNode(whole);
        case Long whole -> JSON.numberNode(whole);
        case Number other -> JSON.numberNode(other.doubleValue());
        case null, default -> throw unreadable(node);
      };
    } catch (IllegalArgumentException | ClassCastException | YAMLException _) {
      throw unreadable(node);
    }
  }

  private static YAMLException unreadable(ScalarNode node) {
    return wrong(node, "cannot read \"" + node.getValue() + "\" as " + node.getTag());
  }
}
