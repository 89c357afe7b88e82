package dev.muster.launcher.agent;

import dev.muster.diagnosis.Diagnosis;
import dev.muster.diagnosis.RankEvent;
import dev.muster.launcher.protocol.Failure;
import dev.muster.launcher.protocol.Link;
import dev.muster.launcher.protocol.Message;
import java.util.HashSet;
import java.util.Set;

/** An agent's way to mpiexec. It holds back the reports that could not change the diagnosis. */
final class Uplink implements Link {
  private static final int FACTS = 64;

  private final Link link;

  /** What mpiexec needs to hear only once. A rank cannot make it grow without end. */
  private final Set<String> told = new HashSet<>();

  private boolean effectSent;
  private boolean decided;

  Uplink(Link link) {
    this.link = link;
  }

  /** Whether a failure from now on may be the job's first cause. */
  boolean wantsFailures() {
    return !decided;
  }

  /** The job is ending, so whatever happens to ranks from now on is our own doing. */
  void ignoreFailures() {
    decided = true;
  }

  void fail(Failure failure, boolean finalized) {
    if (!decided && !(failure.isEffect() && effectSent)) {
      link.send(new Message.Failed(failure, finalized));
      effectSent = true;
      decided = !failure.isEffect();
    }
  }

  void warn(Diagnosis diagnosis) {
    if (isNew("warning " + diagnosis.reason())) {
      link.send(new Message.Warning(diagnosis));
    }
  }

  @Override
  public void send(Message message) {
    boolean isNew =
        switch (message) {
          case Message.OtherMpi _ -> isNew("another MPI");
          case Message.News(int _, RankEvent.Uses uses) -> isNew("uses " + uses.fabric());
          default -> true;
        };
    if (isNew) {
      link.send(message);
    }
  }

  private boolean isNew(String fact) {
    return told.size() < FACTS && told.add(fact);
  }

  @Override
  public void close() {
    link.close();
  }
}
