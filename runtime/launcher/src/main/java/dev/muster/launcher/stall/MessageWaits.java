package dev.muster.launcher.stall;

import static java.util.stream.Collectors.joining;

import dev.muster.diagnosis.AwaitedMessage;
import dev.muster.diagnosis.CallSite;
import dev.muster.diagnosis.RankEvent.Activity;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Groups the ranks that wait for messages. Ranks at one line fold if they wait for the same peers,
 * as workers do for a master, or for peers at the same distance, as in a ring or a grid.
 */
final class MessageWaits {
  /** Fewer ranks read better with their own peers and tags. */
  private static final int FOLD_FROM = 4;

  private static final int CLAUSES_SHOWN = 4;

  /** One way to describe a rank's wait. */
  private record WaitDescription(CallSite site, String messages) {}

  private MessageWaits() {}

  static List<RankGroup> of(Map<Integer, Activity> waiting, int size) {
    Map<Integer, List<WaitDescription>> choices = new LinkedHashMap<>();
    Map<WaitDescription, Integer> fits = new HashMap<>();
    waiting.forEach((rank, at) -> choices.put(rank, descriptions(rank, at, size)));
    choices.values().forEach(shapes -> shapes.forEach(shape -> fits.merge(shape, 1, Integer::sum)));
    Map<WaitDescription, List<Integer>> folded = new LinkedHashMap<>();
    choices.forEach(
        (rank, shapes) ->
            folded.computeIfAbsent(best(shapes, fits), _ -> new ArrayList<>()).add(rank));
    List<RankGroup> groups = new ArrayList<>();
    folded.forEach(
        (shape, ranks) ->
            groups.add(
                new RankGroup(
                    ranks, RankGroup.waited(ranks, waiting) + " " + shape.messages, List.of())));
    return groups;
  }

  /** The most exact shape that fits enough ranks, or else the rank's own. */
  private static WaitDescription best(
      List<WaitDescription> shapes, Map<WaitDescription, Integer> fits) {
    for (WaitDescription shape : shapes) {
      if (fits.getOrDefault(shape, 0) >= FOLD_FROM) {
        return shape;
      }
    }
    return shapes.getFirst();
  }

  /** From the most exact to the vaguest. */
  private static List<WaitDescription> descriptions(int rank, Activity at, int size) {
    String more = at.awaited().size() == Activity.MAX_AWAITED ? ", among others" : "";
    return List.of(
            absolute(at.awaited(), true),
            relative(rank, at.awaited(), size, true),
            absolute(at.awaited(), false),
            relative(rank, at.awaited(), size, false))
        .stream()
        .distinct()
        .map(messages -> new WaitDescription(at.site(), messages + more))
        .toList();
  }

  private static String absolute(List<AwaitedMessage> awaited, boolean tags) {
    Map<AwaitedMessage, List<Integer>> clauses = new LinkedHashMap<>();
    for (AwaitedMessage one : awaited.stream().filter(one -> !one.isRemote()).toList()) {
      AwaitedMessage kind =
          new AwaitedMessage(
              one.sending(), Math.min(one.rank(), 0), tags ? one.tag() : AwaitedMessage.ANY);
      clauses.computeIfAbsent(kind, _ -> new ArrayList<>()).add(one.rank());
    }
    if (tags && clauses.size() > CLAUSES_SHOWN) {
      return absolute(awaited, false);
    }
    List<String> texts = new ArrayList<>();
    clauses.forEach(
        (kind, ranks) ->
            texts.add(
                clause(
                    kind,
                    kind.rank() == AwaitedMessage.ANY
                        ? "any rank"
                        : RankSets.name(RankSets.of(ranks)),
                    tags)));
    awaited.stream()
        .filter(AwaitedMessage::isRemote)
        .limit(CLAUSES_SHOWN)
        .map(AwaitedMessage::text)
        .forEach(texts::add);
    return String.join(", ", texts);
  }

  private static String relative(int rank, List<AwaitedMessage> awaited, int size, boolean tags) {
    if (awaited.stream().anyMatch(one -> one.rank() == AwaitedMessage.ANY)) {
      return absolute(awaited, tags);
    }
    int more = awaited.size() - CLAUSES_SHOWN;
    return awaited.stream()
            .limit(CLAUSES_SHOWN)
            .map(one -> clause(one, "own rank" + distance(one.rank() - rank, size), tags))
            .collect(joining(", "))
        + (more > 0 ? " and for " + more + " more" : "");
  }

  /** The shorter way round a ring of all ranks. */
  private static String distance(int difference, int size) {
    int ahead = Math.floorMod(difference, size);
    return ahead <= size / 2 ? "+" + ahead : "-" + (size - ahead);
  }

  private static String clause(AwaitedMessage one, String whom, boolean tags) {
    String tag = one.tag() == AwaitedMessage.ANY ? " with any tag" : " with tag " + one.tag();
    return (one.sending() ? "to send to " : "to receive from ")
        + whom
        + (tags ? tag : " with various tags");
  }
}
