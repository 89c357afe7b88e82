package dev.muster.pointtopoint;

/**
 * The send modes of MPI, which differ in when a send is complete. A ready send is a standard one.
 */
public enum SendMode {
  /** It is complete once its buffer may be reused. */
  STANDARD,
  /** It is complete once a receive has matched it, and its buffer may be reused. */
  SYNCHRONOUS,
  /** It is complete at once, because a copy is sent. */
  BUFFERED
}
