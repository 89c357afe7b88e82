package dev.muster.cli.manifest;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/** One object of a manifest, as it was written. */
public record ManifestObject(JsonNode tree) {
  private static final int MAX_TITLES = 10;

  /** Lists objects for a message. */
  public static String titles(List<ManifestObject> objects) {
    return objects.stream().limit(MAX_TITLES).map(ManifestObject::title).collect(joining(", "))
        + (objects.size() > MAX_TITLES ? " and " + (objects.size() - MAX_TITLES) + " more" : "");
  }

  /** What a message calls the object, such as {@code ConfigMap settings}. */
  public String title() {
    String name = name().isEmpty() ? tree.at("/metadata/generateName").asText("") : name();
    return (kind() + " " + name).strip();
  }

  public String name() {
    return tree.at("/metadata/name").asText("");
  }

  String namespace() {
    return tree.at("/metadata/namespace").asText("");
  }

  String apiVersion() {
    return tree.path("apiVersion").asText("");
  }

  String kind() {
    return tree.path("kind").asText("");
  }

  /** Either field is enough, so that a mistake in the other is reported and no job is skipped. */
  boolean isMeantAsJob() {
    return kind().equalsIgnoreCase("MPIJob") || apiVersion().startsWith("muster.dev/");
  }
}
