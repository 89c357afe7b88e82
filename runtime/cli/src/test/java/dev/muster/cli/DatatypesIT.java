package dev.muster.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.cli.Terminal.Result;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Datatypes, a program's own operations, and its own data representations, in C. */
class DatatypesIT {
  private static final Result BOTH_OK = new Result(0, "ok\nok\n", "");

  @RegisterExtension final Terminal terminal = new Terminal();

  @BeforeEach
  void findCompilers() throws Exception {
    Built.assumeCompilers(terminal);
  }

  @Test
  void boundsContentsHintsAndErrorClassesAreMpichs() throws Exception {
    terminal
        .export("MPICH", Built.peer(terminal, "mpich").toString())
        .run(
            """
            cc -I"$MPICH/include" "$N/datatype-facts.c" -L"$MPICH/lib" -Wl,-rpath,"$MPICH/lib" -lmpi
            """)
        .succeeded();
    List<String> expected = terminal.run("mpiexec -n 1 ./a.out").succeeded().lines();

    assertThat(expected).hasSizeGreaterThan(1500);
    assertThat(terminal.run("LC_ALL=C mpiexec -muster-libmpi -n 1 ./a.out").succeeded().lines())
        .isEqualTo(expected);
  }

  @Test
  void releasesFileOfStructsIsReadWithTheirFormerExtents() throws Exception {
    terminal.run("cp \"$N\"/structs-0.1.0/* . && mpicc structs.c && ./a.out read").succeeded();
  }

  @Test
  void usersOperationTakesAnyDatatypeWithNoRoomForItsGaps() throws Exception {
    assertThat(
            terminal.run(
                "mpicc -Wall -Werror \"$N/user-operations.c\" && mpiexec -n 2 ./a.out limited"))
        .isEqualTo(BOTH_OK);
  }

  @Test
  void registeredRepresentationConvertsInEveryKindOfAccess() throws Exception {
    assertThat(terminal.run("mpicc -Wall -Werror \"$N/datareps.c\" && mpiexec -n 2 ./a.out"))
        .isEqualTo(BOTH_OK);
  }

  @Test
  @Tag("long")
  void usersOperationTakesAnyDatatypeWithNoLimitAndAtFixedAddresses() throws Exception {
    assertThat(terminal.run("mpicc -no-pie \"$N/user-operations.c\" && mpiexec -n 2 ./a.out"))
        .isEqualTo(BOTH_OK);
  }

  @Test
  @Tag("long")
  void conversionsGetTheHandlesOfTheStandardAbi() throws Exception {
    assertThat(terminal.run("mpicc_abi \"$N/datareps.c\" && mpiexec -n 2 ./a.out"))
        .isEqualTo(BOTH_OK);
  }
}
