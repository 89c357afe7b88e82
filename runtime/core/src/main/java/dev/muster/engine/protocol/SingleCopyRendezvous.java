package dev.muster.engine.protocol;

import dev.muster.fabric.Link;
import java.util.ArrayDeque;

/**
 * The rendezvous that copies straight from the sender's memory to the receiver's, past the fabric's
 * buffers. The CTS gives the receive's address, and the sender answers with its own. Each side then
 * copies half of the message, and reports to the other. If either half failed, the message goes in
 * a DATA frame after all.
 */
final class SingleCopyRendezvous {
  private final PeerTable peers;
  private final OutgoingFrames outgoing;
  private final TransferPool transfers;

  /** The sends that have yet to copy their half, or to queue their DATA frame. */
  private final ArrayDeque<Transfer> due = new ArrayDeque<>();

  SingleCopyRendezvous(PeerTable peers, OutgoingFrames outgoing, TransferPool transfers) {
    this.peers = peers;
    this.outgoing = outgoing;
    this.transfers = transfers;
  }

  /** The address to put in the CTS of a matched receive, or 0 to ask for a DATA frame. */
  long addressForCts(PeerState peer, Transfer receive) {
    return receive.messageLength() <= receive.capacity()
        ? address(peer, receive, receive.messageLength())
        : 0;
  }

  /** Answers a CTS, with the send's address or with its data. */
  void ctsReceived(PeerState peer, Transfer send, int receiveId, long theirs) {
    long ours = theirs == 0 ? 0 : address(peer, send, send.data.length());
    send.remoteId = receiveId;
    if (ours == 0 || !peers.link(peer).prefersSingleCopy()) {
      queueData(peer, send);
      return;
    }
    send.remoteAddress = theirs;
    send.halvesReported = 0;
    send.copyFailed = false;
    outgoing.control(
        peer, send.id, FrameHeader.word1(FrameHeader.SOURCE_ADDRESS, 0, receiveId), ours);
    due.addLast(send);
  }

  /** Copies the receiver's half. */
  void pull(PeerState peer, Transfer receive, int sendId, long theirs) {
    receive.remoteId = sendId;
    receive.halvesReported = 0;
    report(
        peer,
        receive,
        peers.link(peer).pull(theirs, receive.data.lastingAddress(), receive.messageLength()));
  }

  /**
   * Copies the halves of the sends that are due, and returns whether there were any. The progress
   * loop calls this after it has flushed the outboxes. So the receiver starts first, and its report
   * never arrives before our half is copied.
   */
  boolean advance() {
    if (due.isEmpty()) {
      return false;
    }
    for (Transfer send = due.pollFirst(); send != null; send = due.pollFirst()) {
      PeerState peer = peers.get(send.peer);
      if (send.copyFailed) {
        queueData(peer, send);
      } else {
        report(
            peer,
            send,
            peers
                .link(peer)
                .push(send.remoteAddress, send.data.lastingAddress(), send.data.length()));
      }
      outgoing.flush();
    }
    return true;
  }

  /** Notes that our report has left, or that the other side's has come. */
  void reported(Transfer transfer, boolean failed) {
    transfer.copyFailed |= failed;
    if (++transfer.halvesReported < 2) {
      return;
    }
    if (!transfer.copyFailed) {
      transfers.complete(transfer);
    } else if (transfer.sending) {
      due.addLast(transfer);
    }
  }

  private long address(PeerState peer, Transfer transfer, long length) {
    Link link = peer.link; // a link must not be created while a fabric delivers a frame
    long address = transfer.data.lastingAddress();
    return address != 0 && link != null && link.allowsSingleCopy(length) ? address : 0;
  }

  private void report(PeerState peer, Transfer transfer, boolean copied) {
    transfer.copyFailed = !copied;
    transfer.setFrame(
        copied ? 0 : 1, FrameHeader.word1(FrameHeader.COPIED, 0, transfer.remoteId), 0);
    outgoing.queue(peer, transfer);
  }

  private void queueData(PeerState peer, Transfer send) {
    send.setFrame(0, send.messageWord(FrameHeader.DATA, 0, send.remoteId), 0);
    outgoing.queue(peer, send);
  }
}
