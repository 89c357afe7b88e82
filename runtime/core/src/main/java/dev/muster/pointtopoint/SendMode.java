package dev.muster.pointtopoint;

/** When a send is complete. A ready send is a standard one. */
public enum SendMode {
  /** Once its buffer may be reused. */
  STANDARD,
  /** Once a receive has matched it, too. */
  SYNCHRONOUS,
  /** At once. */
  BUFFERED
}
