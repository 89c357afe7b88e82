package dev.muster.plan;

import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import java.util.Locale;
import java.util.stream.Stream;

/** The two kinds of pod in a job. */
public enum Role {
  LAUNCHER,
  WORKER;

  /** The value of the pod's role label, and the name of the container in which Muster runs. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** A template's container for this role, or an empty one. */
  public Container containerIn(PodTemplateSpec template) {
    return Stream.ofNullable(template.getSpec())
        .flatMap(pod -> pod.getContainers().stream())
        .filter(container -> toString().equals(container.getName()))
        .findFirst()
        .orElseGet(() -> new ContainerBuilder().withName(toString()).build());
  }
}
