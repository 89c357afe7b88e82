package dev.muster.fabric.shm;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.muster.fabric.Doorbell;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.II_Result;

/** Each outcome is the frames that came, and how many of them were torn or out of order. */
public final class RingStress {
  private RingStress() {}

  /** One rank writes to another, and both sleep whenever they cannot go on. */
  private static final class WriterAndReader {
    private final ShmFabric writing;
    private final ShmFabric reading;
    private final NumberedFrames.Writer writer;
    private final NumberedFrames.Reader reader = new NumberedFrames.Reader();

    WriterAndReader(int privateRings) {
      Inbox writers = NumberedFrames.inbox(0);
      Inbox readers = NumberedFrames.inbox(privateRings);
      ShmLink link = new ShmLink(readers, 0, false);
      writing = new ShmFabric(writers, new int[] {1}, Map.of(1, link));
      reading = new ShmFabric(readers, new int[] {0}, Map.of(0, new ShmLink(writers, 0, false)));
      writer = new NumberedFrames.Writer(0, link);
    }

    void write() {
      while (!writer.isDone()) {
        stepOrSleep(writing, writer::write);
      }
    }

    void read(II_Result result) {
      while (reader.received() < NumberedFrames.COUNT) {
        stepOrSleep(reading, () -> reading.poll(reader));
      }
      result.r1 = reader.received();
      result.r2 = reader.wrong;
    }

    /** A lost wake-up leaves the actor asleep, until the test's deadline. */
    private static void stepOrSleep(ShmFabric fabric, BooleanSupplier step) {
      if (!step.getAsBoolean()) {
        fabric.doorbell().arm();
        boolean quiet = fabric.prepareToSleep();
        if (!step.getAsBoolean() && quiet) {
          fabric.doorbell().sleep(Doorbell.FOREVER);
        }
        fabric.doorbell().disarm();
      }
    }
  }

  @JCStressTest
  @State
  @Outcome(id = "600, 0", expect = ACCEPTABLE)
  public static class PrivateRingLosesNoFrameAndNoWakeUp {
    private final WriterAndReader pair = new WriterAndReader(1);

    @Actor
    public void write() {
      pair.write();
    }

    @Actor
    public void read(II_Result result) {
      pair.read(result);
    }
  }

  @JCStressTest
  @State
  @Outcome(id = "600, 0", expect = ACCEPTABLE)
  public static class SharedRingLosesNoFrameAndNoWakeUp {
    private final WriterAndReader pair = new WriterAndReader(0);

    @Actor
    public void write() {
      pair.write();
    }

    @Actor
    public void read(II_Result result) {
      pair.read(result);
    }
  }

  /** The owner also acts as the second writer, so that two CPUs are enough. */
  @JCStressTest
  @State
  @Outcome(id = "1200, 0", expect = ACCEPTABLE)
  public static class WritersOfTheSharedRingNeverTakeOneSlot {
    private final Inbox inbox = NumberedFrames.inbox(0);
    private final ShmFabric owner = new ShmFabric(inbox, new int[] {0, 1}, Map.of());
    private final NumberedFrames.Writer first =
        new NumberedFrames.Writer(0, new ShmLink(inbox, 0, false));
    private final NumberedFrames.Writer second =
        new NumberedFrames.Writer(1, new ShmLink(inbox, 1, false));

    @Actor
    public void write() {
      while (!first.isDone()) {
        idleUnless(first.write());
      }
    }

    @Actor
    public void writeAndRead(II_Result result) {
      NumberedFrames.Reader reader = new NumberedFrames.Reader();
      while (reader.received() < 2 * NumberedFrames.COUNT) {
        boolean wrote = !second.isDone() && second.write();
        boolean read = false;
        while (owner.poll(reader)) {
          read = true;
        }
        idleUnless(wrote || read);
      }
      result.r1 = reader.received();
      result.r2 = reader.wrong;
    }

    @SuppressWarnings("ThreadPriorityCheck") // a yield only lends the CPU
    private static void idleUnless(boolean moved) {
      if (!moved) {
        Thread.yield();
      }
    }
  }
}
