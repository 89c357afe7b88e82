package dev.muster.fabric.verbs.connect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MICROSECONDS;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.diagnosis.Diagnosis;
import dev.muster.fabric.NegotiationChannel;
import dev.muster.fabric.verbs.device.QueuePair;
import dev.muster.fabric.verbs.device.QueuePairInfo;
import dev.muster.fabric.verbs.discovery.Sysfs;
import dev.muster.fabric.verbs.discovery.VerbsPort;
import dev.muster.fabric.verbs.failure.VerbsDiagnoses;
import dev.muster.os.Stopwatch;
import java.nio.ByteBuffer;
import java.util.function.Consumer;

/**
 * One end of setting up a verbs connection. It takes three rounds: the ends exchange their {@link
 * QueuePairInfo}, confirm that both queue pairs are ready, and confirm that both {@link PathCheck}s
 * are complete. In any round an end may refuse instead. Both then hold the same two messages, so
 * they fall back together, before any frame has been sent.
 */
@SuppressWarnings("FutureReturnValueIgnored") // each step reports its own failure
final class Negotiation {
  private static final byte GO_ON = 0;
  private static final byte REFUSE = 1;
  private static final long FIRST_POLL_MICROS = 50;
  private static final long MAX_POLL_MICROS = 100_000;

  private final VerbsConnector connector;
  private final int peer;
  private final NegotiationChannel channel;

  Negotiation(VerbsConnector connector, int peer, NegotiationChannel channel) {
    this.connector = connector;
    this.peer = peer;
    this.channel = channel;
  }

  void start() {
    runStep(
        () -> {
          int index = connector.countQueuePair();
          QueuePair pair = connector.device.createQueuePair();
          QueuePairInfo ours = connector.describe(pair);
          round(ours.encode(), answer -> connect(pair, index, ours, QueuePairInfo.decode(answer)));
        });
  }

  private void connect(QueuePair pair, int index, QueuePairInfo ours, QueuePairInfo theirs) {
    if (ours.infiniBand() != theirs.infiniBand()) {
      throw unreachable(ours, theirs, "one speaks InfiniBand and the other RoCE");
    }
    Diagnosis known = connector.unreachable.get(theirs.portId());
    if (known != null) {
      throw new DiagnosedException(known);
    }
    String noPath = pair.connect(ours, theirs, connector.settings);
    if (noPath != null) {
      throw unreachable(ours, theirs, "the kernel found no path (" + noPath + ")");
    }
    round(
        new byte[0],
        _ -> {
          PathCheck check = new PathCheck(connector.device, connector.queues, pair, index, theirs);
          pollPathCheck(check, pair, ours, theirs, new Stopwatch(), FIRST_POLL_MICROS);
        });
  }

  private void pollPathCheck(
      PathCheck check,
      QueuePair pair,
      QueuePairInfo ours,
      QueuePairInfo theirs,
      Stopwatch waited,
      long pause) {
    boolean late = waited.hasReached(connector.settings.connectTimeout());
    if (check.isComplete()) {
      agree(pair, ours, theirs);
    } else if (late || (pause == MAX_POLL_MICROS && pair.hasFailed())) {
      throw unreachable(ours, theirs, "a first message got no answer");
    } else {
      long next = Math.min(2 * pause, MAX_POLL_MICROS);
      Runnable again = () -> pollPathCheck(check, pair, ours, theirs, waited, next);
      connector.thread.schedule(() -> runStep(again), pause, MICROSECONDS);
    }
  }

  private void agree(QueuePair pair, QueuePairInfo ours, QueuePairInfo theirs) {
    VerbsPort port = connector.device.selected.port();
    connector.fabricEvents.putQueuePair(
        peer,
        new FabricEvents.CheckedQueuePair(
            pair.address(),
            error -> {
              String how = error + ", and " + port.name() + " is " + Sysfs.OF_HOST.state(port);
              return VerbsDiagnoses.linkLost(ours.name(), theirs.name(), how);
            }));
    round(new byte[0], _ -> end(new FabricEvents.Connected(peer)));
  }

  private DiagnosedException unreachable(QueuePairInfo ours, QueuePairInfo theirs, String how) {
    Diagnosis cause = VerbsDiagnoses.unreachable(ours.name(), theirs.name(), how);
    connector.unreachable.put(theirs.portId(), cause);
    return new DiagnosedException(cause);
  }

  /** Runs a step, which ends in a round or throws. */
  private void runStep(Runnable step) {
    try {
      step.run();
    } catch (DiagnosedException e) {
      refuse(e.diagnosis());
    } catch (RuntimeException
        | LinkageError ours) { // a step that ended silently would hang both ranks
      refuse(
          VerbsDiagnoses.callFailed(
              "Connecting", connector.device.selected.port(), ours.toString()));
    }
  }

  private void round(byte[] ours, Consumer<ByteBuffer> next) {
    exchange(
        GO_ON,
        ours,
        answer -> {
          if (answer.get() == GO_ON) {
            runStep(() -> next.accept(answer));
          } else {
            String[] cause = UTF_8.decode(answer).toString().split("\0", -1);
            fallBack(new Diagnosis(cause[0], cause[1], cause[2]), false);
          }
        });
  }

  private void refuse(Diagnosis cause) {
    String where = "On " + connector.host + ": ";
    exchange(
        REFUSE,
        String.join("\0", cause.reason(), where + cause.evidence(), cause.remedy()).getBytes(UTF_8),
        answer -> fallBack(cause, answer.get() == GO_ON || connector.rank < peer));
  }

  private void exchange(byte verdict, byte[] rest, Consumer<ByteBuffer> answered) {
    channel
        .exchange(ByteBuffer.allocate(1 + rest.length).put(verdict).put(rest).array())
        .whenCompleteAsync(
            (answer, peerLost) -> {
              if (peerLost == null) {
                answered.accept(ByteBuffer.wrap(answer));
              } else {
                channel.end(); // the fallback fabric finds the connection lost too, and reports it
              }
            },
            connector.thread);
  }

  private void fallBack(Diagnosis cause, boolean oursToWarn) {
    try {
      if (oursToWarn) {
        connector.fallbackPolicy.allowWithWarning(cause);
      } else {
        connector.fallbackPolicy.allow(cause);
      }
      end(new FabricEvents.FellBack(peer));
    } catch (DiagnosedException e) {
      end(new FabricEvents.Failed(e.diagnosis()));
    }
  }

  /**
   * The event goes first, as it decides whether a frame on the fallback fabric is the engine's or
   * begins a failover.
   */
  private void end(FabricEvents.Event event) {
    connector.fabricEvents.put(event);
    channel.end();
  }
}
