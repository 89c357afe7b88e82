package dev.muster.fabric.verbs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MICROSECONDS;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.diagnosis.Diagnosis;
import dev.muster.fabric.Parley;
import dev.muster.os.Stopwatch;
import java.nio.ByteBuffer;
import java.util.function.Consumer;

/**
 * One end of making a connection. It takes three rounds: the offers, that both queue pairs are
 * ready, and that both proofs are complete. In any round an end may refuse instead. Both then hold
 * the same two messages, so they step down together, before any frame has been sent.
 */
@SuppressWarnings("FutureReturnValueIgnored") // each step tells its own failure
final class Negotiation {
  private static final byte GO_ON = 0;
  private static final byte REFUSE = 1;
  private static final long FIRST_LOOK_MICROS = 50;
  private static final long MAX_LOOK_MICROS = 100_000;

  private final Connector connector;
  private final int peer;
  private final Parley parley;

  Negotiation(Connector connector, int peer, Parley parley) {
    this.connector = connector;
    this.peer = peer;
    this.parley = parley;
  }

  void start() {
    attempt(
        () -> {
          int index = connector.admit();
          QueuePair pair = connector.device.createQueuePair();
          Offer ours = connector.offer(pair);
          round(ours.encode(), answer -> connect(pair, index, ours, Offer.decode(answer)));
        });
  }

  private void connect(QueuePair pair, int index, Offer ours, Offer theirs) {
    if (ours.infiniBand() != theirs.infiniBand()) {
      throw unreachable(ours, theirs, "one speaks InfiniBand and the other RoCE");
    }
    Diagnosis known = connector.unreachable.get(theirs.place());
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
          Proof proof = new Proof(connector.device, connector.queues, pair, index, theirs);
          look(proof, pair, ours, theirs, new Stopwatch(), FIRST_LOOK_MICROS);
        });
  }

  private void look(
      Proof proof, QueuePair pair, Offer ours, Offer theirs, Stopwatch waited, long pause) {
    boolean late = waited.hasReached(connector.settings.connectTimeout());
    if (proof.isComplete()) {
      agree(pair, ours, theirs);
    } else if (late || (pause == MAX_LOOK_MICROS && pair.hasFailed())) {
      throw unreachable(ours, theirs, "a first message got no answer");
    } else {
      long next = Math.min(2 * pause, MAX_LOOK_MICROS);
      Runnable again = () -> look(proof, pair, ours, theirs, waited, next);
      connector.thread.schedule(() -> attempt(again), pause, MICROSECONDS);
    }
  }

  private void agree(QueuePair pair, Offer ours, Offer theirs) {
    Port port = connector.device.rail.port();
    connector.handover.prove(
        peer,
        new Handover.Proven(
            pair.address(),
            error -> {
              String how = error + ", and " + port.name() + " is " + Sysfs.OF_HOST.state(port);
              return Causes.linkLost(ours.name(), theirs.name(), how);
            }));
    round(new byte[0], _ -> end(new Handover.Agreed(peer)));
  }

  private DiagnosedException unreachable(Offer ours, Offer theirs, String how) {
    Diagnosis cause = Causes.unreachable(ours.name(), theirs.name(), how);
    connector.unreachable.put(theirs.place(), cause);
    return new DiagnosedException(cause);
  }

  /** Runs a step, which ends in a round or throws. */
  private void attempt(Runnable step) {
    try {
      step.run();
    } catch (DiagnosedException e) {
      refuse(e.diagnosis());
    } catch (RuntimeException | LinkageError ours) { // a step that only died would hang both ranks
      refuse(Causes.callFailed("Connecting", connector.device.rail.port(), ours.toString()));
    }
  }

  private void round(byte[] ours, Consumer<ByteBuffer> next) {
    exchange(
        GO_ON,
        ours,
        answer -> {
          if (answer.get() == GO_ON) {
            attempt(() -> next.accept(answer));
          } else {
            String[] cause = UTF_8.decode(answer).toString().split("\0", -1);
            stepDown(new Diagnosis(cause[0], cause[1], cause[2]), false);
          }
        });
  }

  private void refuse(Diagnosis cause) {
    String where = "On " + connector.host + ": ";
    exchange(
        REFUSE,
        String.join("\0", cause.reason(), where + cause.evidence(), cause.remedy()).getBytes(UTF_8),
        answer -> stepDown(cause, answer.get() == GO_ON || connector.rank < peer));
  }

  private void exchange(byte verdict, byte[] rest, Consumer<ByteBuffer> answered) {
    parley
        .exchange(ByteBuffer.allocate(1 + rest.length).put(verdict).put(rest).array())
        .whenCompleteAsync(
            (answer, peerLost) -> {
              if (peerLost == null) {
                answered.accept(ByteBuffer.wrap(answer));
              } else {
                parley.end(); // the fallback finds the same, and says so
              }
            },
            connector.thread);
  }

  private void stepDown(Diagnosis cause, boolean oursToTell) {
    try {
      if (oursToTell) {
        connector.stepDown.announce(cause);
      } else {
        connector.stepDown.allow(cause);
      }
      end(new Handover.Refused(peer));
    } catch (DiagnosedException e) {
      end(new Handover.Failed(e.diagnosis()));
    }
  }

  /** The news goes first, as a frame from the fallback means one thing or another by it. */
  private void end(Handover.News news) {
    connector.handover.tell(news);
    parley.end();
  }
}
