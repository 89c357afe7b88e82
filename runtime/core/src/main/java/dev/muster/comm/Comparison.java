package dev.muster.comm;

import static java.util.Objects.requireNonNull;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.engine.operation.FinalizeQuery;
import dev.muster.engine.operation.WaitDescription;
import dev.muster.engine.progress.Task;
import dev.muster.engine.protocol.Protocol;
import dev.muster.engine.protocol.Transfer;
import dev.muster.memory.Memory;
import org.jspecify.annotations.Nullable;

/**
 * Fails the job unless all ranks make the same collective call. It has a barrier's rounds, so it is
 * complete in no rank unless all agree.
 */
final class Comparison extends Task {
  private final Circle circle;
  private final int tag;
  private final Intent intent;
  private int distance = 1;
  private @Nullable Transfer answer;

  Comparison(Circle circle, int tag, Intent intent, boolean blocking) {
    this.circle = circle;
    this.tag = tag;
    this.intent = blocking ? intent : intent.started();
  }

  @Override
  protected void advance(Protocol protocol) {
    for (; distance < circle.size(); distance *= 2) {
      int from = Math.floorMod(circle.rank() - distance, circle.size());
      Transfer receive = answer == null ? exchange(protocol, from) : answer;
      answer = receive;
      if (!isDone(receive)) {
        return;
      }
      Intent theirs = Intent.decode(requireNonNull(receive.note()));
      answer = null;
      receive.release();
      if (!intent.matches(theirs)) {
        throw new DiagnosedException(
            "CollectiveMismatch",
            "Rank %d called %s, but rank %d called %s."
                .formatted(
                    circle.peer(circle.rank()), intent.text(), circle.peer(from), theirs.text()),
            "Every rank of a communicator must call the same collectives, in the same order, with"
                + " the same root, op and amount of each datatype.");
      }
    }
  }

  private Transfer exchange(Protocol protocol, int from) {
    int rank = circle.rank();
    int to = (rank + distance) % circle.size();
    protocol.annotate(circle.peer(to), intent.encode());
    protocol
        .send(circle.peer(to), circle.envelope(to, tag), rank, Memory.NONE, 0, 0, false)
        .release();
    return protocol.receive(circle.peer(from), circle.envelope(rank, tag), from, Memory.NONE, 0, 0);
  }

  @Override
  public boolean isMet() {
    return distance >= circle.size();
  }

  @Override
  public int blockedBy(FinalizeQuery query) {
    return answer == null ? FinalizeQuery.NOBODY : answer.blockedBy(query);
  }

  @Override
  public void describe(WaitDescription description) {
    description.inCollective(circle.envelope(0, tag));
    if (answer != null) {
      answer.describe(description);
    }
  }
}
