package dev.muster.abi.tool;

import static dev.muster.abi.constant.Constants.MPI_COUNT;
import static dev.muster.abi.constant.Constants.MPI_INT;

import dev.muster.abi.argument.IntegerPointer;
import dev.muster.tool.Event;
import java.util.List;

/** The elements of an event, as a C struct of two ints and an MPI_Count would hold them. */
enum EventElement {
  PEER(MPI_INT, 0),
  TAG(MPI_INT, 4),
  BYTES(MPI_COUNT, 8);

  static final List<EventElement> ALL = List.of(values());

  final int datatype;
  final int displacement;

  EventElement(int datatype, int displacement) {
    this.datatype = datatype;
    this.displacement = displacement;
  }

  void store(Event event, long address) {
    new IntegerPointer(address, this == BYTES, "buffer")
        .set(
            switch (this) {
              case PEER -> event.peer();
              case TAG -> event.tag();
              case BYTES -> event.bytes();
            });
  }
}
