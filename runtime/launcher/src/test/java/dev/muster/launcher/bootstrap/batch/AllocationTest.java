package dev.muster.launcher.bootstrap.batch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.launcher.hosts.HostEntry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class AllocationTest {
  private static Allocation slurm(String nodes, String... more) {
    Map<String, String> environment =
        new HashMap<>(Map.of("SLURM_JOB_ID", "1", "SLURM_JOB_NODELIST", nodes));
    for (int i = 0; i < more.length; i += 2) {
      environment.put(more[i], more[i + 1]);
    }
    return Allocation.ofSlurm(environment).orElseThrow();
  }

  private static List<String> names(String list) {
    return new SlurmList("V", list).names();
  }

  /** The expected names are those of {@code scontrol show hostnames}. */
  @Example
  void nodeListsExpandAsSlurmsDo() {
    assertThat(names("login,n[08-10,7],m[9-10]"))
        .containsExactly("login", "n08", "n09", "n10", "n7", "m9", "m10");
    assertThat(names("r[1-2]n[1,3]")).containsExactly("r1n1", "r1n3", "r2n1", "r2n3");
  }

  @Example
  void slotsAreTheJobsTasksOrElseItsCpus() {
    String cpus = "SLURM_JOB_CPUS_PER_NODE";
    assertThat(slurm("n[1-3]", "SLURM_TASKS_PER_NODE", "3,1(x2)", cpus, "8(x3)").hosts())
        .map(HostEntry::slots)
        .containsExactly(3, 1, 1);
    assertThat(slurm("n[1-3]", "SLURM_TASKS_PER_NODE", "1", cpus, "8(x2),4").hosts())
        .map(HostEntry::slots)
        .containsExactly(8, 8, 4);
  }

  @Example
  void nodeIsFoundWithOrWithoutItsDomainButNotInAnother() {
    Allocation job = slurm("a,b.one.org");
    assertThat(List.of("A.one.org", "b", "B.ONE.org", "b.two.org", "c"))
        .map(
            name ->
                job.schedulerName(new HostEntry(name, 1, OptionalInt.empty(), name)).orElse("none"))
        .containsExactly("a", "b.one.org", "b.one.org", "none", "none");
  }

  @Example
  void listPastTheLimitIsRefusedBeforeItIsMade() {
    assertThat(names("n[1-65536]")).hasSize(65_536);
    for (String list : List.of("n[0-999999999999999999]", "[1-60000]n[1-60000]", "a,n[1-65536]")) {
      assertThatThrownBy(() -> names(list)).hasMessageStartingWith("V has more than 65536");
    }
    assertThatThrownBy(() -> new SlurmList("V", "1(x999999999)").counts())
        .hasMessageStartingWith("V has more than 65536");
  }

  @Property(seed = "3", tries = 200)
  void compressedRangesGiveBackTheirNames(
      @ForAll @Size(min = 1, max = 8) List<@IntRange(max = 120) Integer> starts,
      @ForAll @IntRange(min = 1, max = 4) int width) {
    String format = "%0" + width + "d";
    List<String> ranges = new ArrayList<>();
    List<String> expected = new ArrayList<>();
    for (int start : starts) {
      int end = start + start % 5;
      ranges.add(format.formatted(start) + (end == start ? "" : "-" + format.formatted(end)));
      for (int number = start; number <= end; number++) {
        expected.add("gpu-" + format.formatted(number) + ".ib");
      }
    }
    assertThat(names("gpu-[" + String.join(",", ranges) + "].ib")).isEqualTo(expected);
  }

  @Property(seed = "4", tries = 3000)
  void anyTextGivesPlainNamesOrADiagnosis(@ForAll("fragments") String text) {
    try {
      assertThat(names(text)).isNotEmpty().allMatch(name -> name.matches("[\\w.][\\w.-]*"));
    } catch (DiagnosedException refused) {
      assertThat(refused.getMessage()).startsWith("V ");
    }
    try {
      assertThat(new SlurmList("V", text).counts()).allMatch(count -> count >= 0);
    } catch (DiagnosedException refused) {
      assertThat(refused.getMessage()).startsWith("V ");
    }
  }

  @Provide
  Arbitrary<String> fragments() {
    return Arbitraries.of(
            "n", "[", "]", ",", "-", "1", "07", "[1-3]", "(x", ")", " ", ";", "9".repeat(19), "\n")
        .list()
        .ofMaxSize(7)
        .map(parts -> String.join("", parts));
  }
}
