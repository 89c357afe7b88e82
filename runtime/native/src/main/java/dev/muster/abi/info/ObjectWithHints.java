package dev.muster.abi.info;

import dev.muster.info.Hints;

/** An object that keeps hints: a communicator, a window or a file. */
public interface ObjectWithHints {
  Hints hints();
}
