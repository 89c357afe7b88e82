package dev.muster.abi;

import static dev.muster.abi.Abi.MPI_MESSAGE_NO_PROC;
import static dev.muster.abi.Abi.MPI_MESSAGE_NULL;

import dev.muster.diagnosis.ErrorClass;
import dev.muster.group.SpecialRanks;
import dev.muster.pointtopoint.MatchedMessage;

/** A message that a probe has set aside. */
final class Message extends Handled {
  static final Handles<Message> HANDLES =
      new Handles<>(
          "message",
          ErrorClass.REQUEST,
          MPI_MESSAGE_NULL,
          handle ->
              handle == MPI_MESSAGE_NO_PROC
                  ? new Message(
                      Comm.SELF.core().pointToPoint().matchingProbe(SpecialRanks.PROC_NULL, 0),
                      Comm.WORLD)
                  : null);

  final MatchedMessage claim;
  final Comm comm;

  Message(MatchedMessage claim, Comm comm) {
    this.claim = claim;
    this.comm = comm;
  }
}
