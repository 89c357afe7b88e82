package dev.muster.attribute;

/**
 * One of the kinds of object that have attributes. A keyval serves only the kind it was made for.
 */
public final class ObjectKind {
  private final String keyvalCreator;
  private final int firstPredefined;
  private final int lastPredefined;

  /**
   * A kind that has a range of predefined keyvals.
   *
   * @param keyvalCreator the binding's call that creates this kind's keyvals, for messages
   */
  public ObjectKind(String keyvalCreator, int firstPredefined, int lastPredefined) {
    this.keyvalCreator = keyvalCreator;
    this.firstPredefined = firstPredefined;
    this.lastPredefined = lastPredefined;
  }

  /** A kind that has no predefined keyvals. */
  public ObjectKind(String keyvalCreator) {
    this(keyvalCreator, 0, -1);
  }

  boolean predefines(int keyval) {
    return keyval >= firstPredefined && keyval <= lastPredefined;
  }

  String keyvalCreator() {
    return keyvalCreator;
  }
}
