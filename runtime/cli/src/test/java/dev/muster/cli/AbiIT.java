package dev.muster.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.cli.Terminal.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The headers and libraries, beside those of an installed MPICH. */
class AbiIT {
  @RegisterExtension final Terminal terminal = new Terminal();

  @BeforeEach
  void findMpich() throws Exception {
    Built.assumeCompilers(terminal);
    terminal
        .export("MPICH", Built.peer(terminal, "mpich").toString())
        .export("OURS", Built.HOME.toString());
  }

  private static List<String> names(String header, String pattern) throws IOException {
    return Pattern.compile(pattern, Pattern.MULTILINE)
        .matcher(Files.readString(Built.HOME.resolve("include").resolve(header)))
        .results()
        .map(match -> match.group(1))
        .filter(name -> !name.matches("MPI_((SUB)?VERSION|\\w*DUP_FN)"))
        .toList();
  }

  private List<String> printedWith(String home, String compiler, String source) throws Exception {
    return terminal
        .run("%s -I\"$%s/include\" %s -o print && ./print".formatted(compiler, home, source))
        .succeeded()
        .lines();
  }

  @Test
  void everyConstantAndLayoutOfCIsMpichs() throws Exception {
    List<String> values = new ArrayList<>(names("mpi.h", "^#define (MPI_\\w+) "));
    Stream.of(
            "Status",
            "Aint",
            "Count",
            "Offset",
            "Fint",
            "Comm",
            "Datatype",
            "File",
            "Request",
            "Win")
        .forEach(type -> values.add("sizeof(MPI_" + type + ")"));
    Stream.of("count_lo", "count_hi_and_cancelled", "MPI_SOURCE", "MPI_TAG", "MPI_ERROR")
        .forEach(field -> values.add("offsetof(MPI_Status, " + field + ")"));
    terminal.write(
        "print.c",
        values.stream()
            .map("printf(\"%1$s %%lld\\n\", (long long)(%1$s));\n"::formatted)
            .collect(
                joining(
                    "",
                    "#include <mpi.h>\n#include <stddef.h>\n#include <stdio.h>\nint main(void) {\n",
                    "}\n")));

    assertThat(printedWith("OURS", "cc", "print.c"))
        .hasSizeGreaterThan(270)
        .isEqualTo(printedWith("MPICH", "cc", "print.c"));
  }

  @Test
  void everyConstantOfFortranIsMpichs() throws Exception {
    terminal.write(
        "print.f90",
        names("mpif.h", "[(,] ?(MPI_\\w+)=").stream()
            .map("print *, '%1$s', %1$s\n"::formatted)
            .collect(joining("", "implicit none\ninclude 'mpif.h'\n", "end\n")));

    assertThat(printedWith("OURS", "gfortran", "print.f90"))
        .hasSizeGreaterThan(250)
        .isEqualTo(printedWith("MPICH", "gfortran", "print.f90"));
  }

  /** C refuses a second prototype that differs from the first. */
  @Test
  void everyPrototypeIsMpichs() throws Exception {
    List<String> prototypes = names("mpi.h", "^(int MPI_\\w+\\(.*\\);)$");
    terminal.write("both.c", "#include <mpi.h>\n" + String.join("\n", prototypes));

    assertThat(prototypes).hasSizeGreaterThan(400);
    terminal.run("cc -I\"$MPICH/include\" -fsyntax-only both.c").succeeded();
  }

  @Test
  void everyFunctionOfMpichLinksUpToMpi4() throws Exception {
    String functions =
        "nm -D --defined-only \"$%s/lib/libmpi.so.12\" | awk '$2 ~ /[TW]/ && $3 ~ /^P?MPI_/ { print $3 }'";
    List<String> theirs =
        terminal.run(functions.formatted("MPICH")).succeeded().lines().stream()
            .filter(name -> !name.matches("P?MPI_(Abi_.*|\\w+_(from|to)int)"))
            .toList();

    assertThat(theirs).hasSizeGreaterThan(1000);
    assertThat(terminal.run(functions.formatted("OURS")).lines()).containsAll(theirs);
  }

  @Test
  void everySubroutineOfMpichLinksToo() throws Exception {
    String subroutines =
        "nm -D --defined-only \"$%s/lib/libmpifort.so.12\" | grep -o ' mpi_[a-z0-9_]*[a-z0-9]_$' | grep -v -E '_f08|_abi_'";

    assertThat(terminal.run(subroutines.formatted("OURS")).lines())
        .containsAll(terminal.run(subroutines.formatted("MPICH")).succeeded().lines());
  }

  @Test
  void librariesNeedNoGlibcNewerThan217() throws Exception {
    Result versions =
        terminal
            .run("objdump -T \"$OURS\"/lib/*.so.12 | grep -o 'GLIBC_2\\.[0-9]*' | cut -d. -f2")
            .succeeded();

    assertThat(versions.lines()).isNotEmpty().map(Integer::valueOf).allMatch(minor -> minor <= 17);
  }

  @Test
  void programBuiltAgainstMpichConformsOnItsOwnLibraryAndOnOurs() throws Exception {
    terminal
        .run(
            """
            mkdir files
            cc -w -I"$MPICH/include" "$N"/conformance*.c -L"$MPICH/lib" -Wl,--disable-new-dtags,-rpath,"$MPICH/lib" -lmpi -lm
            """)
        .succeeded();

    assertThat(terminal.run("mpiexec -n 4 ./a.out").succeeded().out())
        .startsWith("MPICH  passed 1");
    assertThat(terminal.run("mpiexec -muster-libmpi -n 4 ./a.out").succeeded().out())
        .startsWith("Muster passed 1");
  }

  @Test
  void fortranProgramBuiltAgainstMpichRunsOnOurs() throws Exception {
    Result result =
        terminal.run(
            """
            gfortran -w -fallow-argument-mismatch -I"$MPICH/include" "$N/broadcast.f" -L"$MPICH/lib" -Wl,-rpath,"$MPICH/lib" -lmpifort -lmpi &&
              mpiexec -muster-libmpi -genv MUSTER_DEBUG 1 -n 2 ./a.out
            """);

    assertThat(result.succeeded().lines()).containsExactlyInAnyOrder("0 4 5 6 3.0", "1 4 5 6 3.0");
    assertThat(result.err()).contains("shm to 1");
  }

  @Test
  void ourProgramRunsUnderMpichsLauncher() throws Exception {
    Result result =
        terminal.run(
            "mpicc \"$N/embedded.c\" -lm -pthread && \"$MPICH/bin/mpiexec\" -n 2 ./a.out hello");

    assertThat(result.succeeded().lines()).contains("rank 0 of 2", "rank 1 of 2");
  }
}
