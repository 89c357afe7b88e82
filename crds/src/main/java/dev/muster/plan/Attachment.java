package dev.muster.plan;

import java.util.Optional;

/**
 * One secondary interface that a worker asks Multus for.
 *
 * @param name the name of a NetworkAttachmentDefinition in the namespace
 * @param interfaceName what the pod wants the interface to be called
 */
public record Attachment(String namespace, String name, Optional<String> interfaceName) {
  /** Reads {@code [NAMESPACE/]NAME[@INTERFACE]}. */
  static Attachment parse(String text, String defaultNamespace) {
    String[] at = text.split("@", 2);
    String[] slash = at[0].split("/", 2);
    return new Attachment(
        slash.length == 2 ? slash[0].strip() : defaultNamespace,
        slash[slash.length - 1].strip(),
        at.length == 2 ? Optional.of(at[1].strip()) : Optional.empty());
  }

  /** The definition's name, as Multus writes it in a pod's network-status. */
  public String definition() {
    return namespace + "/" + name;
  }
}
