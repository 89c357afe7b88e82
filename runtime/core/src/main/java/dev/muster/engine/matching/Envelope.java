package dev.muster.engine.matching;

/**
 * The context and the tag of a message, packed in a long. A message is matched by these and by its
 * source.
 */
public final class Envelope {
  public static final int ANY_SOURCE = -1;
  public static final int ANY_TAG = -1;

  private Envelope() {}

  public static long of(int context, int tag) {
    return (long) context << 32 | Integer.toUnsignedLong(tag);
  }

  public static int context(long envelope) {
    return (int) (envelope >> 32);
  }

  public static int tag(long envelope) {
    return (int) envelope;
  }

  /** Whether a receive's envelope, whose tag may be the wildcard, matches that of a message. */
  public static boolean matches(long wanted, long message) {
    return wanted == message || wanted == withAnyTag(message);
  }

  static long withAnyTag(long envelope) {
    return envelope | Integer.toUnsignedLong(ANY_TAG);
  }
}
