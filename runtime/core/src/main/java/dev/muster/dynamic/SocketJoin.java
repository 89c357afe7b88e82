package dev.muster.dynamic;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.muster.bootstrap.pmi.BusinessCard;
import dev.muster.communicator.Communicator;
import dev.muster.communicator.IntercommConstructors;
import dev.muster.communicator.IntercommConstructors.GroupOrder;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.engine.Engine;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;

/**
 * {@code MPI_Comm_join}. The program's socket serves only to exchange the two ranks' addresses.
 * Nothing more is read from it than the other rank's call has written, so the program can go on
 * using it.
 */
public final class SocketJoin {
  private static final byte[] GREETING =
      ("muster-join-" + BusinessCard.VERSION + "\n").getBytes(US_ASCII);

  private SocketJoin() {}

  /** Returns the intercommunicator of this rank and the one that makes the call at the far end. */
  public static Communicator join(Communicator self, InputStream input, OutputStream output) {
    Engine engine = self.context().resources().engine();
    return IntercommConstructors.join(
        self,
        0,
        GroupOrder.EITHER,
        ours ->
            BlockingCall.run(
                engine, ErrorClass.OTHER, "cannot join", () -> exchange(ours, input, output)));
  }

  /** Both ends write first. That cannot block, as a message is far shorter than any buffer. */
  private static byte[] exchange(byte[] ours, InputStream input, OutputStream output)
      throws IOException {
    output.write(
        ByteBuffer.allocate(GREETING.length + Short.BYTES + ours.length)
            .put(GREETING)
            .putShort((short) ours.length)
            .put(ours)
            .array());
    output.flush();
    DataInputStream data = new DataInputStream(input);
    try {
      for (byte expected : GREETING) {
        if (data.readByte() != expected) {
          throw new IOException(
              "the socket has unread data, or its other end does not run this release of Muster");
        }
      }
      byte[] theirs = new byte[data.readUnsignedShort()];
      data.readFully(theirs);
      return theirs;
    } catch (EOFException closed) {
      throw new IOException("the other end has closed the socket", closed);
    }
  }
}
