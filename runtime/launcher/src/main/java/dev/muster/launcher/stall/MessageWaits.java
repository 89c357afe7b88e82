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
 * Groups the ranks that wait for messages. Ranks at one source line form a group if they wait for
 * the same peers, as workers do for a master, or for peers at the same distance, as in a ring or a
 * grid.
 */
final class MessageWaits {
  /** Fewer ranks than this are clearer when each is listed with its own peers and tags. */
  private static final int MIN_GROUP_SIZE = 4;

  private static final int CLAUSES_SHOWN = 4;

  /** One way to describe a rank's wait. */
  private record WaitDescription(CallSite site, String messages) {}

  private MessageWaits() {}

  static List<RankGroup> of(Map<Integer, Activity> waiting, int size) {
    Map<Integer, List<WaitDescription>> choices = new LinkedHashMap<>();
    Map<WaitDescription, Integer> fits = new HashMap<>();
    waiting.forEach((rank, at) -> choices.put(rank, descriptions(rank, at, size)));
    choices
        .values()
        .forEach(
            candidates ->
                candidates.forEach(description -> fits.merge(description, 1, Integer::sum)));
    Map<WaitDescription, List<Integer>> grouped = new LinkedHashMap<>();
    choices.forEach(
        (rank, candidates) ->
            grouped.computeIfAbsent(best(candidates, fits), _ -> new ArrayList<>()).add(rank));
    List<RankGroup> groups = new ArrayList<>();
    grouped.forEach(
        (description, ranks) ->
            groups.add(
                new RankGroup(
                    ranks,
                    RankGroup.waited(ranks, waiting) + " " + description.messages,
                    List.of())));
    return groups;
  }

  /** Returns the most exact description that fits enough ranks, or else the rank's own. */
  private static WaitDescription best(
      List<WaitDescription> candidates, Map<WaitDescription, Integer> fits) {
    for (WaitDescription description : candidates) {
      if (fits.getOrDefault(description, 0) >= MIN_GROUP_SIZE) {
        return description;
      }
    }
    return candidates.getFirst();
  }

  /** Returns the descriptions of a rank's wait, from the most exact to the vaguest. */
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
