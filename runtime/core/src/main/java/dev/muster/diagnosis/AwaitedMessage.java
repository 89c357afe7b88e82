package dev.muster.diagnosis;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;

/**
 * A message that a rank waits to receive, or waits to finish sending.
 *
 * @param rank the other rank, in the world; or {@link #ANY}, also for a rank of another job
 * @param tag the message's tag, or {@link #ANY}
 * @param remoteName what to call a rank of another job; otherwise empty
 */
public record AwaitedMessage(boolean sending, int rank, int tag, String remoteName) {
  public static final int ANY = -1;

  public AwaitedMessage(boolean sending, int rank, int tag) {
    this(sending, rank, tag, "");
  }

  public boolean isRemote() {
    return !remoteName.isEmpty();
  }

  /** Returns a phrase such as "to receive from rank 2 with tag 7". */
  public String text() {
    return (sending ? "to send to " : "to receive from ")
        + (isRemote() ? remoteName : rank == ANY ? "any rank" : "rank " + rank)
        + (tag == ANY ? "" : " with tag " + tag);
  }

  /** The other rank in one word: its number, or an at sign and its name. */
  String encodePeer() {
    return isRemote() ? "@" + URLEncoder.encode(remoteName, UTF_8) : Integer.toString(rank);
  }

  static AwaitedMessage decode(boolean sending, String peer, int tag) {
    return peer.startsWith("@")
        ? new AwaitedMessage(sending, ANY, tag, URLDecoder.decode(peer.substring(1), UTF_8))
        : new AwaitedMessage(sending, Math.max(ANY, Integer.parseInt(peer)), tag);
  }
}
