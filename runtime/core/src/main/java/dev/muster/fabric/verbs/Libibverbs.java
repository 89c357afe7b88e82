package dev.muster.fabric.verbs;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.diagnosis.Diagnosis;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A libibverbs that knows a device, and its context for that device. The host's own comes first, as
 * it matches the host's drivers. The runtime image brings one for when that is missing or has no
 * providers.
 */
record Libibverbs(Ibv ibv, long context) {
  private static final String FILE = "libibverbs.so.1";

  /**
   * Opens a port's device.
   *
   * @throws DiagnosedException if no library can
   */
  static synchronized Libibverbs open(Natives natives, Port port) {
    Path bundle = natives.directory().resolve("rdma-core");
    boolean bundled = Files.exists(bundle.resolve(FILE));
    Diagnosis failure = Causes.noProvider(port);
    try {
      Ibv hosts = natives.binder().bind(Ibv.class, FILE);
      Libibverbs opened = open(natives, hosts, port);
      if (opened != null) {
        return opened;
      }
      if (bundled) {
        natives.binder().unbind(hosts); // or our providers would be linked to it
      }
    } catch (UnsatisfiedLinkError e) {
      failure = Causes.noLibrary(String.valueOf(e.getMessage()).strip());
    }
    Libibverbs opened = bundled ? openBundled(natives, bundle, port, failure) : null;
    if (opened == null) {
      throw new DiagnosedException(bundled ? Causes.noProvider(port) : failure);
    }
    return opened;
  }

  /** A provider registers itself as it is loaded, so these need no configuration in /etc. */
  private static @Nullable Libibverbs openBundled(
      Natives natives, Path bundle, Port port, Diagnosis ofHost) {
    try (DirectoryStream<Path> providers = Files.newDirectoryStream(bundle, "lib*-rdmav*.so")) {
      Ibv ibv = natives.binder().bind(Ibv.class, bundle.resolve(FILE).toString());
      providers.forEach(provider -> natives.binder().bind(Ibv.class, provider.toString()));
      return open(natives, ibv, port);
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
  private static @Nullable Libibverbs open(Natives natives, Ibv ibv, Port port) {
    if (forkMovesPinnedPages(System.getProperty("os.version", ""))) {
      ibv.ibv_fork_init(); // It fails only if the program has registered memory itself.
    }
    long list = ibv.ibv_get_device_list(0);
    if (list == 0) {
      return null;
    }
    try {
      for (int i = 0; Field.pointer(list, i) != 0; i++) {
        long device = Field.pointer(list, i);
        if (ibv.ibv_get_device_name(device).equals(port.device())) {
          long context = ibv.ibv_open_device(device);
          if (context == 0) {
            throw new DiagnosedException(refusal(natives, port));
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
  private static Diagnosis refusal(Natives natives, Port port) {
    int errno = natives.binder().errno();
    return errno == Abi.EACCES || errno == Abi.EPERM
        ? PortDiagnoses.denied(port, natives.describe(errno))
        : Causes.callFailed("ibv_open_device", port, natives.describe(errno));
  }
}
