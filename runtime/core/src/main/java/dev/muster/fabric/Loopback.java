package dev.muster.fabric;

/**
 * A fabric from a rank to itself, which takes the same code as that fabric does to another rank.
 */
public interface Loopback extends AutoCloseable {
  Fabric fabric();

  Link link();

  /** Frees it. Nothing may use it any more. */
  @Override
  void close();
}
