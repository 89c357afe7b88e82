package dev.muster.engine.progress;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.diagnosis.Diagnosis;
import dev.muster.engine.operation.WaitDescription;
import dev.muster.engine.protocol.Protocol;

/** A task that makes the progress loop throw, as a fabric that has failed would. */
final class FailingTask extends Task {
  private final Diagnosis cause;

  FailingTask(Diagnosis cause) {
    this.cause = cause;
  }

  @Override
  protected void advance(Protocol protocol) {
    throw new DiagnosedException(cause);
  }

  @Override
  public boolean isMet() {
    return false;
  }

  @Override
  public void describe(WaitDescription description) {
    // Nobody waits for it.
  }
}
