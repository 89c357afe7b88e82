package dev.muster.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A Java program that uses MPI through a session alone. */
class JavaSessionIT {
  @RegisterExtension final Terminal terminal = new Terminal();

  @Test
  void programThatNeverCallsInitCommunicatesSpawnsAndEnds() throws Exception {
    terminal.write(
        "Main.java",
        """
        import java.util.Arrays;
        import mpi.*;

        class Main {
          public static void main(String[] args) {
            if (args.length > 0) {
              MPI.Init(args);
              Info env = MPI.INFO_ENV;
              System.out.println(String.join("/", env.get("command"), env.get("argv"),
                  env.get("ompi_num_apps"), env.get("ompi_first_rank"), env.get("ompi_np")));
              Intercomm.getParent().disconnect();
              MPI.Finalize();
              return;
            }
            try (Session session = new Session()) {
              Intracomm all = Intracomm.createFromGroup(session.getGroup(Session.PSET_WORLD), "all");
              Info soft = new Info();
              soft.set("soft", "1");
              int[] codes = {-1, -1};
              all.spawn("java", new String[] {"Main", "child"}, 2, soft, 0, codes).disconnect();
              int ranks = all.allReduce(1, MPI.SUM);
              if (all.getRank() == 0) {
                System.out.println(ranks + " ranks, " + Arrays.equals(codes, new int[] {0, MPI.ERR_SPAWN}));
                try {
                  MPI.COMM_WORLD.barrier();
                } catch (MPIException e) {
                  System.out.println(e.getMessage());
                }
              }
            }
          }
        }
        """);

    assertThat(terminal.run("mpijavac Main.java && mpiexec -n 2 java Main").succeeded().lines())
        .containsExactlyInAnyOrder(
            "Main/child/1/0/1", "2 ranks, true", "barrier: called before MPI.Init");
  }
}
