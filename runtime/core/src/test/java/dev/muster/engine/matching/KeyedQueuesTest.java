package dev.muster.engine.matching;

import static org.junit.jupiter.api.Assertions.assertSame;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class KeyedQueuesTest {
  @Property(tries = 100, seed = "20264")
  void firstOfAKeyIsTheEarliestLeftInAPlainList(
      @ForAll @IntRange(min = 1, max = 60) int tags, @ForAll long seed) {
    Random random = new Random(seed);
    KeyedQueues<Integer> queues = new KeyedQueues<>();
    List<QueueNode<Integer>> model = new ArrayList<>();
    for (int step = 0; step < 2000; step++) {
      long envelope = Envelope.of(random.nextInt(2), random.nextInt(tags));
      int source = random.nextInt(3);
      assertSame(
          model.stream()
              .filter(node -> node.envelope == envelope && node.source == source)
              .findFirst()
              .orElse(null),
          queues.first(envelope, source));
      if (model.isEmpty() || random.nextInt(100) < (step < 1000 ? 60 : 40)) {
        model.add(new QueueNode<>(step));
        queues.add(model.getLast(), envelope, source);
      } else {
        queues.remove(model.remove(random.nextInt(model.size())));
      }
    }
  }
}
