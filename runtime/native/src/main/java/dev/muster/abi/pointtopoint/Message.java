package dev.muster.abi.pointtopoint;

import static dev.muster.abi.constant.Constants.MPI_MESSAGE_NO_PROC;
import static dev.muster.abi.constant.Constants.MPI_MESSAGE_NULL;

import dev.muster.abi.communicator.Comm;
import dev.muster.abi.handle.HandleTable;
import dev.muster.abi.handle.OpaqueObject;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.group.SpecialRanks;
import dev.muster.pointtopoint.MatchedMessage;

/** An {@code MPI_Message}, which a matching probe has taken out of the queue. */
public final class Message extends OpaqueObject {
  public static final HandleTable<Message> HANDLES =
      new HandleTable<>(
          "message",
          ErrorClass.REQUEST,
          MPI_MESSAGE_NULL,
          handle ->
              handle == MPI_MESSAGE_NO_PROC
                  ? new Message(
                      Comm.SELF.core().pointToPoint().matchingProbe(SpecialRanks.PROC_NULL, 0),
                      Comm.WORLD)
                  : null);

  final MatchedMessage core;
  final Comm comm;

  Message(MatchedMessage core, Comm comm) {
    this.core = core;
    this.comm = comm;
  }
}
