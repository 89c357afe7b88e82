package mpi;

import static java.net.InetAddress.getLoopbackAddress;
import static mpi.MPI.COMM_WORLD;
import static mpi.MPI.INT;
import static mpi.Refusal.refused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.junit.Ranks;
import java.net.ServerSocket;
import java.net.Socket;
import org.junit.jupiter.api.Test;

class SessionTest {
  @Test
  @Ranks(3)
  void groupsOfASessionGiveCommunicatorsThatUseItsBuffer() {
    int me = COMM_WORLD.getRank();
    Session session = new Session();
    Group all = session.getGroup(Session.PSET_WORLD);
    Group last = all.incl(new int[] {2});
    Group others = Group.difference(all, last);
    Intracomm pair = Intracomm.createFromGroup(Group.union(MPI.GROUP_EMPTY, others), "pair");
    Intercomm inter =
        Intercomm.createFromGroups(me == 2 ? last : others, 0, me == 2 ? others : last, 0, "inter");

    assertThat(session.getPsets()).containsExactly("mpi://WORLD", "mpi://SELF");
    assertThat(session.getPsetInfo(Session.PSET_WORLD).get("mpi_size")).isEqualTo("3");
    assertThat(pair.isNull()).isEqualTo(me == 2);
    assertThat(inter.getRemoteSize()).isEqualTo(me == 2 ? 2 : 1);
    if (me < 2) {
      Intracomm again = Intracomm.createFromGroup(pair.dup().getGroup(), "again");
      int[] in = {0};
      session.attachBuffer(new byte[4 + MPI.BSEND_OVERHEAD]);
      again.bSend(new int[] {5 + me}, 1, INT, 1 - me, 0);
      again.recv(in, 1 - me, 0);
      assertThat(in).containsExactly(6 - me);
    }
    refused(MPI.ERR_ARG, "getGroup: no process set", () -> session.getGroup("mpi://OTHER"));
    session.close();
    session.close();
    refused(MPI.ERR_SESSION, "getPsets: the session is closed", session::getPsets);
    assertThat(COMM_WORLD.allReduce(1, MPI.SUM)).isEqualTo(3);
  }

  @Test
  @Ranks(2)
  void ranksJoinOverASocketThatStaysUsable() throws Exception {
    int me = COMM_WORLD.getRank();
    try (ServerSocket server = new ServerSocket(0, 1, getLoopbackAddress())) {
      int[] port = {server.getLocalPort()};
      COMM_WORLD.bcast(port, 0);
      try (Socket socket = me == 0 ? server.accept() : new Socket(getLoopbackAddress(), port[0])) {
        Intercomm joined = Intercomm.join(socket);
        socket.getOutputStream().write(me);

        assertThat(joined.merge(false).allReduce(1 + me, MPI.SUM)).isEqualTo(3);
        assertThat(socket.getInputStream().read()).isEqualTo(1 - me);
      }
    }
    refused(MPI.ERR_ARG, "join: the socket cannot be used", () -> Intercomm.join(new Socket()));
  }

  @Test
  @Ranks(2)
  void hintsGuideASplitByType() {
    Info hints = new Info();
    hints.set("mpi_pset_name", Session.PSET_SELF);

    assertThat(COMM_WORLD.splitType(Comm.TYPE_RESOURCE_GUIDED, 0, hints).getSize()).isEqualTo(1);
    assertThat(COMM_WORLD.splitType(Comm.TYPE_HW_GUIDED, 0, hints).isNull()).isTrue();
  }
}
