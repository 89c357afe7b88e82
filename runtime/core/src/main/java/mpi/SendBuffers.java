package mpi;

import dev.muster.check.Arguments;
import dev.muster.pointtopoint.BufferedSends;
import org.jspecify.annotations.Nullable;

/**
 * Attaches and detaches the buffer for buffered sends of a process, a session or a communicator.
 */
final class SendBuffers {
  private static final int SPARE_BYTES = 64 << 10;

  private SendBuffers() {}

  /** Open MPI sends a short message without a buffer, and programs for its binding rely on that. */
  static void allowShortSends(BufferedSends sends) {
    sends.setSpareRoom(SPARE_BYTES);
  }

  @SuppressWarnings("ReferenceEquality")
  static void attach(BufferedSends sends, byte @Nullable [] buffer) {
    int length = Arguments.given("buffer", buffer).length;
    sends.attach(buffer == MPI.BUFFER_AUTOMATIC ? BufferedSends.AUTOMATIC : length, buffer);
  }

  static byte @Nullable [] detach(BufferedSends sends) {
    return (byte[]) sends.detach();
  }
}
