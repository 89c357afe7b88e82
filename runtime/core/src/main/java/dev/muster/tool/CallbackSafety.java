package dev.muster.tool;

/** What the place of a call asks of a tool's callback. Each level includes those before it. */
public enum CallbackSafety {
  NONE,
  /** The callback runs inside the engine, and may call only the tool interface and the clock. */
  MPI_RESTRICTED,
  /** It also runs on a thread of the library's, beside the program. */
  THREAD_SAFE,
  /** Muster never asks for this. */
  ASYNC_SIGNAL_SAFE
}
