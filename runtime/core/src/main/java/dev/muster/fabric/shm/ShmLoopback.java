package dev.muster.fabric.shm;

import dev.muster.fabric.Fabric;
import dev.muster.fabric.Link;
import dev.muster.fabric.Loopback;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Map;

/** A ring in private memory from a rank to itself. */
public final class ShmLoopback implements Loopback {
  private static final InboxPlan PLAN = new InboxPlan(16 << 10, 1);

  private final Arena arena;
  private final int self;
  private final ShmFabric fabric;

  @SuppressWarnings({"restricted", "MustBeClosedChecker"}) // by close()
  public ShmLoopback(int self, boolean singleCopies) {
    this.arena = Arena.ofConfined();
    this.self = self;
    MemorySegment segment = arena.allocate(PLAN.bytes(), 128).reinterpret(Arena.global(), null);
    InboxFile.writeHeader(segment, PLAN, self);
    Inbox inbox = new Inbox(segment);
    if (singleCopies) {
      inbox.allowSingleCopies();
    }
    // Long messages take each of their two ways in turn.
    ShmLink link = new ShmLink(inbox, 0, singleCopies, new CopyCosts(2));
    this.fabric = new ShmFabric(inbox, new int[] {self}, Map.of(self, link));
  }

  @Override
  public Fabric fabric() {
    return fabric;
  }

  @Override
  public Link link() {
    return fabric.link(self);
  }

  @Override
  public void close() {
    arena.close();
  }
}
