package dev.muster.launcher.service;

import dev.muster.launcher.protocol.ControlLink;
import dev.muster.launcher.protocol.ControlMessage;
import dev.muster.launcher.protocol.Limits;
import dev.muster.launcher.protocol.MessageCodec;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.StreamCorruptedException;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;

/**
 * Sends messages over a pipe, each after its length. The protocol's own credits bound the queue.
 */
public final class PipeLink implements ControlLink {
  private final BlockingQueue<Optional<ControlMessage>> queue = new LinkedBlockingQueue<>();

  public PipeLink(OutputStream pipe) {
    Thread.ofPlatform().name("pipe").daemon().start(() -> write(pipe));
  }

  /** Hands on the messages that come from a pipe, and returns why no more came. */
  public static String deliver(InputStream pipe, Consumer<ControlMessage> receiver) {
    try {
      while (true) {
        receiver.accept(read(pipe));
      }
    } catch (StreamCorruptedException other) {
      return "it wrote something other than messages";
    } catch (IOException ended) {
      return "it has exited";
    }
  }

  /** Waits for one message, and reads nothing past it. */
  public static ControlMessage read(InputStream pipe) throws IOException {
    DataInputStream in = new DataInputStream(pipe);
    int length = in.readInt();
    if (length < 0 || length > Limits.FRAME_BYTES) {
      throw new StreamCorruptedException();
    }
    byte[] frame = new byte[length];
    in.readFully(frame);
    return MessageCodec.decode(frame);
  }

  @Override
  public void send(ControlMessage message) {
    queue.add(Optional.of(message));
  }

  @Override
  public void close() {
    queue.add(Optional.empty());
  }

  private void write(OutputStream pipe) {
    try (DataOutputStream out = new DataOutputStream(new BufferedOutputStream(pipe))) {
      for (Optional<ControlMessage> next = queue.take(); next.isPresent(); next = queue.take()) {
        byte[] frame = MessageCodec.encode(next.get());
        out.writeInt(frame.length);
        out.write(frame);
        if (queue.isEmpty()) {
          out.flush();
        }
      }
    } catch (IOException | InterruptedException gone) {
      // Whoever reads the opposite pipe sees its end.
    }
  }
}
