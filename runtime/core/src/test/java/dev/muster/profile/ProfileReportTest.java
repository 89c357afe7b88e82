package dev.muster.profile;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ProfileReportTest {
  @Test
  void reportHasTimesByCallTheImbalanceAndBytesByPairAndFabric() {
    Profile busy =
        new Profile(
            "a",
            Map.of("", 9_000_000_000L, "recv", 1_000_000_000L),
            List.of(new Profile.Flow(1, "shm", 5000)));
    Profile idle =
        new Profile(
            "b",
            Map.of("", 3_000_000_000L, "barrier", 7_000_000_000L),
            List.of(new Profile.Flow(0, "shm", 8), new Profile.Flow(2, "tcp", 70)));

    assertThat(
            ProfileReport.of(
                Stream.of(busy, idle).map(Profile::encode).map(Profile::decode).toList()))
        .isEqualToNormalizingWhitespace(
            """
            muster profile: 2 ranks, 10.00 s from Init to Finalize
              seconds in mean share least most most on
              (outside MPI) 6.000 60.0% 3.000 9.000 rank 0 on a
              barrier 3.500 35.0% 0.000 7.000 rank 1 on b
              recv 0.500 5.0% 0.000 1.000 rank 0 on a
              Imbalance: rank 0 on a spends 1.50 times the mean outside MPI.
              all over shm 5,008 bytes
              all over tcp 70 bytes
              0 -> 1 over shm 5,000 bytes
              1 -> another job over tcp 70 bytes
              1 -> 0 over shm 8 bytes
            """);
  }
}
