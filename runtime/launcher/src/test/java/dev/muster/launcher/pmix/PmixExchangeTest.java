package dev.muster.launcher.pmix;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** The orders of events that real ranks reach only by chance, or after ten minutes. */
class PmixExchangeTest implements PmixExchange.Job {
  private final List<String> replies = new ArrayList<>();
  private final BitSet exited = new BitSet();
  private long now;
  private final PmixExchange exchange = new PmixExchange(() -> now);

  private static PmixWriter command(int command) {
    return new PmixWriter().packed(new byte[] {0, 0, 0, 1, (byte) command});
  }

  private static PmixWriter infos(PmixWriter out, int count) {
    return out.size(count).packed(new byte[] {0, 0, 0, (byte) count});
  }

  /** Notes each reply as the rank, the status, and the sender of the offer that it holds. */
  private void send(int rank, PmixWriter request) {
    exchange.handle(
        this,
        rank,
        request.toBytes(),
        reply -> {
          String text = new String(reply, ISO_8859_1);
          int from = text.indexOf(" from ");
          String offer = from < 0 ? "" : text.substring(from, text.length() - 1);
          replies.add(rank + ": " + new PmixReader(reply).number() + offer);
        },
        (_, _) -> {});
  }

  private void offer(int rank, String key) {
    send(
        rank,
        infos(command(PmixCodes.PUBLISH).number(0), 2)
            .info(key, " from " + rank)
            .info("pmix.persist", 1));
  }

  private void await(int rank, String key) {
    send(
        rank,
        infos(command(PmixCodes.LOOKUP).number(0).size(1).string(key), 2)
            .info("pmix.wait", 1)
            .info("pmix.timeout", 600));
  }

  @Test
  void secondClientOfAPortWaitsUntilTheFirstHasTheServersOffer() {
    offer(1, "connect");
    offer(2, "connect");
    offer(0, "accept");
    await(0, "connect");
    assertThat(replies).containsExactly("1: 0", "0: 0", "0: 0 from 1");

    replies.clear();
    await(1, "accept");
    await(2, "accept");
    assertThat(replies).containsExactly("1: 0 from 0", "2: 0");

    replies.clear();
    offer(0, "accept");
    await(0, "connect");
    assertThat(replies).containsExactly("0: 0", "2: 0 from 0", "0: 0 from 2");
  }

  @Test
  void clientThatHasTimedOutMakesWayForTheNext() {
    offer(1, "connect");
    await(1, "accept");
    offer(2, "connect");
    now = 600_000;

    assertThat(exchange.tick()).isEmpty();
    await(0, "connect");
    assertThat(replies).containsExactly("1: 0", "1: -24", "2: 0", "0: 0 from 2");
  }

  @Test
  void rankThatHasExitedIsNamedIfOthersWaitForIt() {
    exchange.add(this);
    exited.set(1);
    send(0, command(PmixCodes.FENCE).size(2).procs(namespace(), 0, 2));
    assertThat(exchange.tick()).isEmpty();

    exited.set(2);
    assertThat(exchange.tick()).contains(new PmixExchange.Absent(this, 2));
    assertThat(replies).isEmpty();
  }

  @Override
  public String namespace() {
    return "job";
  }

  @Override
  public int size() {
    return 3;
  }

  @Override
  public Optional<byte[]> dataOf(int rank) {
    return Optional.empty();
  }

  @Override
  public int firstExitedOf(BitSet ranks) {
    return ranks.stream().filter(exited::get).findFirst().orElse(-1);
  }
}
