package dev.muster.launcher.agent.rank;

import dev.muster.launcher.os.Descriptor;
import dev.muster.launcher.os.Poller;
import dev.muster.launcher.pmix.PmixSession;
import dev.muster.launcher.protocol.Limits;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A connection to the PMIx server. Each message has a header with a tag, which its reply repeats,
 * and a length. The socket is not read while the client leaves replies unread.
 */
final class PmixSocket {
  private static final int HEADER_BYTES = 16;
  private static final int TAG_OFFSET = 4;
  private static final int LENGTH_OFFSET = 8;
  private static final int HANDSHAKE_BYTES = 4_096;

  /** This many reads empty a socket's buffer of what a rank sent before it ended. */
  private static final int LAST_READS = 16;

  private record Client(PmixSession session, PmixSession.Rank rank) {}

  private final Descriptor socket;
  private final BiConsumer<PmixSocket, byte[]> onHandshake;
  private final ByteArrayOutputStream partial = new ByteArrayOutputStream();
  private final Deque<byte[]> unsent = new ArrayDeque<>();
  private int sent;
  private int needed = HEADER_BYTES;
  private @Nullable Client client;

  /** The callback gets the first message. It calls {@link #admit} or {@link #close}. */
  PmixSocket(Descriptor socket, BiConsumer<PmixSocket, byte[]> onHandshake) {
    this.socket = socket;
    this.onHandshake = onHandshake;
  }

  void admit(byte[] admission, PmixSession session, PmixSession.Rank rank) {
    client = new Client(session, rank);
    send(admission);
  }

  boolean isAdmitted() {
    return client != null;
  }

  boolean isOpen() {
    return socket.isOpen();
  }

  void watch(Poller poller) {
    if (unsent.isEmpty()) {
      poller.whenReadable(socket, this::read);
    } else {
      poller.whenWritable(socket, this::flush);
    }
  }

  void leaveBarrier() {
    if (client != null) {
      client.session.leaveBarrier();
    }
  }

  /** Handles what has arrived. */
  void readAvailable() {
    int reads = 0;
    while (reads < LAST_READS && isOpen() && read()) {
      reads++;
    }
  }

  void close() {
    socket.close();
    unsent.clear();
  }

  private boolean read() {
    byte[] bytes = socket.read();
    if (bytes == null) {
      close();
      return false;
    }
    partial.writeBytes(bytes);
    if (partial.size() >= needed) {
      byte[] all = partial.toByteArray();
      int start = 0;
      while (isOpen() && all.length - start >= needed) {
        start += handleNext(all, start);
      }
      partial.reset();
      partial.write(all, start, all.length - start);
    }
    return bytes.length > 0;
  }

  /** Returns the length of the message that it has handled, or 0 if that is not whole yet. */
  private int handleNext(byte[] all, int start) {
    Client known = client;
    // Only the handshake's header is in the machine's own byte order.
    ByteBuffer header =
        ByteBuffer.wrap(all).order(known == null ? ByteOrder.nativeOrder() : ByteOrder.BIG_ENDIAN);
    int length = header.getInt(start + LENGTH_OFFSET);
    if (length < 0 || length > (known == null ? HANDSHAKE_BYTES : Limits.PMIX_REQUEST_BYTES)) {
      if (known != null) {
        known.rank.failJob(PmixSession.requestTooLong());
      }
      close();
      return 0;
    }
    needed = HEADER_BYTES + length;
    if (all.length - start < needed) {
      return 0;
    }
    byte[] message = Arrays.copyOfRange(all, start + HEADER_BYTES, start + needed);
    needed = HEADER_BYTES;
    if (known != null) {
      int tag = header.getInt(start + TAG_OFFSET);
      known.session.handle(message, reply -> reply(tag, reply));
    } else {
      onHandshake.accept(this, message);
    }
    return HEADER_BYTES + length;
  }

  private void reply(int tag, byte[] reply) {
    ByteBuffer message = ByteBuffer.allocate(HEADER_BYTES + reply.length);
    message.putInt(TAG_OFFSET, tag).putInt(LENGTH_OFFSET, reply.length).put(HEADER_BYTES, reply);
    send(message.array());
  }

  private void send(byte[] bytes) {
    if (isOpen()) {
      unsent.add(bytes);
      flush();
    }
  }

  private void flush() {
    for (byte[] next = unsent.peek(); next != null; next = unsent.peek()) {
      int count = socket.write(next, sent);
      if (count == 0) {
        return;
      }
      sent += count;
      if (count < 0 || sent == next.length) {
        unsent.remove();
        sent = 0;
      }
    }
  }
}
