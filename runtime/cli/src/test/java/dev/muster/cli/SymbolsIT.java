package dev.muster.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the libraries export, beside those of MPICH and Intel MPI. */
class SymbolsIT {
  /** The names that no header or module of the peer's can make a program refer to. */
  private static final Pattern INTERNAL =
      Pattern.compile(
          String.join(
              "|",
              // The linker's own.
              "_init|_fini|_end|_edata|__bss_start",
              // The peers' portability layers, and the runtimes of Intel's compilers.
              "(MPLI?|OPA)_.*|__I_MPI_.*",
              // Intel MPI's hooks for its own tracer, heap proxy and GPU code.
              "P?I_MPI_PW_Sched_yield|P?MPIDI_.*|impi_.*|all_devices|ze_device_get_next_idx",
              // What a peer's libraries for Fortran and C++ call in each other and in its libmpi.
              "MPII_.*|MPIR_(Err_|Assert_|Call_|Grequest_|C_MPI_|fortran_).*|MPIR_F_ISIZE",
              "(__)?mpi_c_interface.*|mpi[ir]_\\w+_proxy|mpirinitc2?_"));

  @RegisterExtension final Terminal terminal = new Terminal();

  @BeforeEach
  void prepare() throws Exception {
    Built.assumeCompilers(terminal);
  }

  /** Returns the size of each variable, and 0 for each function. */
  private Map<String, Long> exported(Path home, String library) throws Exception {
    Map<String, Long> symbols = new HashMap<>();
    String list = "nm -D -P --defined-only \"$1/lib/$2.so.12\"";
    for (String line : terminal.run(list, home, library).succeeded().lines()) {
      List<String> words = List.of(line.strip().split(" "));
      boolean isData = words.get(1).matches("[BDRV]") && words.size() > 3;
      symbols.put(words.getFirst(), isData ? Long.parseLong(words.get(3), 16) : 0);
    }
    return symbols;
  }

  private Set<String> exportedByAll(Path home) throws Exception {
    Set<String> names = new HashSet<>();
    for (String library : List.of("libmpi", "libmpicxx", "libmpifort")) {
      names.addAll(exported(home, library).keySet());
    }
    return names;
  }

  /** All libraries are preloaded, so a name need not be in the same one as the peer's. */
  @ParameterizedTest
  @ValueSource(strings = {"mpich", "intel"})
  void everySymbolForProgramsIsOursToo(String peer) throws Exception {
    Set<String> missing = exportedByAll(Built.peer(terminal, peer));
    missing.removeIf(INTERNAL.asMatchPredicate());
    assertThat(missing).hasSizeGreaterThan(5000);

    missing.removeAll(exportedByAll(Built.HOME));

    assertThat(missing).isEmpty();
  }

  @Test
  void nothingThatMpichsHeadersDeclareCountsAsInternal() throws Exception {
    Path mpich = Built.peer(terminal, "mpich");
    Set<String> internal = exportedByAll(mpich);
    internal.removeIf(INTERNAL.asMatchPredicate().negate());

    for (String header : List.of("mpi.h", "mpi_proto.h", "mpif.h")) {
      Set<String> words =
          Pattern.compile("\\w+")
              .matcher(Files.readString(mpich.resolve("include").resolve(header)))
              .results()
              .map(MatchResult::group)
              .collect(Collectors.toSet());
      assertThat(internal).isNotEmpty().noneMatch(words::contains);
    }
  }

  /** A program has room for a copy of each variable that it uses, of the size that it saw. */
  @ParameterizedTest
  @ValueSource(strings = {"mpich", "intel"})
  void everyVariableOfCxxHasThePeersSize(String peer) throws Exception {
    Map<String, Long> theirs = exported(Built.peer(terminal, peer), "libmpicxx");
    theirs.keySet().removeIf(INTERNAL.asMatchPredicate());

    assertThat(exported(Built.HOME, "libmpicxx")).containsAllEntriesOf(theirs);
  }

  /**
   * Only Intel MPI exports the functions that its vtables point to. It differs from MPICH in two
   * constants, where ours are MPICH's.
   */
  @Test
  void vtablesAndConstantsOfCxxAreIntelMpis() throws Exception {
    Path intel = Built.peer(terminal, "intel");
    terminal
        .run(
            """
            cc "$N/vtables.c" -o vtables -ldl &&
              nm -DS --defined-only "$1/lib/libmpicxx.so.12" | awk '$3 ~ /[BDRV]/ && $4 ~ /^_Z(TV)?N3MPI/ { print $2, $4 }' |
              grep -v -E 'BSEND_OVERHEAD|INTEGER16' >data
            """,
            intel)
        .succeeded();
    String print = "./vtables \"$1/lib/libmpicxx.so.12\" <data";

    assertThat(terminal.run(print, Built.HOME).succeeded().lines())
        .hasSizeGreaterThan(750)
        .containsExactlyElementsOf(terminal.run(print, intel).succeeded().lines());
  }
}
