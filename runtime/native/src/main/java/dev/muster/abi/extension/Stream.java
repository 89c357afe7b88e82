package dev.muster.abi.extension;

import static dev.muster.abi.constant.Constants.MPIX_STREAM_NULL;

import dev.muster.abi.handle.HandleTable;
import dev.muster.abi.handle.OpaqueObject;
import dev.muster.diagnosis.ErrorClass;
import org.jspecify.annotations.Nullable;

/**
 * An {@code MPIX_Stream}, which stands for calls that never run at once. MPICH gives each its own
 * network endpoint. Here all share the rank's one engine.
 */
final class Stream extends OpaqueObject {
  static final HandleTable<Stream> HANDLES =
      new HandleTable<>(
          "stream",
          ErrorClass.ARG,
          MPIX_STREAM_NULL,
          handle -> handle == MPIX_STREAM_NULL ? new Stream() : null);

  /** The thread of MPIX_Start_progress_thread. It ends when it no longer finds itself here. */
  volatile @Nullable Thread progressThread;
}
