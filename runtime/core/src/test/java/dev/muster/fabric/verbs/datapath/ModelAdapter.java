package dev.muster.fabric.verbs.datapath;

import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.fabric.verbs.device.SendQueueDepth;
import dev.muster.fabric.verbs.device.WorkQueues;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;

/**
 * An adapter as strict as a real one, whose timing a seed decides. It touches memory only when it
 * gets round to a request, acknowledges later still, and checks every key and queue depth. A queue
 * pair's address is its peer's rank.
 */
final class ModelAdapter implements WorkQueues {
  private static final long OWN = 1;

  record Region(long address, long length, boolean toFill) {}

  private record Request(long id, long region, long address, int length, long remote, int word) {}

  private record Completion(long id, boolean succeeded, int length, int immediate) {}

  private static final class ModelQueuePair {
    final ArrayDeque<Request> posted = new ArrayDeque<>();
    final ArrayDeque<Request> unacknowledged = new ArrayDeque<>();
    boolean inErrorState;
  }

  /** The peers that packets no longer reach. */
  final Set<Integer> cut = new TreeSet<>();

  final Map<Long, Region> userRegions = new HashMap<>();
  int userRegionsRegistered;

  private final int rank;
  private final List<ModelAdapter> all;
  private final RegisteredBuffers buffers;
  private final Random random;
  private final Map<Integer, ModelQueuePair> queuePairs = new HashMap<>();
  private final ArrayDeque<Request> receives = new ArrayDeque<>();
  private final ArrayDeque<Completion> completions = new ArrayDeque<>();
  private final List<Completion> polled = new ArrayList<>();

  ModelAdapter(List<ModelAdapter> all, RegisteredBuffers buffers, Random random) {
    this.rank = all.size();
    this.all = all;
    this.buffers = buffers;
    this.random = random;
    all.add(this);
  }

  private ModelQueuePair queuePair(long peer) {
    return queuePairs.computeIfAbsent((int) peer, _ -> new ModelQueuePair());
  }

  /** Does one thing, or nothing, on the queue pair to one peer. */
  void work() {
    int peer = random.nextInt(all.size());
    ModelQueuePair queuePair = queuePair(peer);
    ModelAdapter other = all.get(peer);
    if (queuePair.inErrorState || cut.contains(peer) || other.queuePair(rank).inErrorState) {
      Request oldest =
          queuePair.unacknowledged.isEmpty()
              ? queuePair.posted.poll()
              : queuePair.unacknowledged.poll();
      if (oldest != null) {
        queuePair.inErrorState = true;
        completions.add(new Completion(oldest.id, false, 0, 0));
      }
    } else if (random.nextBoolean() && !queuePair.unacknowledged.isEmpty()) {
      completions.add(new Completion(queuePair.unacknowledged.remove().id, true, 0, 0));
    } else if (!queuePair.posted.isEmpty() && execute(queuePair.posted.element(), other)) {
      queuePair.unacknowledged.add(queuePair.posted.remove());
    }
  }

  private boolean execute(Request request, ModelAdapter other) {
    if (request.remote != 0) {
      checked(request.region, request.address, request.length, true)
          .copyFrom(other.checked(request.word, request.remote, request.length, false));
      return true;
    }
    Request receive = other.receives.poll();
    if (receive != null) {
      assertThat(request.length).isLessThanOrEqualTo(receive.length);
      other
          .checked(OWN, receive.address, request.length, true)
          .copyFrom(checked(OWN, request.address, request.length, false));
      other.completions.add(new Completion(receive.id, true, request.length, request.word));
    }
    return receive != null;
  }

  private MemorySegment checked(long key, long address, int length, boolean toFill) {
    Region region =
        key == OWN
            ? new Region(buffers.address(0), buffers.segment.byteSize(), toFill)
            : userRegions.get(key);
    if (region == null
        || region.toFill != toFill
        || address < region.address
        || address + length > region.address + region.length) {
      throw new AssertionError("access outside " + region);
    }
    return MemorySegment.ofAddress(address).reinterpret(length);
  }

  @Override
  public long ownRegion() {
    return OWN;
  }

  @Override
  public long register(long address, int length, boolean toFill) {
    assertThat(userRegions.size()).isLessThan(buffers.budget.userRegions());
    assertThat(length).isLessThanOrEqualTo(buffers.budget.userRegionBytes());
    if (random.nextInt(8) == 0) {
      return 0;
    }
    long key = OWN + ++userRegionsRegistered;
    userRegions.put(key, new Region(address, length, toFill));
    return key;
  }

  /** Whether a read may land in some of a buffer. */
  boolean mayWrite(MemorySegment buffer) {
    return userRegions.values().stream()
        .anyMatch(
            region ->
                region.toFill
                    && region.address >= buffer.address()
                    && region.address < buffer.address() + buffer.byteSize());
  }

  @Override
  public void deregister(long region) {
    assertThat(userRegions.remove(region)).isNotNull();
  }

  @Override
  public int remoteKey(long region) {
    return (int) region;
  }

  @Override
  public void postReceive(long id, long address, int length) {
    receives.add(new Request(id, OWN, address, length, 0, 0));
  }

  @Override
  public void postSend(long pair, long id, long address, int length, int immediate) {
    post(pair, new Request(id, OWN, address, length, 0, immediate));
  }

  @Override
  public void postRead(
      long pair, long id, long region, long address, int length, long remote, int key) {
    post(pair, new Request(id, region, address, length, remote, key));
  }

  private void post(long pair, Request request) {
    ModelQueuePair queuePair = queuePair(pair);
    queuePair.posted.add(request);
    assertThat(queuePair.posted.size() + queuePair.unacknowledged.size())
        .isLessThanOrEqualTo(SendQueueDepth.SENDS + SendQueueDepth.READS);
  }

  @Override
  public void moveToErrorState(long pair) {
    queuePair(pair).inErrorState = true;
  }

  @Override
  public void notifyNext() {}

  @Override
  public int poll() {
    work();
    polled.clear();
    for (int left = random.nextInt(5); left > 0 && !completions.isEmpty(); left--) {
      polled.add(completions.remove());
    }
    return polled.size();
  }

  @Override
  public long id(int completion) {
    return polled.get(completion).id;
  }

  @Override
  public boolean succeeded(int completion) {
    return polled.get(completion).succeeded;
  }

  @Override
  public String error(int completion) {
    return "no answer";
  }

  @Override
  public int length(int completion) {
    return polled.get(completion).length;
  }

  @Override
  public int immediate(int completion) {
    return polled.get(completion).immediate;
  }
}
