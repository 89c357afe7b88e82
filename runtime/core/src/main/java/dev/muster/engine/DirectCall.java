package dev.muster.engine;

import dev.muster.engine.protocol.Protocol;
import dev.muster.memory.Memory;

/**
 * The steps of a blocking collective, which it takes for as long as each message leaves or arrives
 * at once. It is a class, as the first tier calls a class's methods faster than an interface's.
 */
public abstract class DirectCall {
  /**
   * Takes the steps, within the engine.
   *
   * @param polls for {@link Protocol#awaitMessage}
   */
  protected abstract void run(Protocol protocol, int polls, int tag, Memory input, Memory output);
}
