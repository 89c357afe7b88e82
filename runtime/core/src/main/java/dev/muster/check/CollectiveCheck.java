package dev.muster.check;

import static java.util.Objects.requireNonNull;

import dev.muster.collective.Participants;
import dev.muster.diagnosis.DiagnosedException;
import dev.muster.engine.operation.FinalizeQuery;
import dev.muster.engine.operation.WaitDescription;
import dev.muster.engine.progress.Task;
import dev.muster.engine.protocol.Protocol;
import dev.muster.engine.protocol.Transfer;
import dev.muster.memory.Memory;
import org.jspecify.annotations.Nullable;

/**
 * Fails the job unless all ranks make the same collective call. The ranks pass their {@link
 * CallDescription}s in the rounds of a dissemination barrier, so the check completes in no rank
 * unless all agree.
 */
public final class CollectiveCheck extends Task {
  private final Participants ranks;
  private final int size;
  private final int tag;
  private final CallDescription ours;
  private int distance = 1;
  private @Nullable Transfer awaited;

  public CollectiveCheck(Participants ranks, int size, int tag, CallDescription ours) {
    this.ranks = ranks;
    this.size = size;
    this.tag = tag;
    this.ours = ours;
  }

  @Override
  protected void advance(Protocol protocol) {
    for (; distance < size; distance *= 2) {
      int from = Math.floorMod(ranks.rank() - distance, size);
      Transfer receive = awaited == null ? exchange(protocol, from) : awaited;
      awaited = receive;
      if (!isDone(receive)) {
        return;
      }
      CallDescription theirs = CallDescription.decode(requireNonNull(receive.note()));
      awaited = null;
      receive.release();
      if (!ours.matches(theirs)) {
        throw new DiagnosedException(
            "CollectiveMismatch",
            "Rank %d called %s, but rank %d called %s."
                .formatted(ranks.peer(ranks.rank()), ours.text(), ranks.peer(from), theirs.text()),
            "Every rank of a communicator must call the same collectives, in the same order, with"
                + " the same root, op and amount of each datatype.");
      }
    }
  }

  private Transfer exchange(Protocol protocol, int from) {
    int rank = ranks.rank();
    int to = (rank + distance) % size;
    protocol.annotate(ranks.peer(to), ours.encode());
    protocol
        .send(ranks.peer(to), ranks.envelope(to, tag), rank, Memory.NONE, 0, 0, false)
        .release();
    return protocol.receive(ranks.peer(from), ranks.envelope(rank, tag), from, Memory.NONE, 0, 0);
  }

  @Override
  public boolean isMet() {
    return distance >= size;
  }

  @Override
  public int blockedBy(FinalizeQuery query) {
    return awaited == null ? FinalizeQuery.NOBODY : awaited.blockedBy(query);
  }

  @Override
  public void describe(WaitDescription description) {
    description.inCollective(ranks.envelope(0, tag));
    if (awaited != null) {
      awaited.describe(description);
    }
  }
}
