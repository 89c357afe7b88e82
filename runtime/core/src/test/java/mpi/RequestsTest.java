package mpi;

import static mpi.MPI.COMM_WORLD;
import static mpi.MPI.INT;
import static mpi.Refusal.refused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.junit.Ranks;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

@Ranks(2)
class RequestsTest {
  @Test
  void freeingANullRequestDoesNothing() {
    Request request = COMM_WORLD.iBarrier();
    request.waitFor();
    request.free();
    MPI.REQUEST_NULL.free();

    assertThat(request.isNull()).isTrue();
    refused(MPI.ERR_REQUEST, "cancel: the request is null", request::cancel);
  }

  @Test
  void exchangesAreStartedAndCanBeInspectedWithoutCompletingThem() {
    int me = COMM_WORLD.getRank();
    int[] in = {0};
    int[] replaced = {20 + me};
    Request[] requests = {
      MPI.REQUEST_NULL,
      COMM_WORLD.iSendRecv(new int[] {10 + me}, 1, INT, 1 - me, 1, in, 1, INT, 1 - me, 1),
      COMM_WORLD.iSendRecvReplace(replaced, 1, INT, 1 - me, 2, 1 - me, 2)
    };
    while (Request.getStatusAll(requests) == null) {
      Thread.onSpinWait();
    }

    assertThat(Request.getStatusAny(requests).getIndex()).isEqualTo(1);
    assertThat(Request.getStatusSome(requests)).extracting(Status::getTag).containsExactly(1, 2);
    assertThat(Request.waitSome(requests)).containsExactly(1, 2);
    assertThat(Request.getStatusSome(requests)).isNull();
    assertThat(List.of(in[0], replaced[0])).containsExactly(11 - me, 21 - me);
  }

  @Test
  void partitionsAreSentWhenTheyAreReady() {
    int other = 1 - COMM_WORLD.getRank();
    int[] out = new int[4];
    int[] in = new int[4];
    Prequest send = COMM_WORLD.pSendInit(out, 4, 1, INT, other, 0);
    Prequest receive = COMM_WORLD.pRecvInit(in, 2, 2, INT, other, 0);
    for (int round = 1; round <= 2; round++) {
      Prequest.startAll(new Prequest[] {send, receive});
      out[2] = round;
      out[3] = -round;
      send.pReadyRange(2, 3);
      while (!receive.pArrived(1)) {
        Thread.onSpinWait();
      }
      assertThat(receive.pArrived(0)).isFalse();
      COMM_WORLD.barrier();
      out[0] = 5 * round;
      send.pReady(1);
      send.pReadyList(new int[] {0});
      Request.waitAll(new Request[] {send, receive});
      assertThat(in).containsExactly(5 * round, 0, round, -round);
    }
    refused(MPI.ERR_REQUEST, "pReady: ", () -> receive.pReady(0));
  }

  @Test
  void generalizedRequestEndsWhenAnotherThreadCompletesIt() throws Exception {
    List<String> calls = new ArrayList<>();
    Grequest request =
        Grequest.start(
            new Grequest.Callbacks() {
              @Override
              public void query(Status status) {
                status.setSource(3);
                status.setTag(4);
                status.setElements(INT, 5);
              }

              @Override
              public void cancel(boolean finished) {
                calls.add("cancel " + finished);
              }

              @Override
              public void free() {
                calls.add("free");
              }
            });
    assertThat(request.test()).isFalse();
    request.cancel();
    Thread worker = Thread.ofPlatform().start(request::complete);
    Status status = Request.waitAnyStatus(new Request[] {MPI.REQUEST_NULL, request});
    worker.join();

    assertThat(
            List.of(status.getIndex(), status.getSource(), status.getTag(), status.getCount(INT)))
        .containsExactly(1, 3, 4, 5);
    assertThat(calls).containsExactly("cancel false", "free");

    Grequest failed =
        Grequest.start(
            new Grequest.Callbacks() {
              @Override
              public void query(Status status) {
                throw new IllegalStateException("no disk");
              }
            });
    failed.complete();
    refused(MPI.ERR_OTHER, "no disk", failed::waitFor);
    assertThat(failed.isNull()).isTrue();
  }

  @Test
  void communicatorHasABufferOfItsOwn() {
    int other = 1 - COMM_WORLD.getRank();
    int[] large = new int[100_000];
    Comm own = COMM_WORLD.dup();
    own.attachBuffer(MPI.BUFFER_AUTOMATIC);
    own.bSend(large, large.length, INT, other, 0);
    Request flush = own.iFlushBuffer();

    assertThat(flush.test()).isFalse();
    refused(
        MPI.ERR_BUFFER,
        "there is none",
        () -> COMM_WORLD.bSend(large, large.length, INT, other, 0));
    COMM_WORLD.bSend(large, 1, INT, other, 0);
    assertThat(COMM_WORLD.recv(large, other, 0).getCount(INT)).isEqualTo(1);
    COMM_WORLD.barrier();
    own.recv(large, other, 0);
    flush.waitFor();
    assertThat(own.detachBuffer()).isSameAs(MPI.BUFFER_AUTOMATIC);
    assertThat(own.detachBuffer()).isNull();
  }
}
