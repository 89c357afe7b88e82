package dev.muster.cli.manifest;

import com.fasterxml.jackson.databind.JsonNode;
import dev.muster.launcher.os.NativeText;
import io.fabric8.kubernetes.api.model.ConfigMapKeySelector;
import io.fabric8.kubernetes.api.model.EnvFromSource;
import io.fabric8.kubernetes.api.model.EnvVarSource;
import io.fabric8.kubernetes.api.model.SecretKeySelector;
import java.util.Base64;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The ConfigMaps and Secrets of a manifest, as sources of a container's variables. */
public final class ConfigData {
  private static final String CONFIG_MAP = "ConfigMap";
  private static final String SECRET = "Secret";

  private record Data(Map<String, String> values) {}

  private final Manifest manifest;

  /** The objects by title, in each of the namespaces that has one. */
  private final Map<String, Map<String, Data>> objects;

  private final String namespace;

  private ConfigData(Manifest manifest, Map<String, Map<String, Data>> objects, String namespace) {
    this.manifest = manifest;
    this.objects = objects;
    this.namespace = namespace;
  }

  /** Reads them all. Of two with one name the later counts, as it would replace the earlier. */
  public static ConfigData of(Manifest manifest) {
    ConfigData all = new ConfigData(manifest, new HashMap<>(), "");
    for (ManifestObject object : manifest.others()) {
      if (isSource(object)) {
        all.objects
            .computeIfAbsent(object.title(), _ -> new LinkedHashMap<>())
            .put(object.namespace(), new Data(all.values(object)));
      }
    }
    return all;
  }

  public static boolean isSource(ManifestObject object) {
    return object.apiVersion().equals("v1") && List.of(CONFIG_MAP, SECRET).contains(object.kind());
  }

  /**
   * The view of a job in this namespace. An empty one is kubectl's current namespace, which may be
   * any.
   */
  public ConfigData in(String jobNamespace) {
    return new ConfigData(manifest, objects, jobNamespace);
  }

  /** The variables of an {@code envFrom} entry, with its prefix, if the manifest has the object. */
  public Optional<Map<String, String>> variables(EnvFromSource source) {
    Optional<Map<String, String>> found =
        source.getConfigMapRef() != null
            ? find(CONFIG_MAP, source.getConfigMapRef().getName())
            : Optional.ofNullable(source.getSecretRef())
                .flatMap(secret -> find(SECRET, secret.getName()));
    String prefix = source.getPrefix() == null ? "" : source.getPrefix();
    return found.map(
        values -> {
          Map<String, String> variables = new LinkedHashMap<>();
          values.forEach((key, value) -> variables.put(prefix + key, value));
          return variables;
        });
  }

  /** Whether the manifest has the object that a {@code valueFrom} refers to. */
  public boolean has(EnvVarSource source) {
    return KeyReference.of(source).flatMap(key -> find(key.kind(), key.name())).isPresent();
  }

  /**
   * The value of a {@code valueFrom}. It is empty if the manifest lacks the object, or the object
   * lacks an optional key.
   */
  public Optional<String> value(EnvVarSource source) {
    return KeyReference.of(source)
        .flatMap(key -> find(key.kind(), key.name()).flatMap(values -> value(key, values)));
  }

  private Optional<String> value(KeyReference key, Map<String, String> values) {
    if (!values.containsKey(key.key()) && !Boolean.TRUE.equals(key.optional())) {
      throw manifest.wrong(
          "%s %s has no key %s, which env refers to".formatted(key.kind(), key.name(), key.key()));
    }
    return Optional.ofNullable(values.get(key.key()));
  }

  private Optional<Map<String, String>> find(String kind, @Nullable String name) {
    Map<String, Data> byNamespace = objects.getOrDefault(kind + " " + name, Map.of());
    return Optional.ofNullable(byNamespace.get(namespace))
        .or(() -> Optional.ofNullable(byNamespace.get("")))
        .or(() -> byNamespace.values().stream().filter(_ -> namespace.isEmpty()).findFirst())
        .map(Data::values);
  }

  /** No message shows a value, since it may be a secret. */
  private Map<String, String> values(ManifestObject object) {
    Map<String, String> values = strings(object, "data");
    if (object.kind().equals(SECRET)) {
      values.replaceAll((key, encoded) -> decode(object, key, encoded));
      values.putAll(strings(object, "stringData"));
    }
    return values;
  }

  private Map<String, String> strings(ManifestObject object, String field) {
    JsonNode written = object.tree().path(field);
    if (object.tree().hasNonNull(field) && !written.isObject()) {
      throw manifest.wrong(object.title() + ": " + field + ": must be a mapping");
    }
    Map<String, String> strings = new LinkedHashMap<>();
    written.forEachEntry(
        (key, value) -> {
          if (!value.isTextual() && !value.isNull()) {
            throw manifest.wrong(
                "%s: %s.%s: must be a string; put it in quotes"
                    .formatted(object.title(), field, key));
          }
          strings.put(key, value.asText(""));
        });
    return strings;
  }

  private String decode(ManifestObject secret, String key, String encoded) {
    try {
      // The API server skips line breaks, which the base64 command adds to a long value.
      return NativeText.decode(Base64.getDecoder().decode(encoded.replaceAll("[\r\n]", "")));
    } catch (IllegalArgumentException _) {
      throw manifest.wrong(
          "%s: data.%s: must be base64; plain text goes into stringData"
              .formatted(secret.title(), key));
    }
  }

  private record KeyReference(
      String kind, @Nullable String name, @Nullable String key, @Nullable Boolean optional) {
    static Optional<KeyReference> of(EnvVarSource source) {
      ConfigMapKeySelector map = source.getConfigMapKeyRef();
      SecretKeySelector secret = source.getSecretKeyRef();
      if (map != null) {
        return Optional.of(
            new KeyReference(CONFIG_MAP, map.getName(), map.getKey(), map.getOptional()));
      }
      return secret == null
          ? Optional.empty()
          : Optional.of(
              new KeyReference(SECRET, secret.getName(), secret.getKey(), secret.getOptional()));
    }
  }
}
