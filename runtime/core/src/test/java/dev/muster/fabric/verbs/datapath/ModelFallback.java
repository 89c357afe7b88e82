package dev.muster.fabric.verbs.datapath;

import dev.muster.fabric.Fabric;
import dev.muster.fabric.FrameSink;
import dev.muster.fabric.Link;
import dev.muster.memory.Cursor;
import dev.muster.memory.Memory;
import dev.muster.settings.FabricKind;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;

/** A fabric that takes and delivers frames in random parts and at random times, as sockets do. */
final class ModelFallback implements FallbackFabric, Fabric {
  private final int rank;
  private final List<ModelFallback> all;
  private final Random random;
  private final ArrayDeque<Consumer<FrameSink>> arriving = new ArrayDeque<>();
  private final Map<Integer, Link> links = new HashMap<>();

  ModelFallback(List<ModelFallback> all, Random random) {
    this.rank = all.size();
    this.all = all;
    this.random = random;
    all.add(this);
  }

  private final class ModelLink implements Link {
    private final ArrayDeque<Consumer<FrameSink>> other;
    private Cursor target;
    private boolean inFrame;

    ModelLink(int peer) {
      other = all.get(peer).arriving;
    }

    @Override
    public Outcome send(long word0, long word1, long word2, Cursor payload) {
      if (random.nextBoolean()) {
        return Outcome.BLOCKED;
      }
      if (!inFrame) {
        long length = payload.length();
        other.add(sink -> target = sink.begin(rank, word0, word1, word2, length));
      }
      byte[] part = new byte[(int) Math.min(payload.remaining(), random.nextInt(200_000))];
      payload.read(Memory.wrap(part), 0, part.length);
      other.add(_ -> target.write(Memory.wrap(part), 0, part.length));
      inFrame = payload.remaining() > 0;
      if (inFrame) {
        return Outcome.PARTLY_SENT;
      }
      other.add(sink -> sink.end(rank));
      return Outcome.SENT;
    }

    @Override
    public int eagerLimit() {
      return 0;
    }
  }

  @Override
  public Link link(int peer) {
    return links.computeIfAbsent(peer, ModelLink::new);
  }

  @Override
  public boolean poll(FrameSink sink) {
    boolean any = !arriving.isEmpty() && random.nextBoolean();
    if (any) {
      arriving.remove().accept(sink);
    }
    return any;
  }

  @Override
  public Fabric fabric() {
    return this;
  }

  @Override
  public boolean prepareToSleep() {
    return true;
  }

  @Override
  public void sendsOn(FabricKind fabric) {}

  @Override
  public void fellBack(int peer) {}

  @Override
  public void close() {}
}
