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
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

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

  private static List<String> matches(String text, String pattern) {
    return Pattern.compile(pattern, Pattern.MULTILINE)
        .matcher(text)
        .results()
        .map(match -> match.group(1))
        .distinct()
        .toList();
  }

  private static List<String> names(String header, String pattern) throws IOException {
    return matches(Files.readString(Built.HOME.resolve("include").resolve(header)), pattern)
        .stream()
        .filter(name -> !name.matches("MPI_\\w*DUP_FN"))
        .toList();
  }

  /**
   * Returns mpi.h as the compiler sees it, with its macros. QMPI is MPICH's own interface for
   * tools.
   */
  private String header(String home, String abi) throws Exception {
    return terminal
        .run(
            "echo '#include <mpi.h>' | cc %s -I\"$%s/include\" -E -P -dD -x c -"
                .formatted(abi, home))
        .succeeded()
        .out()
        .replaceAll("enum QMPI_\\w+ \\{[^}]*\\}", "");
  }

  private List<String> printedWith(String home, String compiler, String source) throws Exception {
    return terminal
        .run("%s -I\"$%s/include\" %s -o print && ./print".formatted(compiler, home, source))
        .succeeded()
        .lines();
  }

  @ParameterizedTest
  @ValueSource(strings = {"-UMPI_ABI", "-DMPI_ABI"})
  void everyConstantAndLayoutOfMpichsHeaderIsOurs(String abi) throws Exception {
    String theirs = header("MPICH", abi);
    // These are addresses in the library, strings, members of a status or guards of the header.
    String noNumbers =
        "MPI_(SOURCE|TAG|ERROR|(PROTO_H_)?INCLUDED|H_ABI|ABI|FILE_DEFINED|AINT_FMT_.*|F(08)?_STATUS(ES)?_IGNORE)";
    String addresses = "MPI_(\\w*DUP_FN|UNWEIGHTED|WEIGHTS_EMPTY|T_PVAR_ALL_HANDLES)";
    List<String> values = new ArrayList<>(matches(theirs, "\\b(MPIX?_[A-Z0-9_]+)\\b"));
    values.removeIf(
        name -> name.matches(noNumbers) || (abi.startsWith("-U") && name.matches(addresses)));
    Stream.of(
            "Status",
            "Aint",
            "Count",
            "Offset",
            "Comm",
            "Datatype",
            "Errhandler",
            "File",
            "Group",
            "Info",
            "Message",
            "Op",
            "Request",
            "Session",
            "Win",
            "T_enum",
            "T_cb_safety")
        .forEach(type -> values.add("sizeof(MPI_" + type + ")"));
    Stream.of("MPI_SOURCE", "MPI_TAG", "MPI_ERROR")
        .forEach(field -> values.add("offsetof(MPI_Status, " + field + ")"));
    terminal.write(
        "print.c",
        values.stream()
            .map("printf(\"%1$s %%lld\\n\", (long long)(%1$s));\n"::formatted)
            .collect(
                joining(
                    "",
                    "#include <stddef.h>\n#include <stdio.h>\n#include <mpi.h>\nint main(void) {\n",
                    "}\n")));

    assertThat(printedWith("OURS", "cc " + abi, "print.c"))
        .hasSizeGreaterThan(370)
        .containsExactlyElementsOf(printedWith("MPICH", "cc " + abi, "print.c"));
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

  /** C refuses a second declaration that differs from the first. */
  @ParameterizedTest
  @ValueSource(strings = {"-UMPI_ABI", "-DMPI_ABI"})
  void everyFunctionAndTypeOfMpichsHeaderIsDeclaredAlike(String abi) throws Exception {
    String theirs = header("MPICH", abi);
    String ours = header("OURS", abi);
    String declaration = "^((?:typedef [^{;]+|\\w+ P?MPIX?_\\w+ ?\\([^;]*);)";
    // MPICH's header for the standard ABI declares a few extensions that its library lacks.
    String prefix = abi.startsWith("-U") ? "MPIX?" : "MPI";
    String name = "\\b(P?" + prefix + "_(?!ABI_)[A-Z0-9]\\w*[a-z]\\w*)\\b";
    List<String> declarations =
        matches(theirs, declaration).stream()
            .filter(line -> line.contains("MPI_") && !line.contains("QMPI"))
            .toList();
    terminal.write("both.c", "#include <mpi.h>\n" + String.join("\n", declarations));

    assertThat(declarations).hasSizeGreaterThan(1300);
    terminal.run("mpicc " + abi + " -fsyntax-only both.c").succeeded();
    List<String> missing = new ArrayList<>(matches(theirs, name));
    missing.removeAll(matches(ours, name));
    assertThat(missing).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"libmpi.so.12, -UMPI_ABI", "libmpi_abi.so.1, -DMPI_ABI"})
  void libraryHasTheFunctionsThatMpichsHeaderDeclares(String library, String abi) throws Exception {
    String functions =
        "nm -D --defined-only \"$%s/lib/%s\" | awk '$2 ~ /[TW]/ && $3 ~ /^P?MPI_/ { print $3 }'";
    List<String> theirs =
        new ArrayList<>(terminal.run(functions.formatted("MPICH", library)).succeeded().lines());
    theirs.retainAll(matches(header("MPICH", abi), "(P?MPI_\\w+)"));

    assertThat(theirs).hasSizeGreaterThan(1300);
    assertThat(terminal.run(functions.formatted("OURS", library)).lines()).containsAll(theirs);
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
            .run("objdump -T \"$OURS\"/lib/*.so* | grep -o 'GLIBC_2\\.[0-9]*' | cut -d. -f2")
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
