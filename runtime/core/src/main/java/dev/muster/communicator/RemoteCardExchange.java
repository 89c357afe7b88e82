package dev.muster.communicator;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.muster.bootstrap.remote.RemotePeers;
import dev.muster.context.CollectiveMode;
import dev.muster.context.CommunicatorContext;
import dev.muster.context.RankResources;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.group.ProcessGroup;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Gives each rank of two groups that span jobs the business cards of the other group. */
final class RemoteCardExchange {
  /**
   * Marks a line that holds, in place of a card, the reason why a rank has none. All ranks then
   * fail with it.
   */
  private static final String REFUSAL = "!";

  private RemoteCardExchange() {}

  /**
   * This call is collective over both groups. {@code leader} and {@code swap} are as in {@link
   * IntercommConstructors#join}.
   */
  static void run(Communicator local, int leader, UnaryOperator<byte[]> swap, ProcessGroup remote) {
    List<String> ours = gather(local.context(), ownCard(local.context().resources()));
    byte[] answer =
        local.fromRoot(leader, () -> swap.apply(String.join("\n", ours).getBytes(UTF_8)));
    List<String> theirs = new String(answer, UTF_8).lines().toList();
    for (String card : Stream.concat(ours.stream(), theirs.stream()).toList()) {
      if (card.startsWith(REFUSAL)) {
        throw new CallException(ErrorClass.OTHER, card.substring(REFUSAL.length()));
      }
    }
    RemotePeers remotePeers = local.context().resources().interJobFabric().remotePeers();
    for (int rank = 0; rank < remote.size(); rank++) {
      if (remotePeers.isRemote(remote.peer(rank))) {
        remotePeers.setBusinessCard(remote.peer(rank), theirs.get(rank));
      }
    }
  }

  private static String ownCard(RankResources resources) {
    try {
      return resources.remoteBusinessCard();
    } catch (CallException e) {
      return REFUSAL + String.valueOf(e.getMessage()).replaceAll("\\R", " ");
    }
  }

  /** An allgather of one string from each rank. */
  private static List<String> gather(CommunicatorContext context, String own) {
    byte[] bytes = own.getBytes(UTF_8);
    int[] lengths = new int[context.size()];
    lengths[context.rank()] = bytes.length;
    context.allGather("join", lengths, CollectiveMode.INTERNAL);
    int each = Math.ceilDiv(Arrays.stream(lengths).max().orElseThrow(), Integer.BYTES);
    int[] words = new int[each * context.size()];
    MemorySegment all = MemorySegment.ofArray(words);
    long stride = (long) each * Integer.BYTES;
    all.asSlice(stride * context.rank()).copyFrom(MemorySegment.ofArray(bytes));
    context.allGather("join", words, CollectiveMode.INTERNAL);
    return IntStream.range(0, context.size())
        .mapToObj(rank -> all.asSlice(stride * rank, lengths[rank]).toArray(ValueLayout.JAVA_BYTE))
        .map(card -> new String(card, UTF_8))
        .toList();
  }
}
