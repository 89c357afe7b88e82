package dev.muster.launcher.agent.start;

import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.launcher.testing.ProcessFixture;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

/** Jobs of several programs, and the options that shape what ranks get and print. */
class MpmdTest extends ProcessFixture {
  private static final String SHOW =
      """
      echo cmd=get_appnum >&$PMI_FD; read -r reply <&$PMI_FD
      echo $PMI_RANK/$PMI_SIZE app ${reply##*=} in ${PWD##*/}: ${A-no} ${B-no} ${C-no}
      """;

  @Test
  void eachProgramHasItsOwnRanksDirectoryVariablesAndNumber() throws Exception {
    Files.createDirectory(directory.resolve("one"));
    Files.createDirectory(directory.resolve("two"));
    write("one/show", SHOW);
    write("two/other", SHOW);
    environment.put("A", "inherited");
    environment.put("C", "inherited");
    String line =
        "-genv B all -n 2 -wdir one bash show : -n 1 -wdir two -env B own -envlist C bash other"
            + " : -n 1 -wdir . -envnone bash one/show";
    assertThat(mpiexec(line.split(" ")).output())
        .containsExactlyInAnyOrder(
            "0/4 app 0 in one: inherited all inherited",
            "1/4 app 0 in one: inherited all inherited",
            "2/4 app 1 in two: no own inherited",
            "3/4 app 2 in " + directory.getFileName() + ": no all no");
  }

  @Test
  void noRankStartsIfOneProgramIsMissing() throws Exception {
    assertThat(mpiexec("-n", "9", "touch", "started", ":", "./nosuch").failure(127))
        .contains("rank 9 ", "./nosuch");
    assertThat(directory.resolve("started")).doesNotExist();
  }

  @Test
  void everyLineOfOutputBeginsWithItsRank() throws Exception {
    assertThat(ranks("-prepend-rank -n 2", "printf 'a\\n\\nb'").output())
        .containsExactlyInAnyOrder("[0] a", "[0] ", "[0] b", "[1] a", "[1] ", "[1] b");
  }

  @Test
  void entrysInterfacesAreUsedUnlessTheUserNamesOthers() throws Exception {
    write("hosts", "localhost iface=net1,net2\n");
    String line = "-f hosts -l printenv MUSTER_IFACE : -env MUSTER_IFACE lo printenv MUSTER_IFACE";
    assertThat(mpiexec(line.split(" ")).output())
        .containsExactlyInAnyOrder("[0] net1,net2", "[1] lo");
  }

  @Test
  void jobEndsAtItsTimeLimit() throws Exception {
    assertThat(mpiexec("-timeout", "1", "-n", "1", "sleep", "600").failure(124))
        .startsWith("mpiexec: The job was ended at its time limit of 1 s.");
  }
}
