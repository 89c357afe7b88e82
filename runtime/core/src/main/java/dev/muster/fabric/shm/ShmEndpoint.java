package dev.muster.fabric.shm;

import static dev.muster.fabric.shm.Inbox.INT;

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
 * Sets up shared memory, in three steps with a barrier of the job between them: create the inbox,
 * attach to those in sight, and keep the ranks that did the same with ours. Both ends of a pair
 * look at the same two facts, so they agree.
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

  /** Maps another rank's inbox, checks its token, and signs in. */
  public void attach(int other, long token) throws IOException {
    Inbox theirs = InboxFile.attach(file(other), token);
    int index = (int) INT.getAndAdd(theirs.segment, InboxLayout.SENDER_COUNT, 1);
    if (index >= InboxLayout.MAX_SENDERS) {
      throw new IOException("at most " + InboxLayout.MAX_SENDERS + " ranks can share an inbox");
    }
    INT.setVolatile(theirs.segment, InboxLayout.sender(index), rank);
    attached.put(other, new ShmLink(theirs, index, singleCopies));
  }

  /** The fabric, once every rank has attached to all that it can. */
  public ShmFabric open() {
    int count = (int) INT.getVolatile(inbox.segment, InboxLayout.SENDER_COUNT);
    int[] signedIn = new int[Math.min(count, InboxLayout.MAX_SENDERS)];
    Map<Integer, ShmLink> mutual = new HashMap<>();
    for (int i = 0; i < signedIn.length; i++) {
      signedIn[i] = (int) INT.getVolatile(inbox.segment, InboxLayout.sender(i));
      ShmLink link = attached.get(signedIn[i]);
      if (link != null) {
        mutual.put(signedIn[i], link);
      }
    }
    return new ShmFabric(inbox, signedIn, mutual);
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
