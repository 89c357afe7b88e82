package dev.muster.fabric.shm;

import dev.muster.memory.RawMemory;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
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
    List<Integer> ranks = new ArrayList<>();
    try (DirectoryStream<Path> files = Files.newDirectoryStream(directory)) {
      for (Path file : files) {
        String name = String.valueOf(file.getFileName());
        if (name.startsWith(prefix) && name.substring(prefix.length()).matches("0|[1-9]\\d{0,8}")) {
          int other = Integer.parseInt(name.substring(prefix.length()));
          if (other != rank && other < size) {
            ranks.add(other);
          }
        }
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
    int count = RawMemory.getIntVolatile(inbox.base + InboxLayout.SENDER_COUNT);
    int[] senders = new int[Math.min(count, InboxLayout.MAX_SENDERS)];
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
