package dev.muster.abi.collective;

import dev.muster.abi.argument.IntegerPointer;
import dev.muster.abi.datatype.Datatype;
import dev.muster.communicator.Communicator;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import java.util.Locale;
import java.util.Set;
import java.util.stream.LongStream;

/**
 * Refuses a collective whose send and receive buffers are the same, which the standard forbids. It
 * finds the cases that MPICH finds.
 */
final class AliasCheck {
  private AliasCheck() {}

  /** Checks two addresses, of which each begins {@code count} elements that the call uses. */
  static void check(long send, long receive, long count) {
    if (send == receive && send > 0 && count > 0) {
      refuse();
    }
  }

  /** As {@link #check(long, long, long)}, for a call that has no form in place between groups. */
  static void check(Communicator comm, long send, long receive, long count) {
    if (send == receive && !comm.isInter()) {
      check(send, receive, count);
    }
  }

  /** Checks two buffers whose blocks have the same datatypes and displacements. */
  static void check(
      Communicator comm,
      long send,
      IntegerPointer sendCounts,
      long receive,
      IntegerPointer counts) {
    if (sendCounts.address() == counts.address()) {
      check(comm, send, receive, counts);
    }
  }

  /** As above, with one array of counts for both. */
  static void check(Communicator comm, long send, long receive, IntegerPointer counts) {
    if (send == receive && !comm.isInter()) {
      check(send, receive, LongStream.of(counts.counts(comm.size())).sum());
    }
  }

  static boolean isRoot(Communicator comm, int root) {
    return root == comm.rank() && !comm.isInter();
  }

  /** Checks a buffer of one block against this rank's block in a buffer of even ones. */
  static void checkBlock(
      Communicator comm, long own, long ownCount, int ownType, long all, long count, int type) {
    if (ownType == type && ownCount == count && own >= all && all > 0 && !comm.isInter()) {
      checkAt(own, count, all, comm.rank() * count, type);
    }
  }

  /** Checks a buffer of one block against this rank's block in a buffer of uneven ones. */
  static void checkBlock(
      Communicator comm,
      long own,
      long ownCount,
      int ownType,
      long all,
      IntegerPointer displacements,
      int type) {
    if (ownType == type && own > 0 && all > 0 && !comm.isInter()) {
      checkAt(own, ownCount, all, displacements.get(comm.rank()), type);
    }
  }

  private static void checkAt(long own, long count, long all, long displacement, int handle) {
    Datatype type = Datatype.HANDLES.find(handle);
    if (type != null && type.core.bytes() > 0) {
      check(own, all + displacement * type.core.extent(), count);
    }
  }

  private static void refuse() {
    // This is MPICH's variable for programs that do not keep to the rule.
    String setting = System.getenv().getOrDefault("MPIR_CVAR_COLL_ALIAS_CHECK", "1");
    if (!Set.of("0", "no", "off", "false").contains(setting.toLowerCase(Locale.ROOT))) {
      throw new CallException(
          ErrorClass.BUFFER,
          "the send and receive buffers are the same; pass MPI_IN_PLACE or two buffers, or set"
              + " MPIR_CVAR_COLL_ALIAS_CHECK=0");
    }
  }
}
