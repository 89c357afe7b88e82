package mpi;

import dev.muster.check.Arguments;
import dev.muster.pointtopoint.BufferedSends;
import org.jspecify.annotations.Nullable;

/**
 * Attaches and detaches the buffer for buffered sends of a process, a session or a communicator.
 */
final class SendBuffers {
  private SendBuffers() {}

  @SuppressWarnings("ReferenceEquality")
  static void attach(BufferedSends sends, byte @Nullable [] buffer) {
    int length = Arguments.given("buffer", buffer).length;
    sends.attach(buffer == MPI.BUFFER_AUTOMATIC ? BufferedSends.AUTOMATIC : length, buffer);
  }

  static byte @Nullable [] detach(BufferedSends sends) {
    return (byte[]) sends.detach();
  }
}
