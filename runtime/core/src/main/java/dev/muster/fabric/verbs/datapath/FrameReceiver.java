package dev.muster.fabric.verbs.datapath;

import static dev.muster.fabric.verbs.datapath.VerbsMessage.HEADER_BYTES;
import static dev.muster.fabric.verbs.datapath.VerbsMessage.MAX_PIECES;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.util.Objects.requireNonNull;

import dev.muster.fabric.FrameSink;
import dev.muster.fabric.verbs.device.SendQueueDepth;
import dev.muster.memory.Cursor;
import dev.muster.memory.Memory;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Turns one peer's {@link VerbsMessage}s back into frames, and reads the pieces of long ones. */
final class FrameReceiver {

  private static final class Piece {
    long address;
    int key;
    int unread;
  }

  private static final class Read {
    long userRegion;
    int chunk;
    int bytes;
    boolean endsPiece;
  }

  private final SendQueue sendQueue;
  private final RegisteredBuffers buffers;
  private final Piece[] pieces = new Piece[MAX_PIECES];
  private final Read[] reads = new Read[SendQueueDepth.READS];
  private long piecesAnnounced;
  private long piecesRequested;
  private long readsPosted;
  private long readsCompleted;
  private int unsentDones;

  private @Nullable Cursor payload;
  private long length;
  private long requested;
  private long arrived;
  private boolean unregistrable;

  FrameReceiver(SendQueue sendQueue) {
    this.sendQueue = sendQueue;
    this.buffers = sendQueue.buffers;
    Arrays.setAll(pieces, _ -> new Piece());
    Arrays.setAll(reads, _ -> new Read());
  }

  /** Takes a message that is not a DONE. {@code segment} and {@code memory} are the same bytes. */
  void take(int kind, MemorySegment segment, Memory memory, int at, int bytes, FrameSink sink) {
    if (kind == VerbsMessage.PIECE) {
      Piece piece = pieces[(int) (piecesAnnounced++ % MAX_PIECES)];
      piece.address = segment.get(JAVA_LONG_UNALIGNED, at);
      piece.key = segment.get(JAVA_INT_UNALIGNED, at + 8);
      piece.unread = segment.get(JAVA_INT_UNALIGNED, at + 12);
      return;
    }
    int header = 0;
    if (kind == VerbsMessage.FIRST) {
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
    requested = 0;
    arrived = 0;
    unregistrable = false;
    payload =
        sink.begin(
            sendQueue.peer,
            segment.get(JAVA_LONG_UNALIGNED, at),
            segment.get(JAVA_LONG_UNALIGNED, at + 8),
            segment.get(JAVA_LONG_UNALIGNED, at + 16),
            length);
  }

  void end(FrameSink sink) {
    payload = null;
    sink.end(sendQueue.peer);
  }

  /**
   * Posts the reads that there is room for, and sends a DONE for each piece that has been read. A
   * long frame ends only once all its DONEs are sent, as the sender waits for them, and this rank
   * may then leave MPI.
   *
   * @return whether that did anything
   */
  boolean advance(FrameSink sink) {
    boolean moved = false;
    while (piecesRequested < piecesAnnounced
        && readsPosted - readsCompleted < SendQueueDepth.READS
        && read()) {
      moved = true;
    }
    while (unsentDones > 0 && sendQueue.hasRoom()) {
      sendQueue.send(VerbsMessage.DONE, buffers.sendSlots.take(), 0);
      moved = true;
      if (--unsentDones == 0 && arrived == length) {
        end(sink);
      }
    }
    return moved;
  }

  /** Whether {@link #advance} has more to do, once there is room. */
  boolean isWaiting() {
    return piecesRequested < piecesAnnounced || unsentDones > 0;
  }

  private boolean read() {
    Cursor target = requireNonNull(payload);
    Piece piece = pieces[(int) (piecesRequested % MAX_PIECES)];
    Read read = reads[(int) (readsPosted % SendQueueDepth.READS)];
    long fits = Math.min(piece.unread, target.length() - requested);
    // An adapter would go on writing to memory that the program has freed.
    read.bytes = unregistrable || !target.staysOpen() ? 0 : sendQueue.userRegionBytes(target, fits);
    read.userRegion = 0;
    long address = 0;
    if (read.bytes > 0) {
      address = target.address() + requested;
      read.userRegion = sendQueue.registerUserRegion(address, read.bytes, true);
      unregistrable = read.userRegion == 0;
    }
    if (read.userRegion == 0) {
      if (buffers.incomingChunks.isEmpty()) {
        return false;
      }
      read.chunk = buffers.incomingChunks.take();
      read.bytes = Math.min(piece.unread, buffers.incomingChunks.bytes);
      address = buffers.address(read.chunk);
    }
    long region = read.userRegion == 0 ? sendQueue.queues.ownRegion() : read.userRegion;
    readsPosted++;
    sendQueue.read(region, address, read.bytes, piece.address, piece.key);
    requested += read.bytes;
    piece.address += read.bytes;
    piece.unread -= read.bytes;
    read.endsPiece = piece.unread == 0;
    piecesRequested += read.endsPiece ? 1 : 0;
    return true;
  }

  /** The oldest read is over. */
  void readCompleted(boolean succeeded) {
    Read read = reads[(int) (readsCompleted++ % SendQueueDepth.READS)];
    if (succeeded) {
      Cursor target = requireNonNull(payload);
      if (read.userRegion == 0) {
        target.write(buffers.memory, read.chunk, read.bytes);
      } else {
        target.seek(target.position() + read.bytes);
      }
      arrived += read.bytes;
      unsentDones += read.endsPiece ? 1 : 0;
    }
    sendQueue.release(read.userRegion, buffers.incomingChunks, read.chunk);
  }

  boolean hasReadsUnderWay() {
    return readsPosted > readsCompleted;
  }

  /** Where the frame that has begun to arrive goes, if there is one. */
  @Nullable Cursor openFrame() {
    return payload;
  }
}
