package dev.muster.launcher.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JvmOptionsTest {
  private static JvmOptions of(String commandLine) {
    return JvmOptions.of(List.of(commandLine.split(" ", -1)), Map.of());
  }

  @ParameterizedTest
  @CsvSource({
    "-Xmx31g, false",
    "-Xmx32G, true",
    "-Xmx32768m, true",
    "-XX:MaxHeapSize=68719476736, true",
    "-Xmx64g -Xmx1g, false",
    "-Xmx1g -XX:MaxRAM=128g -XX:MaxRAMPercentage=70.0, false",
    "-XX:MaxRAM=128g -XX:MaxRAMPercentage=70.0, true",
    "-XX:MaxRAM=128g -XX:MaxRAMPercentage=70.0 -XX:MaxRAMPercentage=10, false",
    "-XX:MaxRAM=31g -XX:MaxRAMPercentage=100, true",
    "-Xms40g, true",
    "-XX:-UseCompressedOops, true",
    "-Xmx, false",
    "-Xmxg, false",
    "-Xmxlots, false"
  })
  void pointersAreLongInALargeHeap(String commandLine, boolean expected) {
    assertThat(of(commandLine).haveLongPointers()).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "-Xss1m, true",
    "-XX:-TieredCompilation, false",
    "-XX:-TieredCompilation -XX:+TieredCompilation, true",
    "-XX:CompilationMode=high-only, false"
  })
  void theFirstTierIsThereUnlessTurnedOff(String commandLine, boolean expected) {
    assertThat(of(commandLine).haveFirstTier()).isEqualTo(expected);
  }

  @Test
  void variablesComeBeforeAndAfterTheCommandLineAsInTheJvm() {
    Map<String, String> environment =
        Map.of("_JAVA_OPTIONS", "-e", "JDK_JAVA_OPTIONS", "'-c'", "JAVA_TOOL_OPTIONS", " -a\t-b");
    assertThat(JvmOptions.of(List.of("-d"), environment).words())
        .containsExactly("-a", "-b", "-c", "-d", "-e");
  }
}
