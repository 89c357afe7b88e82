package dev.muster.fabric.verbs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.muster.testing.GuestRunner;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Boots the RDMA test bed once, runs the tests that need it in one JVM, and reports each. */
class SoftRoceIT {
  private static final Path TEST_BED = Path.of("../../e2e/testbed/rdma-vm.sh").toAbsolutePath();
  private static final Path LOG = Path.of("target/soft-roce.log");

  @TestFactory
  Stream<DynamicTest> inTheGuest() throws Exception {
    assumeTrue(
        new ProcessBuilder(TEST_BED.toString(), "installed").start().waitFor() == 0,
        "needs e2e/testbed/rdma-vm.sh install");
    String classPath = System.getProperty("java.class.path");
    ProcessBuilder guest =
        new ProcessBuilder(
            TEST_BED.toString(),
            "run",
            "java",
            "-Dmuster.test.deadline=600",
            "-Xms1g",
            "-Xmx1g",
            "-XX:+UseSerialGC",
            "-XX:TieredStopAtLevel=1",
            "--enable-native-access=ALL-UNNAMED",
            "-cp",
            classPath,
            GuestRunner.class.getName(),
            SetUpFailuresInVm.class.getName(),
            "dev.muster.pointtopoint.FabricConformanceTest",
            DataPathInVm.class.getName(),
            LinkFailuresInVm.class.getName());
    guest.environment().put("JAVA_HOME", System.getProperty("java.home"));
    guest.environment().putIfAbsent("RDMA_VM_CPUS", "1"); // Two cost half as much again.
    guest.environment().put("RDMA_VM_TIMEOUT", "1500");
    guest.environment().put("RDMA_VM_RO", repository(classPath).toString());
    int code = guest.redirectErrorStream(true).redirectOutput(LOG.toFile()).start().waitFor();

    List<DynamicTest> tests = new ArrayList<>();
    for (String line : Files.readAllLines(LOG)) {
      String[] fields = line.split("\t", -1);
      if (fields[0].equals(GuestRunner.MARK)) {
        String thrown = fields[4].replace("\\n", "\n");
        tests.add(
            dynamicTest(fields[2], () -> assertThat(fields[1]).as(thrown).isEqualTo("passed")));
      }
    }
    assertThat(tests).as("results in %s", LOG.toAbsolutePath()).isNotEmpty();
    tests.add(
        dynamicTest(
            "guest ran to its end", () -> assertThat(code).as(Files.readString(LOG)).isZero()));
    return tests.stream();
  }

  /** The directory that holds all the class path's jars but the module's own. */
  private static Path repository(String classPath) {
    List<Path> jars =
        Stream.of(classPath.split(File.pathSeparator))
            .map(Path::of)
            .filter(entry -> !entry.startsWith(Path.of("").toAbsolutePath()))
            .toList();
    Path common = jars.getFirst();
    for (Path jar : jars) {
      while (!jar.startsWith(common)) {
        common = common.getParent();
      }
    }
    return common;
  }
}
