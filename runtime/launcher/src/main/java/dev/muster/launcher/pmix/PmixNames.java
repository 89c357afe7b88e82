package dev.muster.launcher.pmix;

import static dev.muster.launcher.pmix.PmixCodes.status;

import dev.muster.launcher.pmix.PmixReader.Info;
import dev.muster.launcher.pmix.PmixReader.Proc;
import dev.muster.launcher.protocol.Limits;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/**
 * PMIx's name service, which a job shares with all that it spawns.
 *
 * <p>It also carries Open MPI's connect and accept. There each side publishes an offer, which is
 * read once, and then waits for the other's. All the clients of a port use the same key, so each
 * one's offer is held back until the one before has been read and has had its answer.
 */
final class PmixNames {
  private static final int FIRST_READ = 1;
  private static final long NEVER = Long.MAX_VALUE;

  private static final class Entry {
    final Proc owner;
    final Info info;
    final boolean offer;
    final Consumer<byte[]> reply;
    boolean read;
    boolean ownerAnswered;

    Entry(Proc owner, Info info, boolean offer, Consumer<byte[]> reply) {
      this.owner = owner;
      this.info = info;
      this.offer = offer;
      this.reply = reply;
    }
  }

  private record Lookup(Proc asker, String key, long until, Consumer<byte[]> reply) {}

  private final LongSupplier clock;

  /** The first entry of a key is published, and the others are held back. */
  private final Map<String, Deque<Entry>> entries = new HashMap<>();

  private final Map<Proc, Entry> offers = new HashMap<>();
  private final List<Lookup> lookups = new ArrayList<>();
  private int count;
  private long bytes;

  PmixNames(LongSupplier clock) {
    this.clock = clock;
  }

  void publish(Proc owner, PmixReader in, Consumer<byte[]> reply) {
    in.number(); // The user.
    List<Info> infos = in.infos();
    PmixReader.require(!infos.isEmpty());
    Info info = infos.getFirst();
    boolean offer = directive(infos, "pmix.persist") == FIRST_READ;
    Deque<Entry> earlier = entries.get(info.key());
    if (earlier != null && !(offer && earlier.getFirst().offer)) {
      reply.accept(status(PmixCodes.EXISTS).toBytes());
    } else if (count == Limits.PUBLISHED_NAMES || bytes + size(info) > Limits.PMI_STORE_BYTES) {
      reply.accept(status(PmixCodes.OUT_OF_RESOURCE).toBytes());
    } else {
      Entry entry = new Entry(owner, info, offer, reply);
      entries.computeIfAbsent(info.key(), _ -> new ArrayDeque<>()).add(entry);
      count++;
      bytes += size(info);
      if (earlier == null) {
        published(entry);
        answerLookups();
      }
    }
  }

  void lookUp(Proc asker, PmixReader in, Consumer<byte[]> reply) {
    String key = key(in);
    List<Info> infos = in.infos();
    Lookup lookup = new Lookup(asker, key, until(directive(infos, "pmix.timeout")), reply);
    if (answer(lookup)) {
      answerLookups();
    } else if (directive(infos, "pmix.wait") != 0) {
      lookups.add(lookup);
    } else {
      reply.accept(status(PmixCodes.NOT_FOUND).toBytes());
    }
  }

  void unpublish(PmixReader in, Consumer<byte[]> reply) {
    Deque<Entry> known = entries.get(key(in));
    if (known != null) {
      remove(known.getFirst());
    }
    reply.accept(status(known == null ? PmixCodes.NOT_FOUND : PmixCodes.SUCCESS).toBytes());
  }

  /** Ends the lookups whose time is up, and withdraws their ranks' offers. */
  void tick() {
    long now = clock.getAsLong();
    for (Lookup late : lookups.stream().filter(lookup -> now >= lookup.until).toList()) {
      lookups.remove(late);
      late.reply.accept(status(PmixCodes.TIMEOUT).toBytes());
      Entry offer = offers.remove(late.asker);
      if (offer != null) {
        remove(offer);
      }
    }
  }

  private void answerLookups() {
    for (Lookup lookup : List.copyOf(lookups)) {
      if (answer(lookup)) {
        lookups.remove(lookup);
      }
    }
  }

  private boolean answer(Lookup lookup) {
    Deque<Entry> known = entries.get(lookup.key);
    if (known == null || known.getFirst().read) {
      return false;
    }
    Entry entry = known.getFirst();
    lookup.reply.accept(
        status(PmixCodes.SUCCESS).size(1).published(entry.owner, entry.info).toBytes());
    entry.read = entry.offer;
    if (entry.read && entry.ownerAnswered) {
      remove(entry);
    }
    Entry own = offers.remove(lookup.asker);
    if (own != null) {
      own.ownerAnswered = true;
      if (own.read) {
        remove(own);
      }
    }
    return true;
  }

  private void published(Entry entry) {
    if (entry.offer) {
      Entry ofAnotherThread = offers.put(entry.owner, entry);
      if (ofAnotherThread != null) {
        ofAnotherThread.ownerAnswered = true;
        if (ofAnotherThread.read) {
          remove(ofAnotherThread);
        }
      }
    }
    entry.reply.accept(status(PmixCodes.SUCCESS).toBytes());
  }

  private void remove(Entry entry) {
    Deque<Entry> queue = entries.get(entry.info.key());
    if (queue == null || !queue.remove(entry)) {
      return;
    }
    count--;
    bytes -= size(entry.info);
    if (queue.isEmpty()) {
      entries.remove(entry.info.key());
    } else {
      published(queue.getFirst());
    }
  }

  private long until(int seconds) {
    return seconds > 0 ? clock.getAsLong() + 1000L * seconds : NEVER;
  }

  /** Open MPI names one key in each request. */
  private static String key(PmixReader in) {
    in.number(); // The user.
    PmixReader.require(in.size() == 1);
    return in.string();
  }

  private static int directive(List<Info> infos, String key) {
    return infos.stream()
        .filter(info -> info.key().equals(key))
        .mapToInt(Info::number)
        .findFirst()
        .orElse(0);
  }

  private static int size(Info info) {
    return info.key().length() + info.packed().remaining();
  }
}
