package dev.muster.comm;

import dev.muster.bootstrap.Foreigners;
import dev.muster.bootstrap.Frontier;
import dev.muster.engine.Engine;
import dev.muster.engine.matching.Envelope;
import dev.muster.engine.operation.Operation;
import dev.muster.engine.operation.WaitCondition;
import dev.muster.engine.operation.WaitDescription;
import dev.muster.engine.protocol.Protocol;
import dev.muster.memory.Memory;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;

/**
 * What communicators that span jobs ask of a rank: to fail if one of their ranks is lost, and to
 * lose none of its own messages when it ends.
 */
final class Ties {
  /** No call of the program's has a negative tag. */
  private static final int TAG = -2;

  private final Engine engine;
  private final Roster roster;
  private final Frontier frontier;
  private final Foreigners foreigners;

  Ties(Engine engine, Roster roster, Frontier frontier) {
    this.engine = engine;
    this.roster = roster;
    this.frontier = frontier;
    this.foreigners = frontier.foreigners();
  }

  /** Counts a new communicator. */
  void bind(Members members) {
    if (roster.spansJobs(members)) {
      change(members, 1);
    }
  }

  /**
   * Connects each rank of a new circle to a few others, so that a crash closes a socket that
   * somebody reads. A duplicate needs none: it has the ranks of its parent. Collective.
   */
  void link(Circle circle) {
    if (roster.spansJobs(circle.members)) {
      meet(circle);
    }
  }

  /**
   * Undoes {@link #bind}, and waits for all ranks to do so. A rank that has returned may end in any
   * way, even while the others are still here.
   */
  void release(Circle circle) {
    change(circle.members, -1);
    meet(circle);
  }

  /**
   * Waits until each tied peer has read all that this rank sent it, which the peer shows by closing
   * the connection. A socket that this rank closed first might drop what is still on its way.
   */
  void finish() {
    List<Integer> tied = new ArrayList<>();
    for (int peer : engine.get(_ -> frontier.linkedPeers())) {
      Protocol protocol = engine.get(own -> own);
      await(true, peer, () -> !foreigners.isTied(peer) || !protocol.hasUnmatchedSends(peer));
      if (foreigners.untie(peer)) {
        tied.add(peer);
      }
      engine.run(_ -> protocol.sendClose(peer));
    }
    tied.forEach(peer -> await(true, peer, () -> false));
  }

  private void change(Members members, int change) {
    members.peers().filter(foreigners::isForeign).forEach(p -> foreigners.changeTies(p, change));
  }

  /** A dissemination barrier, in which a rank that has finalized counts as having arrived. */
  private void meet(Circle circle) {
    Circle aside = circle.aside();
    int self = circle.rank();
    for (int distance = 1; distance < circle.size(); distance *= 2) {
      int to = (self + distance) % circle.size();
      int from = Math.floorMod(self - distance, circle.size());
      int peer = circle.peer(from);
      Operation receive = engine.receive(peer, aside.envelope(self, TAG), from, Memory.NONE, 0);
      Operation send =
          engine.send(null, circle.peer(to), aside.envelope(to, TAG), self, Memory.NONE, 0, false);
      complete(receive, false, peer);
      complete(send, true, circle.peer(to));
    }
  }

  private void complete(Operation operation, boolean sending, int peer) {
    await(sending, peer, operation::isMet);
    engine.run(
        _ -> {
          if (!operation.isMet()) {
            foreigners.checkNotLost(peer);
            operation.cancel();
          }
          operation.release();
        });
  }

  /** Waits until something is done, or the peer that it needs is gone. */
  private void await(boolean sending, int peer, BooleanSupplier done) {
    engine.await(
        new WaitCondition() {
          @Override
          public boolean isMet() {
            return done.getAsBoolean() || foreigners.isGone(peer);
          }

          @Override
          public void describe(WaitDescription description) {
            description.add(sending, peer, Envelope.of(0, Envelope.ANY_TAG));
          }
        });
  }
}
