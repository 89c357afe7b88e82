package dev.muster.rma;

import dev.muster.communicator.Communicator;
import dev.muster.diagnosis.CallException;
import dev.muster.engine.matching.Envelope;
import dev.muster.engine.operation.WaitDescription;
import dev.muster.engine.protocol.Protocol;
import dev.muster.engine.protocol.Transfer;
import dev.muster.memory.Memory;

/**
 * Carries a window's messages to and from one rank. Messages of one tag arrive in order, and both
 * ends work through the commands in turn, so no message needs to say which command it belongs to.
 */
record WindowChannel(Protocol protocol, Communicator comm, int rank) {
  /**
   * The tag of an origin's first message. A target keeps no state for ranks that have not sent it.
   */
  static final int HELLO = 0;

  static final int COMMAND = 1;
  static final int DATA = 2;
  static final int REPLY = 3;

  int peer() {
    return comm.group().peer(rank);
  }

  Transfer send(int tag, Memory memory, long offset, long bytes) {
    return protocol.send(
        peer(), comm.envelopeTo(rank, tag), comm.rank(), memory, offset, bytes, false);
  }

  Transfer receive(int tag, Memory memory, long offset, long bytes) {
    return protocol.receive(peer(), comm.ownEnvelope(tag), rank, memory, offset, bytes);
  }

  /** Sends an error in place of a reply. */
  Transfer refuse(CallException error) {
    return protocol.sendFailure(peer(), comm.envelopeTo(rank, REPLY), comm.rank(), error);
  }

  void describe(WaitDescription description) {
    description.add(false, peer(), comm.ownEnvelope(Envelope.ANY_TAG));
  }
}
