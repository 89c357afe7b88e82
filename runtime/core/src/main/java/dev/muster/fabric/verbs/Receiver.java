package dev.muster.fabric.verbs;

import static dev.muster.fabric.verbs.Message.HEADER_BYTES;
import static dev.muster.fabric.verbs.Message.MAX_PIECES;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.util.Objects.requireNonNull;

import dev.muster.fabric.FrameSink;
import dev.muster.memory.Cursor;
import dev.muster.memory.Memory;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Turns one peer's {@link Message}s back into frames, and reads the pieces of long ones. */
final class Receiver {

  private static final class Piece {
    long address;
    int key;
    int unread;
  }

  private static final class Read {
    long window;
    int chunk;
    int bytes;
    boolean endsPiece;
  }

  private final Channel channel;
  private final Buffers buffers;
  private final Piece[] pieces = new Piece[MAX_PIECES];
  private final Read[] reads = new Read[SendQueueDepth.READS];
  private long piecesOffered;
  private long piecesAskedFor;
  private long readsPosted;
  private long readsCompleted;
  private int unsaidDones;

  private @Nullable Cursor payload;
  private long length;
  private long askedFor;
  private long arrived;
  private boolean unregistrable;

  Receiver(Channel channel) {
    this.channel = channel;
    this.buffers = channel.buffers;
    Arrays.setAll(pieces, _ -> new Piece());
    Arrays.setAll(reads, _ -> new Read());
  }

  /** Takes a message that is not a DONE. {@code segment} and {@code memory} are the same bytes. */
  void take(int kind, MemorySegment segment, Memory memory, int at, int bytes, FrameSink sink) {
    if (kind == Message.PIECE) {
      Piece piece = pieces[(int) (piecesOffered++ % MAX_PIECES)];
      piece.address = segment.get(JAVA_LONG_UNALIGNED, at);
      piece.key = segment.get(JAVA_INT_UNALIGNED, at + 8);
      piece.unread = segment.get(JAVA_INT_UNALIGNED, at + 12);
      return;
    }
    int header = 0;
    if (kind == Message.FIRST) {
      begin(segment, at, sink);
      header = HEADER_BYTES;
    }
    requireNonNull(payload).write(memory, at + header, bytes - header);
    arrived += bytes - header;
    if (arrived == length) {
      end(sink);
    }
  }

  private void begin(MemorySegment segment, int at, FrameSink sink) {
    length = segment.get(JAVA_LONG_UNALIGNED, at + 24);
    askedFor = 0;
    arrived = 0;
    unregistrable = false;
    payload =
        sink.begin(
            channel.peer,
            segment.get(JAVA_LONG_UNALIGNED, at),
            segment.get(JAVA_LONG_UNALIGNED, at + 8),
            segment.get(JAVA_LONG_UNALIGNED, at + 16),
            length);
  }

  void end(FrameSink sink) {
    payload = null;
    sink.end(channel.peer);
  }

  /**
   * Reads what there is room for, and says which pieces are read. A long frame ends only once that
   * is said of all, as the sender waits for it, and this rank may then leave MPI.
   *
   * @return whether that did anything
   */
  boolean advance(FrameSink sink) {
    boolean moved = false;
    while (piecesAskedFor < piecesOffered
        && readsPosted - readsCompleted < SendQueueDepth.READS
        && read()) {
      moved = true;
    }
    while (unsaidDones > 0 && channel.hasRoom()) {
      channel.send(Message.DONE, buffers.sendSlots.take(), 0);
      moved = true;
      if (--unsaidDones == 0 && arrived == length) {
        end(sink);
      }
    }
    return moved;
  }

  /** Whether {@link #advance} has more to do, once there is room. */
  boolean isWaiting() {
    return piecesAskedFor < piecesOffered || unsaidDones > 0;
  }

  private boolean read() {
    Cursor target = requireNonNull(payload);
    Piece piece = pieces[(int) (piecesAskedFor % MAX_PIECES)];
    Read read = reads[(int) (readsPosted % SendQueueDepth.READS)];
    long fits = Math.min(piece.unread, target.length() - askedFor);
    // An adapter would go on writing to memory that the program has freed.
    read.bytes = unregistrable || !target.staysOpen() ? 0 : channel.windowBytes(target, fits);
    read.window = 0;
    long address = 0;
    if (read.bytes > 0) {
      address = target.address() + askedFor;
      read.window = channel.openWindow(address, read.bytes, true);
      unregistrable = read.window == 0;
    }
    if (read.window == 0) {
      if (buffers.incomingChunks.isEmpty()) {
        return false;
      }
      read.chunk = buffers.incomingChunks.take();
      read.bytes = Math.min(piece.unread, buffers.incomingChunks.bytes);
      address = buffers.address(read.chunk);
    }
    long region = read.window == 0 ? channel.queues.ownRegion() : read.window;
    readsPosted++;
    channel.read(region, address, read.bytes, piece.address, piece.key);
    askedFor += read.bytes;
    piece.address += read.bytes;
    piece.unread -= read.bytes;
    read.endsPiece = piece.unread == 0;
    piecesAskedFor += read.endsPiece ? 1 : 0;
    return true;
  }

  /** The oldest read is over. */
  void readCompleted(boolean succeeded) {
    Read read = reads[(int) (readsCompleted++ % SendQueueDepth.READS)];
    if (succeeded) {
      Cursor target = requireNonNull(payload);
      if (read.window == 0) {
        target.write(buffers.memory, read.chunk, read.bytes);
      } else {
        target.seek(target.position() + read.bytes);
      }
      arrived += read.bytes;
      unsaidDones += read.endsPiece ? 1 : 0;
    }
    channel.release(read.window, buffers.incomingChunks, read.chunk);
  }

  boolean hasReadsUnderWay() {
    return readsPosted > readsCompleted;
  }

  /** Where the frame that has begun to arrive goes, if there is one. */
  @Nullable Cursor openFrame() {
    return payload;
  }
}
