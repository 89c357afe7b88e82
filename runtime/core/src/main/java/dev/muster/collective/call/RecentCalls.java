package dev.muster.collective.call;

import dev.muster.context.CollectiveTag;
import dev.muster.context.CommunicatorContext;
import dev.muster.datatype.DerivedType;
import dev.muster.datatype.Type;
import dev.muster.datatype.reduction.ReduceOp;
import dev.muster.datatype.reduction.UserOp;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The last few different calls of each kind of blocking collective on one communicator. Most
 * programs repeat a few calls, and writing a schedule takes longer than running a short one.
 */
@SuppressWarnings({"ReferenceEquality", "EnumOrdinal"}) // Both are for the first tier's sake.
public final class RecentCalls {
  /** Stands for the count of a buffer whose blocks vary. No valid call has it. */
  public static final long VARYING = Long.MIN_VALUE;

  private static final int PER_KIND = 6;
  private static final int KINDS = CollectiveTag.values().length;

  final CommunicatorContext context;

  /** The newest call of each kind, which leads to the older ones. */
  private final @Nullable RecentCall[] newest = new RecentCall[KINDS];

  /** While it is not null, it gets each call that runs from its cached schedule. */
  @Nullable List<RepeatedCall> repeated;

  public RecentCalls(CommunicatorContext context) {
    this.context = context;
  }

  /** Has the repeated calls added to a list from now on, or with null no longer. */
  public void reportTo(@Nullable List<RepeatedCall> list) {
    repeated = list;
  }

  /**
   * Returns the record of a call, whose arguments have not been checked. Those that a call does not
   * have, or that do not matter on this rank, may be anything.
   */
  public RecentCall find(
      CollectiveTag kind,
      long sendCount,
      @Nullable Type sendType,
      long count,
      @Nullable Type type,
      @Nullable ReduceOp op,
      int root,
      boolean inPlace) {
    for (RecentCall call = newest[kind.ordinal()]; call != null; call = call.older) {
      if (count == call.count
          && sendCount == call.sendCount
          && type == call.type
          && sendType == call.sendType
          && op == call.op
          && root == call.root
          && inPlace == call.inPlace) {
        call.isRepeated = true;
        return call;
      }
    }
    return add(kind, sendCount, sendType, count, type, op, root, inPlace);
  }

  /**
   * The program may free a derived type or its own operation, so a call with one is not recorded.
   * Nor is one with no other rank, as threads often make those at the same time.
   */
  private RecentCall add(
      CollectiveTag kind,
      long sendCount,
      @Nullable Type sendType,
      long count,
      @Nullable Type type,
      @Nullable ReduceOp op,
      int root,
      boolean inPlace) {
    if (sendType instanceof DerivedType
        || type instanceof DerivedType
        || op instanceof UserOp
        || context.isChecked()
        || context.size() == 1) {
      return RecentCall.UNRECORDED;
    }
    RecentCall call = takeOldest(kind);
    call.clear();
    call.sendCount = sendCount;
    call.sendType = sendType;
    call.count = count;
    call.type = type;
    call.op = op;
    call.root = root;
    call.inPlace = inPlace;
    call.older = newest[kind.ordinal()];
    newest[kind.ordinal()] = call;
    return call;
  }

  /** Unlinks the oldest record if there are as many as there may be, and otherwise makes one. */
  private RecentCall takeOldest(CollectiveTag kind) {
    RecentCall last = newest[kind.ordinal()];
    for (int i = 2; i < PER_KIND && last != null; i++) {
      last = last.older;
    }
    RecentCall oldest = last == null ? null : last.older;
    if (last == null || oldest == null) {
      return new RecentCall(kind, this);
    }
    last.older = null;
    return oldest;
  }
}
