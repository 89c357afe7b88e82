package dev.muster.communicator;

import dev.muster.bootstrap.remote.InterJobFabric;
import dev.muster.bootstrap.remote.RemotePeers;
import dev.muster.context.CommunicatorContext;
import dev.muster.context.RankResources;
import dev.muster.engine.Engine;
import dev.muster.engine.matching.Envelope;
import dev.muster.engine.operation.Operation;
import dev.muster.engine.operation.WaitCondition;
import dev.muster.engine.operation.WaitDescription;
import dev.muster.engine.protocol.Protocol;
import dev.muster.group.ProcessGroup;
import dev.muster.memory.Memory;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;

/**
 * Keeps track of the remote peers that this rank is <em>connected</em> to, in the sense of the MPI
 * standard: they share a communicator that has not been disconnected. The rank must fail if a
 * connected peer is lost, and must deliver its last messages to them before it ends. The counts
 * themselves are in {@link RemotePeers}.
 */
public final class RemoteConnections {
  /** The tag of the barrier. It is negative, so no call of the program has it. */
  private static final int TAG = -2;

  private final Engine engine;

  private final InterJobFabric interJobFabric;
  private final RemotePeers remotePeers;

  public RemoteConnections(RankResources resources) {
    this.engine = resources.engine();
    this.interJobFabric = resources.interJobFabric();
    this.remotePeers = interJobFabric.remotePeers();
  }

  /** Connects this rank to the remote ranks of a new communicator. */
  void addCommunicator(CommunicatorContext context) {
    count(context.members(), 1);
  }

  /**
   * Makes each rank of a new communicator open sockets to a few others, so that a crash closes a
   * socket that some rank reads. It is collective. A duplicate does not need it, as it has the
   * ranks of its parent.
   */
  void openSockets(CommunicatorContext context) {
    barrier(context);
  }

  /**
   * Undoes {@link #addCommunicator}, and waits for all ranks to do so. A rank that has returned
   * from it may end in any way, even while the others are still waiting.
   */
  void disconnect(CommunicatorContext context) {
    count(context.members(), -1);
    barrier(context);
  }

  /**
   * Runs in Finalize. It waits until each connected peer has read all that this rank sent it, which
   * the peer shows by closing the socket. If this rank closed first, data that is still on its way
   * might be dropped.
   */
  public void finish() {
    List<Integer> connected = new ArrayList<>();
    for (int peer : engine.get(_ -> interJobFabric.linkedPeers())) {
      Protocol protocol = engine.get(own -> own);
      await(true, peer, () -> !remotePeers.isConnected(peer) || !protocol.hasUnmatchedSends(peer));
      if (remotePeers.disconnect(peer)) {
        connected.add(peer);
      }
      engine.run(_ -> protocol.sendClose(peer));
    }
    connected.forEach(peer -> await(true, peer, () -> false));
  }

  private void count(ProcessGroup members, int change) {
    members
        .peers()
        .filter(remotePeers::isRemote)
        .forEach(p -> remotePeers.countCommunicators(p, change));
  }

  /** A dissemination barrier, in which a rank that has finalized counts as having arrived. */
  private void barrier(CommunicatorContext context) {
    CommunicatorContext internal = context.internal();
    int self = context.rank();
    for (int distance = 1; distance < context.size(); distance *= 2) {
      int to = (self + distance) % context.size();
      int from = Math.floorMod(self - distance, context.size());
      int peer = context.peer(from);
      Operation receive = engine.receive(peer, internal.envelope(self, TAG), from, Memory.NONE, 0);
      Operation send =
          engine.send(
              null, context.peer(to), internal.envelope(to, TAG), self, Memory.NONE, 0, false);
      complete(receive, false, peer);
      complete(send, true, context.peer(to));
    }
  }

  private void complete(Operation operation, boolean sending, int peer) {
    await(sending, peer, operation::isMet);
    engine.run(
        _ -> {
          if (!operation.isMet()) {
            remotePeers.checkNotLost(peer);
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
            return done.getAsBoolean() || remotePeers.isGone(peer);
          }

          @Override
          public void describe(WaitDescription description) {
            description.add(sending, peer, Envelope.of(0, Envelope.ANY_TAG));
          }
        });
  }
}
