package dev.muster.bootstrap.fabrics;

import dev.muster.bootstrap.launch.LaunchContext;
import dev.muster.bootstrap.pmi.BusinessCard;
import dev.muster.diagnosis.DiagnosedException;
import dev.muster.diagnosis.Diagnosis;
import dev.muster.fabric.verbs.VerbsEndpoint;
import dev.muster.fabric.verbs.VerbsHost;
import dev.muster.settings.FabricKind;
import dev.muster.settings.Settings;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The outcome of trying to open this rank's RDMA device.
 *
 * @param endpoint null unless the state is ready
 * @param failure why a device cannot be used, which is reported if some peer would have needed it
 */
record VerbsSetup(
    BusinessCard.Verbs state, @Nullable VerbsEndpoint endpoint, @Nullable Diagnosis failure) {
  /**
   * Tries to open the device, if the job may have a use for verbs.
   *
   * @throws DiagnosedException if verbs is required, and cannot be used
   */
  static VerbsSetup of(LaunchContext launch, Settings settings) {
    int size = launch.pmi().size();
    boolean shmWillDo =
        launch.placement().localRanks() >= size && settings.fabrics().contains(FabricKind.SHM);
    if (shmWillDo || !settings.fabrics().contains(FabricKind.VERBS)) {
      return new VerbsSetup(BusinessCard.Verbs.OFF, null, null);
    }
    if (!isRequired(settings) && settings.verbs().device().isEmpty()) {
      if (settings.iface().equals(Optional.of("lo"))) {
        return new VerbsSetup(BusinessCard.Verbs.OFF, null, null);
      }
      if (!VerbsHost.hasDevices()) {
        return new VerbsSetup(BusinessCard.Verbs.NO_DEVICE, null, null);
      }
    }
    try {
      VerbsEndpoint endpoint = new VerbsEndpoint(settings, launch.placement().host(), size - 1);
      return new VerbsSetup(BusinessCard.Verbs.READY, endpoint, null);
    } catch (DiagnosedException e) {
      if (isRequired(settings)) {
        throw e;
      }
      return new VerbsSetup(BusinessCard.Verbs.OFF, null, e.diagnosis());
    }
  }

  /** Whether two ranks must fail, and not fall back to tcp, if verbs does not work between them. */
  static boolean isRequired(Settings settings) {
    return settings.fabricsRequired() || !settings.fabrics().contains(FabricKind.TCP);
  }
}
