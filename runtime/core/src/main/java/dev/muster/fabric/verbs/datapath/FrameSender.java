package dev.muster.fabric.verbs.datapath;

import static dev.muster.fabric.verbs.datapath.VerbsMessage.HEADER_BYTES;
import static dev.muster.fabric.verbs.datapath.VerbsMessage.MAX_PIECES;
import static dev.muster.fabric.verbs.device.PinBudget.SLOT_BYTES;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.muster.fabric.Link.Outcome;
import dev.muster.memory.Cursor;

/**
 * Turns frames for one peer into {@link VerbsMessage}s. A short frame is copied into slots, and is
 * sent once they are posted. A long one is announced in pieces, for the peer to read by RDMA, and
 * is sent once all have been read.
 */
final class FrameSender {
  private final SendQueue sendQueue;
  private final RegisteredBuffers buffers;
  private final long[] userRegions = new long[MAX_PIECES];
  private final int[] chunks = new int[MAX_PIECES];
  private long piecesAnnounced;
  private long piecesRead;
  private boolean inFrame;
  private boolean unregistrable;

  FrameSender(SendQueue sendQueue) {
    this.sendQueue = sendQueue;
    this.buffers = sendQueue.buffers;
  }

  Outcome send(long word0, long word1, long word2, Cursor payload) {
    boolean isShort = payload.length() <= VerbsMessage.MAX_SHORT;
    boolean moved = !inFrame;
    if (!inFrame) {
      if (!sendQueue.hasRoom()) {
        return Outcome.BLOCKED;
      }
      begin(word0, word1, word2, payload, isShort);
    }
    while (payload.remaining() > 0
        && sendQueue.hasRoom()
        && (isShort ? more(payload) : announcePiece(payload))) {
      moved = true;
    }
    if (payload.remaining() == 0 && piecesRead == piecesAnnounced) {
      inFrame = false;
      return Outcome.SENT;
    }
    return moved ? Outcome.PARTLY_SENT : Outcome.BLOCKED;
  }

  private void begin(long word0, long word1, long word2, Cursor payload, boolean isShort) {
    inFrame = true;
    unregistrable = false;
    int slot = buffers.sendSlots.take();
    buffers.segment.set(JAVA_LONG, slot, word0);
    buffers.segment.set(JAVA_LONG, slot + 8, word1);
    buffers.segment.set(JAVA_LONG, slot + 16, word2);
    buffers.segment.set(JAVA_LONG, slot + 24, payload.length());
    int bytes = isShort ? (int) Math.min(payload.length(), SLOT_BYTES - HEADER_BYTES) : 0;
    payload.seek(0);
    payload.read(buffers.memory, slot + HEADER_BYTES, bytes);
    sendQueue.send(VerbsMessage.FIRST, slot, HEADER_BYTES + bytes);
  }

  private boolean more(Cursor payload) {
    int slot = buffers.sendSlots.take();
    int bytes = (int) Math.min(payload.remaining(), SLOT_BYTES);
    payload.read(buffers.memory, slot, bytes);
    sendQueue.send(VerbsMessage.MORE, slot, bytes);
    return true;
  }

  private boolean announcePiece(Cursor payload) {
    return piecesAnnounced - piecesRead < MAX_PIECES
        && (announceInPlace(payload) || announceCopy(payload));
  }

  private boolean announceInPlace(Cursor payload) {
    int bytes = unregistrable ? 0 : sendQueue.userRegionBytes(payload, payload.remaining());
    if (bytes == 0) {
      return false;
    }
    long address = payload.address() + payload.position();
    long userRegion = sendQueue.registerUserRegion(address, bytes, false);
    unregistrable = userRegion == 0;
    if (userRegion != 0) {
      payload.seek(payload.position() + bytes);
      announce(userRegion, RegisteredBuffers.NONE, address, bytes);
    }
    return userRegion != 0;
  }

  private boolean announceCopy(Cursor payload) {
    if (buffers.outgoingChunks.isEmpty()) {
      return false;
    }
    int chunk = buffers.outgoingChunks.take();
    int bytes = (int) Math.min(payload.remaining(), buffers.outgoingChunks.bytes);
    payload.read(buffers.memory, chunk, bytes);
    announce(0, chunk, buffers.address(chunk), bytes);
    return true;
  }

  private void announce(long userRegion, int chunk, long address, int bytes) {
    int index = (int) (piecesAnnounced++ % MAX_PIECES);
    userRegions[index] = userRegion;
    chunks[index] = chunk;
    int key =
        sendQueue.queues.remoteKey(userRegion == 0 ? sendQueue.queues.ownRegion() : userRegion);
    int slot = buffers.sendSlots.take();
    buffers.segment.set(JAVA_LONG, slot, address);
    buffers.segment.set(JAVA_INT, slot + 8, key);
    buffers.segment.set(JAVA_INT, slot + 12, bytes);
    sendQueue.send(VerbsMessage.PIECE, slot, VerbsMessage.PIECE_BYTES);
  }

  /** The peer has read the oldest piece. */
  void pieceRead() {
    int index = (int) (piecesRead++ % MAX_PIECES);
    sendQueue.release(userRegions[index], buffers.outgoingChunks, chunks[index]);
  }

  /** Takes back the pieces that a stopped queue pair can no longer serve. */
  void withdraw() {
    while (piecesRead < piecesAnnounced) {
      pieceRead();
    }
  }

  /** Whether a frame has begun to leave, and is not yet sent. */
  boolean isInFrame() {
    return inFrame;
  }
}
