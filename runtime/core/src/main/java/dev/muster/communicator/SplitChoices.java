package dev.muster.communicator;

import dev.muster.context.CollectiveMode;
import dev.muster.context.CommunicatorContext;
import dev.muster.context.ContextIds;
import dev.muster.group.SpecialRanks;
import java.util.Comparator;
import java.util.stream.IntStream;

/** The color, the key and the new context id of every rank in a split, from one allgather. */
final class SplitChoices {
  private static final int COLOR = 0;
  private static final int KEY = 1;
  private static final int CONTEXT_ID = 2;
  private static final int FIELDS = 3;

  private final int[] choices;

  private SplitChoices(int[] choices) {
    this.choices = choices;
  }

  /**
   * Gives this rank's choice to the others, and gets theirs. It is collective.
   *
   * @param call what {@code MUSTER_CHECK} compares between the ranks
   */
  static SplitChoices gather(CommunicatorContext context, String call, int color, int key) {
    int[] choices = new int[FIELDS * context.size()];
    choices[FIELDS * context.rank() + COLOR] = color;
    choices[FIELDS * context.rank() + KEY] = key;
    choices[FIELDS * context.rank() + CONTEXT_ID] = context.resources().contextIds().allocate();
    context.allGather(call, choices, CollectiveMode.INTERNAL);
    for (int row = 0; row < choices.length; row += FIELDS) {
      if (choices[row + COLOR] != SpecialRanks.UNDEFINED) {
        ContextIds.check(choices[row + CONTEXT_ID]);
      }
    }
    return new SplitChoices(choices);
  }

  /** The ranks of a half-open range that gave a color, ordered by key and then by rank. */
  int[] ranksWith(int color, int from, int to) {
    return IntStream.range(from, to)
        .filter(rank -> choices[FIELDS * rank + COLOR] == color)
        .boxed()
        .sorted(Comparator.comparingInt(rank -> choices[FIELDS * rank + KEY]))
        .mapToInt(Integer::intValue)
        .toArray();
  }

  int contextId(int rank) {
    return choices[FIELDS * rank + CONTEXT_ID];
  }
}
