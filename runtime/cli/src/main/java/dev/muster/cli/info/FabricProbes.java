package dev.muster.cli.info;

import static java.util.stream.Collectors.joining;

import dev.muster.cli.info.HostFacts.FabricStatus;
import dev.muster.diagnosis.DiagnosedException;
import dev.muster.diagnosis.Diagnosis;
import dev.muster.fabric.shm.ShmDiagnoses;
import dev.muster.fabric.shm.ShmEndpoint;
import dev.muster.fabric.tcp.TcpEndpoint;
import dev.muster.fabric.verbs.VerbsHost;
import dev.muster.launcher.os.KernelRandom;
import dev.muster.settings.FabricKind;
import dev.muster.settings.OtherMpiVariables;
import dev.muster.settings.Settings;
import dev.muster.settings.ShmNames;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.FileStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Sets each fabric up as a rank would, and takes it down again. */
final class FabricProbes {
  private FabricProbes() {}

  static List<FabricStatus> run(Settings settings, Map<String, String> environment) {
    return Arrays.stream(FabricKind.values())
        .map(kind -> run(kind, settings, environment))
        .toList();
  }

  private static FabricStatus run(
      FabricKind kind, Settings settings, Map<String, String> environment) {
    boolean allowed = settings.fabrics().contains(kind);
    try {
      String detail =
          switch (kind) {
            case SHM -> shm(settings.shmDirectory());
            case VERBS -> VerbsHost.check(settings).toString();
            case TCP -> tcp(settings);
          };
      return new FabricStatus(kind.toString(), true, allowed, detail, null);
    } catch (DiagnosedException unusable) {
      Diagnosis why = OtherMpiVariables.explain(unusable.diagnosis(), environment);
      return new FabricStatus(kind.toString(), false, allowed, why.text(), why.reason());
    }
  }

  private static String shm(Path directory) {
    try {
      new ShmEndpoint(directory, ShmNames.prefix(KernelRandom.uniqueName(), ""), 0, 1, 0).close();
      FileStore store = Files.getFileStore(directory);
      return "%s, a %s with %s free"
          .formatted(directory, store.type(), HostFactsText.bytes(store.getUsableSpace()));
    } catch (IOException e) {
      throw new DiagnosedException(ShmDiagnoses.cannotCreate(directory, e));
    }
  }

  private static String tcp(Settings settings) {
    try (TcpEndpoint endpoint = new TcpEndpoint(settings)) {
      List<InetAddress> offered = endpoint.address().hosts();
      return offered.isEmpty()
          ? "only the loopback, so only on this host"
          : offered.stream().map(InetAddress::getHostAddress).collect(joining(", ", "at ", ""));
    } catch (IOException e) {
      throw new DiagnosedException("TcpUnavailable", "Cannot listen: " + e.getMessage() + ".", "");
    }
  }
}
