package dev.muster.plan;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.muster.api.v1.Network;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A worker's secondary interfaces: those in its template's annotation, and those of {@code
 * spec.network.attachment} that the annotation lacks.
 *
 * @param forRanks those that ranks communicate over; others may be for storage, say
 * @param annotation the value of the pod's annotation that asks Multus for all of them
 * @param annotationProblem what is wrong with the template's annotation, if anything, as the end of
 *     a sentence
 */
public record Attachments(
    List<Attachment> all,
    List<Attachment> forRanks,
    String annotation,
    Optional<String> annotationProblem) {
  public static final String ANNOTATION = "k8s.v1.cni.cncf.io/networks";

  public static final Attachments NONE =
      new Attachments(List.of(), List.of(), "", Optional.empty());

  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Pattern NAME = Pattern.compile("[a-z0-9][-a-z0-9.]{0,252}");

  /** The most attachments that a template may name. Each costs the operator an API request. */
  private static final int MAX_WRITTEN = 4 * Network.MAX_ATTACHMENTS;

  /**
   * Merges the spec's attachments into the template's.
   *
   * @param written the template's annotation: names between commas, a JSON list, or blank
   */
  static Attachments of(List<String> wanted, String written, String namespace) {
    if (!written.strip().startsWith("[")) {
      return ofNames(wanted, written, namespace);
    }
    try {
      return ofJson(wanted, (ArrayNode) JSON.readTree(written), namespace);
    } catch (JsonProcessingException e) {
      return withProblem("is not JSON: " + e.getOriginalMessage());
    }
  }

  private static Attachments ofNames(List<String> wanted, String written, String namespace) {
    StringJoiner annotation = new StringJoiner(",");
    List<Attachment> inTemplate = List.of();
    if (!written.isBlank()) {
      annotation.add(written);
      inTemplate = parse(List.of(written.split(",", -1)), namespace);
    }
    List<String> missing = missing(wanted, inTemplate, namespace);
    missing.forEach(annotation::add);
    return checked(inTemplate, wanted, missing, annotation.toString(), namespace);
  }

  private static Attachments ofJson(List<String> wanted, ArrayNode written, String namespace) {
    List<Attachment> inTemplate = new ArrayList<>();
    for (JsonNode element : written) {
      String own = element.path("namespace").asText("");
      inTemplate.add(
          new Attachment(
              own.isEmpty() ? namespace : own,
              element.path("name").asText(""),
              Optional.ofNullable(element.path("interface").textValue())));
    }
    List<String> missing = missing(wanted, inTemplate, namespace);
    for (Attachment added : parse(missing, namespace)) {
      written.addObject().put("name", added.name()).put("namespace", added.namespace());
    }
    return checked(inTemplate, wanted, missing, written.toString(), namespace);
  }

  /**
   * The wanted attachments that the template lacks. A name that is listed twice stands for two
   * interfaces.
   */
  private static List<String> missing(
      List<String> wanted, List<Attachment> inTemplate, String namespace) {
    List<String> unused = new ArrayList<>(inTemplate.stream().map(Attachment::definition).toList());
    List<String> missing = new ArrayList<>();
    for (String name : wanted) {
      if (!unused.remove(Attachment.parse(name, namespace).definition())) {
        missing.add(name);
      }
    }
    return missing;
  }

  private static Attachments checked(
      List<Attachment> inTemplate,
      List<String> wanted,
      List<String> missing,
      String annotation,
      String namespace) {
    if (inTemplate.size() > MAX_WRITTEN) {
      return withProblem("names more than " + MAX_WRITTEN + " networks");
    }
    for (int i = 0; i < inTemplate.size(); i++) {
      Attachment entry = inTemplate.get(i);
      if (!NAME.matcher(entry.name()).matches()
          || !(entry.namespace().equals(namespace) || NAME.matcher(entry.namespace()).matches())) {
        return withProblem("has no NetworkAttachmentDefinition's name in its entry " + (i + 1));
      }
    }
    return new Attachments(
        Stream.concat(inTemplate.stream(), parse(missing, namespace).stream()).toList(),
        wanted.isEmpty() ? List.copyOf(inTemplate) : parse(wanted, namespace),
        annotation,
        Optional.empty());
  }

  private static List<Attachment> parse(List<String> names, String namespace) {
    return names.stream().map(name -> Attachment.parse(name, namespace)).toList();
  }

  private static Attachments withProblem(String annotationProblem) {
    return new Attachments(List.of(), List.of(), "", Optional.of(annotationProblem));
  }
}
