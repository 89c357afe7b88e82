package dev.muster.launcher.agent.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.launcher.os.Processes.Exit;
import dev.muster.launcher.pmi.PmiSession.Phase;
import dev.muster.launcher.protocol.JobFailure;
import java.util.OptionalLong;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AddressSpaceErrorsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          '# Native memory allocation (mmap) failed to map 65536 bytes.' | '' | true
          '' | terminate called after throwing an instance of std::bad_alloc | true
          '' | MemoryError | true
          '' | ./a: error while loading shared libraries: x.so: failed to map segment | true
          '' | input.txt: No such file or directory | false
          '' | Cannot allocate memory. Raise ulimit -v. | false
          """)
  void limitIsNamedOnceAndOnlyForALackOfMemory(String stdout, String stderr, boolean named) {
    JobFailure failure =
        new ExitDiagnoser(0, "h")
            .diagnose(
                new RankExit(new Exit(1, 0, 1), Phase.INITIALIZED, stdout + "\n", stderr, false));

    assertThat(
            AddressSpaceErrors.explain(failure, OptionalLong.of(2_048_000))
                .notes()
                .toString()
                .contains("2000 KiB"))
        .isEqualTo(named);
    assertThat(AddressSpaceErrors.explain(failure, OptionalLong.empty())).isEqualTo(failure);
  }
}
