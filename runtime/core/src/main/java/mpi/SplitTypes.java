package mpi;

import dev.muster.communicator.ResourceSplit;
import dev.muster.communicator.SplitType;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Translates a {@code splitType}, for both kinds of communicator. */
final class SplitTypes {
  private SplitTypes() {}

  static <C extends Comm> C split(
      Comm parent, C child, int splitType, int key, @Nullable Info info) {
    ResourceSplit.Result result =
        parent.get(
            () -> ResourceSplit.split(parent.core(), core(splitType), key, Info.hints(info)));
    parent.derive(child, _ -> result.communicator());
    result
        .resource()
        .ifPresent(name -> child.setInfo(Info.of(Map.of(ResourceSplit.RESOURCE_KEY, name))));
    return child;
  }

  private static SplitType core(int splitType) {
    return switch (splitType) {
      case MPI.UNDEFINED -> SplitType.UNDEFINED;
      case Comm.TYPE_SHARED -> SplitType.SHARED;
      case Comm.TYPE_HW_GUIDED -> SplitType.HW_GUIDED;
      case Comm.TYPE_HW_UNGUIDED -> SplitType.HW_UNGUIDED;
      case Comm.TYPE_RESOURCE_GUIDED -> SplitType.RESOURCE_GUIDED;
      default ->
          throw new CallException(
              ErrorClass.ARG,
              "splitType is " + splitType + ": it is a Comm.TYPE_ constant, or UNDEFINED");
    };
  }
}
