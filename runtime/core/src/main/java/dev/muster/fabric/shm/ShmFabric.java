package dev.muster.fabric.shm;

import static java.util.Objects.requireNonNull;

import dev.muster.fabric.Doorbell;
import dev.muster.fabric.Fabric;
import dev.muster.fabric.FrameSink;
import dev.muster.fabric.Link;
import dev.muster.fabric.shm.RingReader.Sender;
import dev.muster.memory.RawMemory;
import java.util.Map;
import java.util.Set;

/**
 * The shared-memory fabric of one rank, which reads that rank's inbox. A poll costs one load for
 * each ring in use.
 */
public final class ShmFabric implements Fabric {
  private final Inbox inbox;
  private final Map<Integer, ShmLink> links;
  private final ShmLink[] allLinks;
  private final Sender[] senders;
  private final RingReader[] readers;

  /**
   * Creates the fabric.
   *
   * @param attached the ranks that attached to the inbox, in that order
   * @param links to those of them whose inboxes this rank has attached to as well
   */
  ShmFabric(Inbox inbox, int[] attached, Map<Integer, ShmLink> links) {
    this.inbox = inbox;
    this.links = links;
    this.allLinks = links.values().toArray(new ShmLink[0]);
    this.senders = new Sender[attached.length];
    for (int i = 0; i < attached.length; i++) {
      senders[i] = new Sender(attached[i]);
      ShmLink back = links.get(attached[i]);
      if (back != null) {
        back.peer = senders[i];
      }
    }
    this.readers = new RingReader[inbox.plan.privateRings() + 1];
    for (int i = 0; i < readers.length; i++) {
      readers[i] = new RingReader(inbox, i, senders, this::wakeSenders);
    }
  }

  /** The ranks that have mapped our inbox, and whose inboxes we have mapped. */
  public Set<Integer> peers() {
    return links.keySet();
  }

  public Link link(int peer) {
    return requireNonNull(links.get(peer));
  }

  /** Tells the peers that this rank is about to return from Init. */
  public void announceReady() {
    RawMemory.setIntVolatile(inbox.base + InboxLayout.READY, 1);
  }

  /** Whether all peers have {@linkplain #announceReady said so}. */
  public boolean arePeersReady() {
    for (ShmLink link : allLinks) {
      if (RawMemory.getIntVolatile(link.inbox.base + InboxLayout.READY) == 0) {
        return false;
      }
    }
    return true;
  }

  /** The doorbell that peers ring. */
  public Doorbell doorbell() {
    return inbox;
  }

  @Override
  public boolean poll(FrameSink sink) {
    boolean moved = false;
    int ring = inbox.ringsTaken();
    do {
      moved |= readers[--ring].poll(sink);
    } while (ring != 0);
    return moved;
  }

  private void wakeSenders() {
    if (!inbox.clearFlag(InboxLayout.ROOM_WANTED)) {
      return;
    }
    for (int i = 0; i < senders.length; i++) {
      if (inbox.clearFlag(InboxLayout.senderFlag(i))) {
        requireNonNull(links.get(senders[i].rank)).inbox.ring();
      }
    }
  }

  @Override
  public boolean prepareToSleep() {
    for (ShmLink link : allLinks) {
      link.askForRoom();
    }
    int unread = inbox.claims();
    for (RingReader reader : readers) {
      unread -= reader.consumed();
    }
    return unread == 0;
  }

  @Override
  public void close() {
    // The files were unlinked at the start, and the collector unmaps them once no thread can ring.
  }
}
