package dev.muster.bootstrap.fabrics;

import static dev.muster.settings.FabricKind.SHM;
import static dev.muster.settings.FabricKind.TCP;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.muster.bootstrap.launch.LaunchContext;
import dev.muster.bootstrap.pmi.BusinessCard;
import dev.muster.bootstrap.pmi.Pmi;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.DiagnosedException;
import dev.muster.diagnosis.RankReport;
import dev.muster.rank.Rank;
import dev.muster.settings.Release;
import dev.muster.testing.TestJob;
import dev.muster.testing.TestJob.Layout;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FabricSelectorTest {
  @TempDir Path directory;

  @Test
  void ranksOfOneHostUseShmAndTheRestTcpWithNoWarning() {
    TestJob job = new TestJob(5, Layout.MIXED);
    job.run(
        rank -> {
          int me = rank.world().rank();
          for (int other = 0; other < 5; other++) {
            if (other != me) {
              assertThat(rank.fabricTo(other)).isEqualTo(other / 2 == me / 2 ? SHM : TCP);
            }
          }
        });
    assertThat(job.reports).isEmpty();
  }

  @Test
  void filesAreUnlinkedWhileTheJobStillRuns() {
    new TestJob(3, Layout.SHM)
        .set("MUSTER_SHM_DIR", directory.toString())
        .run(
            rank -> {
              assertThat(rank.fabricTo((rank.world().rank() + 1) % 3)).isEqualTo(SHM);
              rank.world().collectives().barrier();
              assertThat(directory).isEmptyDirectory();
            });
  }

  @Test
  void bothEndsFallBackIfOnlyOneFailsToReadTheOthersToken() {
    TestJob job = new TestJob(2, Layout.SHM);
    job.tamperWithCards(
            text -> {
              BusinessCard card = BusinessCard.decode(0, text);
              boolean spoil = text.equals(job.published.get(BusinessCard.key(0)));
              return new BusinessCard(
                      card.host(),
                      card.credit(),
                      spoil ? 0 : card.shmToken(),
                      card.tcp(),
                      true,
                      card.verbs())
                  .encode();
            })
        .run(rank -> assertThat(rank.fabricTo(1 - rank.world().rank())).isEqualTo(TCP));
    assertThat(job.reports.getFirst().diagnosis().evidence())
        .contains("rank 0 on host0", "does not hold that rank's token", "use tcp instead");
  }

  @Test
  void rankWithoutSharedMemoryWarnsFirstAndOnlyItsPairsFallBack() {
    Path missing = directory.resolve("missing");
    TestJob job = new TestJob(3, Layout.SHM).set(2, "MUSTER_SHM_DIR", missing.toString());
    job.run(
        rank -> {
          int me = rank.world().rank();
          assertThat(rank.fabricTo(me == 0 ? 1 : 0)).isEqualTo(me == 2 ? TCP : SHM);
        });
    assertThat(job.reports).allMatch(report -> report.kind() == RankReport.Kind.WARNING);
    assertThat(job.reports.getFirst().diagnosis().text())
        .contains(missing.toString(), "No such file or directory", "MUSTER_SHM_DIR");
  }

  @Test
  void jobThatSharedMemoryJoinsListensOnNoPort() {
    TestJob job = new TestJob(3, Layout.SHM);
    job.run(rank -> rank.world().collectives().barrier());
    for (int rank = 0; rank < 3; rank++) {
      assertThat(BusinessCard.decode(rank, job.published.get(BusinessCard.key(rank))).tcp())
          .isEmpty();
      assertThat(job.published).doesNotContainKey(BusinessCard.lateAddressKey(rank));
    }
  }

  @Test
  void pairThatLacksSharedMemoryListensLateThoughAThirdRankReachesBoth() {
    TestJob job = new TestJob(3, Layout.SHM);
    job.runLaunches(
        launch -> {
          Rank rank = Rank.start(launch.pmi().rank() == 0 ? blindTo(1, launch) : launch, 1 << 20);
          rank.world().collectives().barrier();
          assertThat(rank.fabricTo(rank.world().rank() == 0 ? 1 : 0))
              .isEqualTo(rank.world().rank() == 2 ? SHM : TCP);
          rank.finish();
        });
    assertThat(job.published)
        .containsKeys(BusinessCard.lateAddressKey(0), BusinessCard.lateAddressKey(1))
        .doesNotContainKey(BusinessCard.lateAddressKey(2));
  }

  /** A launch whose rank reads a wrong token in another's card, and so cannot attach to it. */
  private static LaunchContext blindTo(int other, LaunchContext launch) {
    InvocationHandler spoil =
        (_, method, arguments) -> {
          Object result = method.invoke(launch.pmi(), arguments);
          if (!method.getName().equals("get") || !arguments[0].equals(BusinessCard.key(other))) {
            return result;
          }
          BusinessCard card = BusinessCard.decode(other, (String) result);
          return new BusinessCard(card.host(), card.credit(), 0, card.tcp(), true, card.verbs())
              .encode();
        };
    Pmi pmi =
        (Pmi) Proxy.newProxyInstance(Pmi.class.getClassLoader(), new Class<?>[] {Pmi.class}, spoil);
    return new LaunchContext(
        pmi, launch.placement(), launch.reporter(), launch.observer(), launch.environment());
  }

  @Test
  void unknownInterfaceIsAnErrorThoughNoRankNeedsIt() {
    expectFailure(new TestJob(2, Layout.SHM).set("MUSTER_IFACE", "ib9"), "NoSuchInterface", "lo");
  }

  @Test
  void requiredShmNeverFallsBack() {
    expectFailure(
        new TestJob(2, Layout.SHM)
            .set("MUSTER_FABRICS", "shm,tcp")
            .set("MUSTER_SHM_DIR", directory.resolve("missing").toString()),
        "ShmUnavailable",
        "cannot be created");
  }

  @Test
  void shmAloneCannotSpanHosts() {
    expectFailure(
        new TestJob(2, Layout.TCP).set("MUSTER_FABRICS", "shm"),
        "NoFabric",
        "Add tcp to MUSTER_FABRICS");
  }

  @Test
  void unknownInterfaceIsNamedWithThoseThatExist() {
    expectFailure(new TestJob(2, Layout.TCP).set("MUSTER_IFACE", "ib9"), "NoSuchInterface", "lo");
  }

  @Test
  void anotherVersionOfTheProtocolIsNamed() {
    assertThatExceptionOfType(DiagnosedException.class)
        .isThrownBy(() -> BusinessCard.decode(3, "9;7.1.0;whatever follows"))
        .withMessageContainingAll(
            "Rank 3 runs Muster 7.1.0, which speaks version 9",
            "Muster " + Release.version() + ", which speaks version " + BusinessCard.VERSION);
  }

  private static void expectFailure(TestJob job, String reason, String text) {
    job.runLaunches(
        launch ->
            assertThatExceptionOfType(CallException.class)
                .isThrownBy(() -> Rank.start(launch, 0))
                .withMessageContaining(text));
    assertThat(job.reports)
        .hasSize(2)
        .allMatch(report -> report.kind() == RankReport.Kind.FAILURE)
        .allMatch(report -> report.diagnosis().reason().equals(reason));
  }
}
