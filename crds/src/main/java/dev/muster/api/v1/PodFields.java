package dev.muster.api.v1;

import io.fabric8.kubernetes.api.model.EnvFromSource;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.LocalObjectReference;
import io.fabric8.kubernetes.api.model.ResourceRequirements;
import io.fabric8.kubernetes.api.model.Toleration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The fields that the spec and a group both have, and that are short for a part of a template. */
public interface PodFields {
  @Nullable String image();

  @Nullable String imagePullPolicy();

  @Nullable List<LocalObjectReference> imagePullSecrets();

  @Nullable List<EnvVar> env();

  @Nullable List<EnvFromSource> envFrom();

  @Nullable String workingDir();

  @Nullable ResourceRequirements resources();

  @Nullable Map<String, String> nodeSelector();

  @Nullable List<Toleration> tolerations();
}
