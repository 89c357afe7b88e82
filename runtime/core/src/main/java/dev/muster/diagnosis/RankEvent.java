package dev.muster.diagnosis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a rank tells its agent about its progress, on the same socket as its {@link RankReport}s.
 * Each is one line: version, kind and fields, separated by spaces and URL-encoded.
 */
public sealed interface RankEvent {
  /** The line with which an agent asks for {@link Activity}. A finalized rank does not read. */
  String WHERE = "1 WHERE";

  /** The line that a rank sends when it finalizes. The agent's echo ends its wait for queries. */
  String NO_MORE_QUERIES = "1 NO_MORE_QUERIES";

  /** The rank runs on Muster's library. This comes before its first PMI line. */
  record Joined(String release) implements RankEvent {
    @Override
    public String encode() {
      return "1 JOINED " + URLEncoder.encode(release, UTF_8);
    }
  }

  /** The rank uses sessions, and so may do without the ranks that never start MPI. */
  record OpenedSession() implements RankEvent {
    @Override
    public String encode() {
      return "1 SESSION";
    }
  }

  /**
   * The rank shares memory with another, or has begun to send on a network. The fabric has the name
   * that users write.
   */
  record Uses(String fabric) implements RankEvent {
    @Override
    public String encode() {
      return "1 USES " + URLEncoder.encode(fabric, UTF_8);
    }
  }

  /** The rank has waited in one call, with nothing moving, for the time that the user set. */
  record Stalled(Activity activity) implements RankEvent {
    @Override
    public String encode() {
      return "1 STALLED " + fields(activity);
    }
  }

  /** Something has moved since the rank was {@link Stalled}. */
  record Resumed() implements RankEvent {
    @Override
    public String encode() {
      return "1 RESUMED";
    }
  }

  /** A thread has died of an exception, which ends the rank. */
  record Threw(String thread, String trace) implements RankEvent {
    /** Keeps the line within the agent's limit, even if each character takes nine bytes. */
    public static final int MAX_TRACE_CHARS = 7_000;

    private static final int MAX_NAME_CHARS = 200;

    /** If the trace is too long, only the start of its first line is kept. */
    public static Threw of(String thread, String trace) {
      return new Threw(start(thread), trace.length() > MAX_TRACE_CHARS ? start(trace) : trace);
    }

    @Override
    public String encode() {
      return "1 THREW " + URLEncoder.encode(thread, UTF_8) + " " + URLEncoder.encode(trace, UTF_8);
    }

    /** Formats the exception as Java prints it. */
    public String text() {
      return "Exception in thread \"" + thread + "\" " + trace.stripTrailing() + "\n";
    }

    private static String start(String text) {
      return text.substring(0, Math.min(text.length(), MAX_NAME_CHARS)).split("\n", 2)[0];
    }
  }

  /**
   * What a rank is doing.
   *
   * @param seconds how long it has waited with nothing moving
   * @param collective {@link #NO_COLLECTIVE}, or a number that is the same on the members of a
   *     communicator that have made equally many collective calls on it
   * @param awaited the first {@link #MAX_AWAITED} messages that it waits for; none if it is busy.
   *     Those of a collective have no tag.
   */
  record Activity(CallSite site, long seconds, long collective, List<AwaitedMessage> awaited)
      implements RankEvent {
    public static final long NO_COLLECTIVE = -1;
    public static final int MAX_AWAITED = 32;

    /** The high half of {@link #collective} for the world communicator. */
    private static final int WORLD = 1;

    /** Whether the rank is in a collective of which every rank is a member. */
    public boolean isOnWorld() {
      return collective >> Integer.SIZE == WORLD;
    }

    @Override
    public String encode() {
      return "1 AT " + fields(this);
    }

    /** What follows "rank 3" in a sentence, without a full stop. */
    public String text() {
      String where = site.text();
      if (awaited.isEmpty()) {
        return where.isEmpty() ? "has no main thread left" : "is busy" + where;
      }
      return "has waited "
          + seconds
          + " s"
          + where
          + " "
          + awaited.stream().map(AwaitedMessage::text).collect(joining(", "));
    }
  }

  /** The line, without its line feed. */
  String encode();

  /** Reads a line; empty if it is malformed, or of a version or kind that this release lacks. */
  static Optional<RankEvent> decode(String line) {
    String[] fields = line.split(" ", -1);
    try {
      return Optional.ofNullable(
          switch (fields[0] + " " + fields[1]) {
            case "1 JOINED" -> new Joined(URLDecoder.decode(fields[2], UTF_8));
            case "1 USES" -> new Uses(URLDecoder.decode(fields[2], UTF_8));
            case "1 STALLED" -> new Stalled(activity(fields));
            case "1 RESUMED" -> new Resumed();
            case "1 SESSION" -> new OpenedSession();
            case "1 THREW" ->
                new Threw(URLDecoder.decode(fields[2], UTF_8), URLDecoder.decode(fields[3], UTF_8));
            case "1 AT" -> activity(fields);
            default -> null;
          });
    } catch (IllegalArgumentException | IndexOutOfBoundsException malformed) {
      return Optional.empty();
    }
  }

  private static String fields(Activity at) {
    return Stream.concat(
            Stream.of(
                URLEncoder.encode(at.site().call(), UTF_8),
                URLEncoder.encode(at.site().source(), UTF_8),
                Long.toString(at.seconds()),
                Long.toString(at.collective())),
            at.awaited().stream()
                .map(one -> (one.sending() ? "S " : "R ") + one.encodePeer() + " " + one.tag()))
        .collect(joining(" "));
  }

  private static Activity activity(String[] fields) {
    List<AwaitedMessage> awaited = new ArrayList<>();
    for (int i = 6; i < fields.length && awaited.size() < Activity.MAX_AWAITED; i += 3) {
      awaited.add(
          AwaitedMessage.decode(
              fields[i].equals("S"),
              fields[i + 1],
              Math.max(AwaitedMessage.ANY, Integer.parseInt(fields[i + 2]))));
    }
    return new Activity(
        new CallSite(URLDecoder.decode(fields[2], UTF_8), URLDecoder.decode(fields[3], UTF_8)),
        Long.parseLong(fields[4]),
        Long.parseLong(fields[5]),
        List.copyOf(awaited));
  }
}
