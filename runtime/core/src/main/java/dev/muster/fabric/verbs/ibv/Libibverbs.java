package dev.muster.fabric.verbs.ibv;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.diagnosis.Diagnosis;
import dev.muster.fabric.verbs.discovery.PortDiagnoses;
import dev.muster.fabric.verbs.discovery.VerbsPort;
import dev.muster.fabric.verbs.failure.VerbsDiagnoses;
import dev.muster.os.Libc;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A loaded libibverbs that lists a device, and its context for that device. The host's own library
 * is tried first, as it matches the host's drivers. The runtime image brings one for when that is
 * missing or has no providers.
 */
public record Libibverbs(IbvFunctions ibv, long context) {
  private static final String FILE = "libibverbs.so.1";

  /**
   * Opens a port's device.
   *
   * @throws DiagnosedException if no library can
   */
  public static synchronized Libibverbs open(NativeLibraries libraries, VerbsPort port) {
    Path bundle = libraries.directory().resolve("rdma-core");
    boolean bundled = Files.exists(bundle.resolve(FILE));
    Diagnosis failure = VerbsDiagnoses.noProvider(port);
    try {
      IbvFunctions hosts = libraries.loader().load(IbvFunctions.class, FILE);
      Libibverbs opened = open(libraries, hosts, port);
      if (opened != null) {
        return opened;
      }
      if (bundled) {
        libraries.loader().unload(hosts); // or our providers would be linked to it
      }
    } catch (UnsatisfiedLinkError e) {
      failure = VerbsDiagnoses.noLibrary(String.valueOf(e.getMessage()).strip());
    }
    Libibverbs opened = bundled ? openBundled(libraries, bundle, port, failure) : null;
    if (opened == null) {
      throw new DiagnosedException(bundled ? VerbsDiagnoses.noProvider(port) : failure);
    }
    return opened;
  }

  /** A provider registers itself as it is loaded, so these need no configuration in /etc. */
  private static @Nullable Libibverbs openBundled(
      NativeLibraries libraries, Path bundle, VerbsPort port, Diagnosis ofHost) {
    try (DirectoryStream<Path> providers = Files.newDirectoryStream(bundle, "lib*-rdmav*.so")) {
      IbvFunctions ibv =
          libraries.loader().load(IbvFunctions.class, bundle.resolve(FILE).toString());
      providers.forEach(
          provider -> libraries.loader().load(IbvFunctions.class, provider.toString()));
      return open(libraries, ibv, port);
    } catch (IOException | UnsatisfiedLinkError e) {
      String also = " Muster's own copy cannot be used: " + String.valueOf(e.getMessage()).strip();
      throw new DiagnosedException(
          ofHost.reason(), ofHost.evidence() + also + ".", ofHost.remedy());
    }
  }

  /**
   * Before Linux 5.12, a process that forks and then writes to a pinned page gets a copy of it,
   * which the adapter never sees. libibverbs can keep such pages from the child, at a cost.
   */
  static boolean forkMovesPinnedPages(String kernelRelease) {
    return kernelRelease.matches("([1-4]\\.\\d+|5\\.(\\d|1[01]))(\\D.*)?");
  }

  /** Null if the library does not list the device. */
  private static @Nullable Libibverbs open(
      NativeLibraries libraries, IbvFunctions ibv, VerbsPort port) {
    if (forkMovesPinnedPages(System.getProperty("os.version", ""))) {
      ibv.ibv_fork_init(); // It fails only if the program has registered memory itself.
    }
    long list = ibv.ibv_get_device_list(0);
    if (list == 0) {
      return null;
    }
    try {
      for (int i = 0; StructField.pointer(list, i) != 0; i++) {
        long device = StructField.pointer(list, i);
        if (ibv.ibv_get_device_name(device).equals(port.device())) {
          long context = ibv.ibv_open_device(device);
          if (context == 0) {
            throw new DiagnosedException(openFailure(libraries, port));
          }
          return new Libibverbs(ibv, context);
        }
      }
      return null;
    } finally {
      ibv.ibv_free_device_list(list);
    }
  }

  /** A cgroup may refuse a file whose mode allows it. */
  private static Diagnosis openFailure(NativeLibraries libraries, VerbsPort port) {
    int errno = libraries.loader().errno();
    return errno == VerbsAbi.EACCES || errno == VerbsAbi.EPERM
        ? PortDiagnoses.denied(port, Libc.describe(errno))
        : VerbsDiagnoses.callFailed("ibv_open_device", port, Libc.describe(errno));
  }
}
