package dev.muster.launcher.agent.rank;

import dev.muster.diagnosis.Diagnosis;
import dev.muster.launcher.os.Descriptor;
import dev.muster.launcher.os.KernelRandom;
import dev.muster.launcher.os.LoopbackListener;
import dev.muster.launcher.os.Poller;
import dev.muster.launcher.os.Processes;
import dev.muster.launcher.pmix.OpenMpiVariables;
import dev.muster.launcher.pmix.PmixCache;
import dev.muster.launcher.pmix.PmixHandshake;
import dev.muster.launcher.pmix.PmixJob;
import dev.muster.launcher.pmix.PmixSession;
import dev.muster.launcher.protocol.ControlMessage;
import dev.muster.launcher.protocol.ControlMessage.Launch;
import dev.muster.launcher.protocol.JobFailure;
import dev.muster.os.OsException;
import dev.muster.settings.Setting;
import dev.muster.settings.ShmNames;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The PMIx server for a host's ranks of one COMM_WORLD. Until a rank connects, it is only a
 * listening socket.
 */
public final class PmixServer {
  /** Any user of the host can connect. Beyond this many, the oldest that are silent are dropped. */
  private static final int SPARE_CONNECTIONS = 64;

  private final PmixJob job;
  private final String shm;
  private final MpiexecLink mpiexecLink;
  private final List<RankProcess> ranks;
  private final Optional<LoopbackListener> listener = LoopbackListener.open();
  private final PmixCache cache;
  private final List<PmixSocket> sockets = new ArrayList<>();
  private boolean hasDirectory;

  /**
   * Starts to listen.
   *
   * @param shm the directory for shared memory
   * @param ranks those that have been started, by their local rank. The caller adds to the list.
   */
  public PmixServer(Launch launch, String shm, MpiexecLink mpiexecLink, List<RankProcess> ranks) {
    this.shm = shm;
    this.mpiexecLink = mpiexecLink;
    this.ranks = ranks;
    // The random part keeps other users, who can see the job's name, from taking this name first.
    String name =
        ShmNames.stem(launch.job())
            + PmixJob.DIRECTORY_INFIX
            + KernelRandom.uniqueName().substring(20);
    job = new PmixJob(launch, shm + "/" + name);
    cache = new PmixCache(job, mpiexecLink);
  }

  /** Returns what leads ranks here. If nothing listens, an Open MPI rank fails, and others run. */
  public OpenMpiVariables variables() {
    return new OpenMpiVariables(
        job,
        listener.isPresent() ? listener.get().port() : 0,
        new File(shm).getUsableSpace(),
        Processes.mayReadOthersMemory());
  }

  public void watch(Poller poller) {
    if (listener.isPresent()) {
      poller.whenReadable(listener.get().descriptor(), this::accept);
    }
    if (!sockets.isEmpty()) {
      sockets.removeIf(socket -> !socket.isOpen());
      sockets.forEach(socket -> socket.watch(poller));
    }
  }

  public void arrived(ControlMessage.PmixData data) {
    cache.arrived(data);
  }

  public void replied(ControlMessage.PmixReply reply) {
    cache.replied(reply);
  }

  public void groupDone(ControlMessage.GroupDone done) {
    cache.groupDone(done);
  }

  public void leaveBarrier() {
    cache.forgetOtherHosts();
    for (PmixSocket socket : sockets) {
      socket.leaveBarrier();
    }
  }

  /** Stops serving, and removes the ranks' files. Call it once they have ended. */
  public void close() {
    if (listener.isPresent()) {
      listener.get().descriptor().close();
    }
    for (PmixSocket socket : sockets) {
      socket.close();
    }
    if (hasDirectory) {
      PrivateDirectory.remove(Path.of(job.directory()));
    }
  }

  private void accept() {
    Optional<Descriptor> connection;
    try {
      connection = listener.orElseThrow().accept();
    } catch (OsException cause) {
      listener.orElseThrow().descriptor().close();
      fail(
          "its PMIx server cannot take a connection: " + cause.getMessage() + ".",
          "Raise ulimit -Hn, or run fewer ranks there.");
      return;
    }
    if (connection.isPresent()) {
      PmixSocket socket = new PmixSocket(connection.get(), this::admit);
      sockets.add(socket);
      socket.readAvailable();
      List<PmixSocket> silent = sockets.stream().filter(one -> !one.isAdmitted()).toList();
      if (silent.size() > ranks.size() + SPARE_CONNECTIONS) {
        silent.getFirst().close();
      }
    }
  }

  private void admit(PmixSocket socket, byte[] message) {
    PmixHandshake client = PmixHandshake.read(message, job.namespace()).orElse(null);
    int localRank = client == null ? -1 : job.localRank(client.rank());
    if (client == null || localRank < 0 || localRank >= ranks.size()) {
      socket.close();
    } else if (makeDirectory()) {
      // Otherwise the job is failing. The client waits, for it would run alone if it were refused.
      PmixSession.Rank rank = ranks.get(localRank).pmixClient(socket);
      socket.admit(client.admission(), new PmixSession(job, cache, client, rank), rank);
    }
  }

  private boolean makeDirectory() {
    try {
      if (!hasDirectory) {
        PrivateDirectory.create(Path.of(job.directory()));
        hasDirectory = true;
      }
    } catch (IOException cause) {
      fail(
          "no directory for its files can be made in " + shm + ".",
          "Make that writable, or set " + Setting.SHM_DIR.variable() + ".");
    }
    return hasDirectory;
  }

  private void fail(String cause, String remedy) {
    String host = job.launch().host();
    String evidence = "Open MPI cannot start on " + host + ": " + cause;
    mpiexecLink.fail(
        JobFailure.ofHost(host, new Diagnosis("StartFailed", evidence, remedy)), false);
  }
}
