package dev.muster.launcher.bootstrap;

import dev.muster.launcher.hosts.HostEntry;
import dev.muster.launcher.protocol.ControlReceiver;
import java.util.function.Predicate;

/** Uses one bootstrap for this host, and another for all the rest. */
record LocalOrRemoteBootstrap(Predicate<HostEntry> isLocal, Bootstrap local, Bootstrap remote)
    implements Bootstrap {
  @Override
  public void connect(HostEntry host, ControlReceiver receiver) throws InterruptedException {
    (isLocal.test(host) ? local : remote).connect(host, receiver);
  }

  @Override
  public void close() {
    local.close();
    remote.close();
  }
}
