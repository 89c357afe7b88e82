package dev.muster.fabric.shm;

import dev.muster.memory.RawMemory;
import dev.muster.settings.Digits;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Sets up shared memory in three steps, with a barrier of the job between them. A rank creates its
 * inbox, attaches to every inbox that it finds, and keeps the peers that have also attached to its
 * own. Both ends of a pair look at the same two facts, so they agree.
 */
public final class ShmEndpoint implements AutoCloseable {
  private final Path directory;
  private final String prefix;
  private final int rank;
  private final Inbox inbox;
  private boolean singleCopies;
  private final Map<Integer, ShmLink> attached = new HashMap<>();

  /**
   * Creates and reserves this rank's inbox.
   *
   * @param prefix what the names of the files of this job's ranks begin with
   * @param localRanks how many ranks are expected to share the directory's free space
   * @param token a random number, by which others will know the inbox
   */
  public ShmEndpoint(Path directory, String prefix, int rank, int localRanks, long token)
      throws IOException {
    this.directory = directory;
    this.prefix = prefix;
    this.rank = rank;
    InboxPlan plan = InboxPlan.of(directory.toFile().getUsableSpace(), localRanks);
    this.inbox = InboxFile.create(file(rank), plan, token);
  }

  /** Lets long messages bypass the inboxes, where the kernel agrees. Call it before attaching. */
  public void allowSingleCopies() {
    singleCopies = true;
    inbox.allowSingleCopies();
  }

  /** The other ranks, below {@code size}, that seem to have an inbox here. */
  public List<Integer> ranksWithInbox(int size) throws IOException {
    String[] names = directory.toFile().list();
    if (names == null) {
      try (var _ = Files.newDirectoryStream(directory)) { // It starts slowly, but gives the cause.
        throw new IOException(directory + " cannot be listed");
      }
    }
    List<Integer> ranks = new ArrayList<>();
    for (String name : names) {
      int other = name.startsWith(prefix) ? Digits.parse(name.substring(prefix.length()), 9) : -1;
      if (other >= 0 && other < size && other != rank && name.equals(prefix + other)) {
        ranks.add(other);
      }
    }
    return ranks;
  }

  /** Maps another rank's inbox, checks its token, and adds this rank to its senders. */
  public void attach(int other, long token) throws IOException {
    Inbox theirs = InboxFile.attach(file(other), token);
    int index = RawMemory.getAndAddInt(theirs.base + InboxLayout.SENDER_COUNT, 1);
    if (index >= InboxLayout.MAX_SENDERS) {
      throw new IOException("at most " + InboxLayout.MAX_SENDERS + " ranks can share an inbox");
    }
    RawMemory.setIntVolatile(theirs.base + InboxLayout.sender(index), rank);
    attached.put(other, new ShmLink(theirs, index, singleCopies));
  }

  /** Opens the fabric. Every rank must have attached to all the inboxes that it can. */
  public ShmFabric open() {
    int[] senders = new int[senderCount(inbox)];
    Map<Integer, ShmLink> mutual = new HashMap<>();
    for (int i = 0; i < senders.length; i++) {
      senders[i] = RawMemory.getIntVolatile(inbox.base + InboxLayout.sender(i));
      ShmLink link = attached.get(senders[i]);
      if (link != null) {
        mutual.put(senders[i], link);
      }
    }
    return new ShmFabric(inbox, senders, mutual);
  }

  /**
   * Whether this rank and so many others have all attached to each other. If there are no more
   * ranks, all get the same answer. Every rank must have attached to all the inboxes that it can.
   */
  public boolean joinsAll(int others) {
    boolean all = attached.size() == others && senderCount(inbox) == others;
    for (ShmLink link : attached.values()) {
      all &= senderCount(link.inbox) == others;
    }
    return all;
  }

  private static int senderCount(Inbox inbox) {
    int count = RawMemory.getIntVolatile(inbox.base + InboxLayout.SENDER_COUNT);
    return Math.min(count, InboxLayout.MAX_SENDERS);
  }

  /** Unlinks the inbox. Its memory lasts as long as any rank has it mapped. */
  @Override
  public void close() {
    try {
      Files.deleteIfExists(file(rank));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Path file(int owner) {
    return directory.resolve(prefix + owner);
  }
}
