package dev.muster.bootstrap.fabrics;

import dev.muster.bootstrap.launch.LaunchContext;
import dev.muster.bootstrap.launch.PlacementHints;
import dev.muster.diagnosis.DiagnosedException;
import dev.muster.diagnosis.Diagnosis;
import dev.muster.fabric.shm.ShmDiagnoses;
import dev.muster.fabric.shm.ShmEndpoint;
import dev.muster.fabric.shm.ShmFabric;
import dev.muster.os.RandomTokens;
import dev.muster.settings.FabricKind;
import dev.muster.settings.Setting;
import dev.muster.settings.Settings;
import dev.muster.settings.ShmNames;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Finds the ranks that share memory with this one, and reports why if some of its host do not. */
final class ShmSetup implements AutoCloseable {
  private final LaunchContext launch;
  private final Settings settings;
  private final long token = RandomTokens.nextLong();
  private @Nullable ShmEndpoint endpoint;
  private boolean warned;

  /** Creates this rank's inbox, if the settings allow shm. */
  ShmSetup(LaunchContext launch, Settings settings) {
    this.launch = launch;
    this.settings = settings;
    if (!settings.fabrics().contains(FabricKind.SHM)) {
      return;
    }
    PlacementHints placement = launch.placement();
    try {
      endpoint =
          new ShmEndpoint(
              settings.shmDirectory(),
              ShmNames.prefix(launch.pmi().name(), placement.shmScope()),
              launch.pmi().rank(),
              placement.localRanks(),
              token);
      if (settings.singleCopy()) {
        endpoint.allowSingleCopies();
      }
    } catch (IOException e) {
      if (placement.localRanks() > 1) {
        Diagnosis why = ShmDiagnoses.cannotCreate(settings.shmDirectory(), e);
        fallBack(why.evidence(), why.remedy());
      }
    }
  }

  boolean hasInbox() {
    return endpoint != null;
  }

  long token() {
    return token;
  }

  /**
   * Maps every inbox that this rank can see. All ranks must have published their business cards.
   */
  void attach(BusinessCardCache cards) {
    if (endpoint == null) {
      return;
    }
    try {
      for (int other : endpoint.ranksWithInbox(launch.pmi().size())) {
        try {
          endpoint.attach(other, cards.of(other).shmToken());
        } catch (IOException e) {
          cannotMap("that of " + cards.describe(other), e);
        }
      }
    } catch (IOException e) {
      cannotMap("the directory", e);
    }
  }

  /** The fabric, or null if no rank shares memory with this one. All ranks must have attached. */
  @Nullable ShmFabric open() {
    if (endpoint == null) {
      return null;
    }
    ShmFabric fabric = endpoint.open();
    int sharing = fabric.peers().size() + 1;
    int local = launch.placement().localRanks();
    if (sharing < local && sharing < local - absentFromThisHost()) {
      fallBack(
          "Only "
              + sharing
              + " of the "
              + local
              + " ranks of this host see each other's files in "
              + settings.shmDirectory()
              + ".",
          "Give them one "
              + Setting.SHM_DIR.variable()
              + ", and the same "
              + Setting.FABRICS.variable()
              + ".");
    }
    return sharing > 1 ? fabric : null;
  }

  /** Whether every pair of ranks shares memory, on which all agree. All must have attached. */
  boolean joinsAll(int others) {
    return others == 0 || (endpoint != null && endpoint.joinsAll(others));
  }

  private long absentFromThisHost() {
    int[] hosts = launch.pmi().hosts();
    int own = hosts[launch.pmi().rank()];
    return launch.pmi().absent().stream().filter(rank -> hosts[rank] == own).count();
  }

  private void cannotMap(String what, IOException e) {
    fallBack(
        "Of the shared memory in "
            + settings.shmDirectory()
            + ", "
            + what
            + " cannot be read: "
            + ShmDiagnoses.cause(e)
            + ".",
        "Run a host's ranks as one user, with " + Setting.SHM_DIR.variable() + " on a tmpfs.");
  }

  private void fallBack(String evidence, String remedy) {
    if (settings.fabricsRequired()) {
      throw new DiagnosedException("ShmUnavailable", evidence, remedy);
    }
    if (!warned) {
      warned = true;
      String effect = " Ranks of this host use tcp instead, which is slower.";
      launch.reporter().warn(new Diagnosis("ShmUnavailable", evidence + effect, remedy));
    }
  }

  /** Unlinks the inbox. */
  @Override
  public void close() {
    if (endpoint != null) {
      endpoint.close();
    }
  }
}
