package dev.muster.rank;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.muster.bootstrap.launch.LaunchContext;
import dev.muster.bootstrap.launch.PlacementHints;
import dev.muster.bootstrap.pmi.Pmi;
import dev.muster.collective.selection.TuningFile;
import dev.muster.collective.selection.TuningTable;
import dev.muster.communicator.Communicator;
import dev.muster.diagnosis.Diagnosis;
import dev.muster.diagnosis.Reporter;
import dev.muster.settings.Setting;
import dev.muster.settings.Settings;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.BitSet;
import java.util.List;

/**
 * The settings that must be the same in all ranks: the tuning file, whether to profile, and whether
 * the host is oversubscribed. Rank 0 decides them, whatever the others' environments say. It
 * publishes flags through PMI, so a job without a tuning file sends no MPI message for this.
 */
final class JobWideSettings {
  // Ranks exchange these words, so they are the same in every release.
  private static final String KEY = "muster-accord";
  private static final String TUNED = "+tuned";
  private static final String PROFILED = "+profiled";
  private static final String OVERSUBSCRIBED = "+crowded";

  private final Pmi pmi;
  private List<TuningTable.Row> rows = List.of();
  private String flags = "terms";

  /**
   * Decides and publishes the flags on rank 0. It must be called before the job's first PMI
   * barrier.
   */
  JobWideSettings(LaunchContext launch) {
    pmi = launch.pmi();
    if (pmi.rank() == 0) {
      String file = Settings.value(launch.environment(), Setting.TUNING_FILE);
      rows = file.isEmpty() ? rows : read(file, launch.reporter());
      flags +=
          (rows.isEmpty() ? "" : TUNED)
              + (Settings.isOn(launch.environment(), Setting.PROFILE) ? PROFILED : "")
              + (isOversubscribed(launch.placement()) ? OVERSUBSCRIBED : "");
      if (pmi.size() > 1) {
        pmi.put(KEY, flags);
      }
    }
  }

  private boolean isOversubscribed(PlacementHints placement) {
    return placement.localRanks() == pmi.size()
        && placement.cpus() > 0
        && pmi.size() >= 2 * placement.cpus();
  }

  private static List<TuningTable.Row> read(String file, Reporter reporter) {
    String fault;
    try (InputStream in = new FileInputStream(file)) {
      byte[] bytes = in.readNBytes(TuningFile.MAX_BYTES + 1);
      if (bytes.length <= TuningFile.MAX_BYTES) {
        return TuningFile.parse(new String(bytes, UTF_8));
      }
      fault = file + " is over the limit of " + (TuningFile.MAX_BYTES >> 10) + " KiB";
    } catch (IOException e) {
      fault = e.getMessage() + " cannot be read";
    } catch (IllegalArgumentException e) {
      fault = file + " " + e.getMessage();
    }
    reporter.warn(
        new Diagnosis(
            "BadTuningFile",
            "The tuning file " + fault + ", so all ranks use the default algorithms.",
            "Write it with muster tune, where rank 0 finds it."));
    return List.of();
  }

  /** Fetches the flags. It must be called after that barrier. Without rank 0, all are off. */
  void receive(BitSet absent) {
    flags = pmi.rank() == 0 || absent.get(0) ? flags : pmi.get(KEY);
  }

  boolean isProfiled() {
    return flags.contains(PROFILED);
  }

  /**
   * Returns the table, with the algorithms for an oversubscribed host in front if the job is on
   * one.
   */
  TuningTable adaptToPlacement(TuningTable table) {
    return flags.contains(OVERSUBSCRIBED) ? table.withFirst(TuningTable.OVERSUBSCRIBED) : table;
  }

  /** Returns the rows of rank 0's tuning file, if it has one. It is collective. */
  List<TuningTable.Row> tuning(Communicator world) {
    return flags.contains(TUNED)
        ? TuningFile.parse(
            new String(world.fromRoot(0, () -> TuningFile.format(rows, "").getBytes(UTF_8)), UTF_8))
        : List.of();
  }
}
