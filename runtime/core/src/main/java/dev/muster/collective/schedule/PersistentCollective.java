package dev.muster.collective.schedule;

import dev.muster.collective.Participants;
import dev.muster.datatype.Type;
import dev.muster.datatype.reduction.ReduceOp;
import dev.muster.engine.operation.Operation;
import dev.muster.engine.operation.WaitDescription;
import dev.muster.memory.Memory;
import java.util.Locale;
import java.util.function.Supplier;

/**
 * A collective whose arguments have been checked and whose schedule has been written, so that it
 * can be started many times. Its tag was fixed when it was made, so ranks may start their
 * persistent collectives in different orders. Between two runs it holds no scratch memory, and so
 * it need not be freed.
 *
 * <p>The calls of collectives return an {@link Operation} in all their forms. This one is complete,
 * as a persistent request is until it is started.
 */
public record PersistentCollective(
    ExecutionPool pool,
    String kind,
    Schedule schedule,
    ReduceOp op,
    Type type,
    Participants participants,
    int tag,
    Memory input,
    Memory output)
    implements Operation, Supplier<Operation> {

  /** Takes the result of a call in its persistent form, and returns the function that starts it. */
  public static Supplier<Operation> of(Operation prepared) {
    return (PersistentCollective) prepared;
  }

  /** Starts the collective. */
  @Override
  public Operation get() {
    ScheduleExecution execution = pool.take();
    execution.prepare(this);
    pool.engine.start(execution);
    return execution;
  }

  @Override
  public boolean isMet() {
    return true;
  }

  @Override
  public void describe(WaitDescription description) {
    description.setOperation("persistent " + kind.toLowerCase(Locale.ROOT).replace('_', '-'));
  }
}
