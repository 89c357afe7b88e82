package dev.muster.operator.state;

import java.util.Optional;

/** The result of looking up one NetworkAttachmentDefinition. */
public sealed interface AttachmentLookup {
  /**
   * The definition exists.
   *
   * @param resource the extended resource of which each of its interfaces needs one
   */
  record Found(Optional<String> resource) implements AttachmentLookup {}

  /**
   * The definition does not exist.
   *
   * @param kindIsKnown whether the cluster has Multus' CRD
   */
  record Absent(boolean kindIsKnown) implements AttachmentLookup {}

  /** The API server refused the read, with this message. */
  record Unreadable(String answer) implements AttachmentLookup {}
}
