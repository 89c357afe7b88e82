package dev.muster.engine.matching;

/**
 * The four patterns of a receive, numbered by two bits: whether its source is a wildcard, and
 * whether its tag is.
 */
final class Wildcards {
  static final int PATTERNS = 4;

  private static final int SOURCE = 1;
  private static final int TAG = 2;

  private Wildcards() {}

  static int pattern(long envelope, int source) {
    return (source == Envelope.ANY_SOURCE ? SOURCE : 0)
        | (Envelope.tag(envelope) == Envelope.ANY_TAG ? TAG : 0);
  }

  /** The envelope by which a receive of this pattern would ask for a message. */
  static long envelope(int pattern, long messageEnvelope) {
    return (pattern & TAG) == 0 ? messageEnvelope : Envelope.withAnyTag(messageEnvelope);
  }

  /** The source by which a receive of this pattern would ask for a message. */
  static int source(int pattern, int messageSource) {
    return (pattern & SOURCE) == 0 ? messageSource : Envelope.ANY_SOURCE;
  }

  static boolean match(long envelope, int source, long messageEnvelope, int messageSource) {
    return (source == messageSource || source == Envelope.ANY_SOURCE)
        && Envelope.matches(envelope, messageEnvelope);
  }
}
