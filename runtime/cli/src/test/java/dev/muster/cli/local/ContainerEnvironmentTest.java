package dev.muster.cli.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.muster.cli.manifest.ConfigData;
import dev.muster.cli.manifest.Manifest;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.EnvVarSource;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ContainerEnvironmentTest {
  private static final String JOB = "{apiVersion: muster.dev/v1, kind: MPIJob}\n---\n";
  private static final String SOURCES =
      """
      {apiVersion: v1, kind: ConfigMap, metadata: {name: map}, data: {A: replaced}}
      ---
      {apiVersion: v1, kind: ConfigMap, metadata: {name: map}, data: {A: $(B), B: map, C: map}}
      ---
      {apiVersion: v1, kind: ConfigMap, metadata: {name: far, namespace: other}, data: {A: far}}
      ---
      apiVersion: v1
      kind: Secret
      metadata: {name: secret, namespace: ours}
      data: {C: "Z3LD\\ntsOfZQ==", D: bG9zZXM=}
      stringData: {D: wins}
      """;

  @TempDir Path scratch;

  private Map<String, String> resolve(List<EnvVar> env) {
    return resolve(new ContainerBuilder().withEnv(env).build(), "");
  }

  private Map<String, String> resolve(String container, String objects) throws IOException {
    return resolve(new YAMLMapper().readValue(container, Container.class), objects);
  }

  private Map<String, String> resolve(Container container, String objects) {
    try {
      Path file = Files.writeString(scratch.resolve("job.yaml"), JOB + objects);
      ConfigData config = ConfigData.of(Manifest.read(file.toString())).in("ours");
      return ContainerEnvironment.of(container, config, "/home", Map.of("SHELLS", "own"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The rules are those of the Kubernetes API's description of Container.envFrom. */
  @Test
  void theFilesConfigMapsAndSecretsSupplyVariablesAsOnACluster() throws IOException {
    String container =
        """
        envFrom:
          - configMapRef: {name: map}
          - secretRef: {name: secret}
          - {secretRef: {name: secret}, prefix: S_}
          - {configMapRef: {name: far}, prefix: FAR_}
        env:
          - {name: B, value: env-$(C)}
          - {name: KEY, valueFrom: {secretKeyRef: {name: secret, key: D}}}
          - {name: TEXT, valueFrom: {configMapKeyRef: {name: map, key: A}}}
          - {name: SHELLS, valueFrom: {configMapKeyRef: {name: map, key: no-such, optional: true}}}
        """;
    assertThat(resolve(container, SOURCES))
        .containsOnly(
            entry("MUSTER_HOME", "/home"),
            entry("A", "$(B)"),
            entry("B", "env-größe"),
            entry("C", "größe"),
            entry("D", "wins"),
            entry("S_C", "größe"),
            entry("S_D", "wins"),
            entry("KEY", "wins"),
            entry("TEXT", "$(B)"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          stringData: {other: hunter2} | Secret s has no key k
          data: {k: hunter2!}          | Secret s: data.k: must be base64
          stringData: {k: 22222}       | Secret s: stringData.k: must be a string; put it in quotes
          stringData: hunter2          | Secret s: stringData: must be a mapping
          data: {k: AA==}              | "K" holds a NUL
          """)
  void namesWhatIsWrongWithASecretButShowsNoValue(String fields, String expected) {
    assertThatThrownBy(
            () ->
                resolve(
                    "env: [{name: K, valueFrom: {secretKeyRef: {name: s, key: k}}}]",
                    "{apiVersion: v1, kind: Secret, metadata: {name: s}, " + fields + "}"))
        .hasMessageContaining(expected)
        .message()
        .doesNotContain("hunter2", ": 22222");
  }

  private static EnvVar variable(String name, String value) {
    return new EnvVar(name, value, null);
  }

  /** The rules are those of the Kubernetes API's description of EnvVar.value. */
  @ParameterizedTest
  @CsvSource({
    "$(A)-$(A), a-a",
    "$$(A), $(A)",
    "$$$(A), $a",
    "$(LATER), $(LATER)",
    "$(SHELLS), $(SHELLS)",
    "$A \\ $(A, $A \\ $(A",
    "$(MUSTER_HOME)/lib, /home/lib"
  })
  void expandsAsTheKubeletDoes(String written, String expected) {
    assertThat(resolve(List.of(variable("A", "a"), variable("B", written), variable("LATER", "l"))))
        .containsEntry("B", expected);
  }

  @Test
  void theCallersEnvironmentStandsInForValueFrom() {
    assertThat(
            resolve(
                List.of(
                    new EnvVar("SHELLS", null, new EnvVarSource()),
                    new EnvVar("UNSET", null, new EnvVarSource()),
                    variable("B", "$(SHELLS)"))))
        .containsEntry("B", "own")
        .doesNotContainKey("UNSET");
  }

  @Test
  void refusesAValueThatDoublesWithoutEnd() {
    List<EnvVar> env = new ArrayList<>(List.of(variable("A", "a")));
    for (int i = 0; i < 60; i++) {
      env.add(variable("A", "$(A)$(A)"));
    }
    assertThatThrownBy(() -> resolve(env)).hasMessageContainingAll("\"A\"", "128 KiB");
  }

  @Test
  void refusesWhatNoProcessCanBeGiven() {
    assertThatThrownBy(() -> resolve(List.of(variable("A=B", "")))).hasMessageContaining("A=B");
    assertThatThrownBy(() -> resolve(List.of(variable("A", "\0")))).hasMessageContaining("NUL");
  }
}
