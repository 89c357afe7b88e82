package dev.muster.launcher.pmix;

import static java.util.Objects.requireNonNull;

import dev.muster.launcher.protocol.ControlMessage.Launch;
import dev.muster.launcher.protocol.Rendezvous;
import dev.muster.os.ThisHost;
import java.util.Collections;
import java.util.StringJoiner;

/**
 * What a host's PMIx clients are told of their job.
 *
 * @param directory where they keep their files
 */
public record PmixJob(Launch launch, String directory) {
  /** The name of every job's directory has this in it. */
  public static final String DIRECTORY_INFIX = "pmix-of-";

  static final String HOSTNAME = "pmix.hname";

  public String namespace() {
    return requireNonNull(launch.environment().get(PmixVariables.NAMESPACE));
  }

  /**
   * Returns what ranks elsewhere call this host. Open MPI 4 uses the loopback interface only for a
   * peer whose host resolves to an address of its own machine.
   */
  String hostnameForPeers() {
    return launch.rendezvous().iface().equals(Rendezvous.LOOPBACK)
            && !launch.environment().containsKey(PmixVariables.SEVERAL_MACHINES)
        ? "127.0.0.1"
        : launch.host();
  }

  /** Returns a rank's place among those of this host, or a negative number if it runs elsewhere. */
  public int localRank(int rank) {
    return Collections.binarySearch(launch.ranks(), rank);
  }

  /**
   * Returns the answer to a rank's first request. It describes only that rank and its host, so its
   * size does not grow with the job.
   */
  byte[] describeTo(int rank) {
    int universe = number(PmixVariables.UNIVERSE_SIZE);
    String hostname = ThisHost.name();
    int node = launch.ranks().getFirst();
    int localSize = launch.ranks().size();
    StringJoiner peers = new StringJoiner(",");
    launch.ranks().forEach(peer -> peers.add(peer.toString()));
    PmixWriter own =
        new PmixWriter()
            .number(rank)
            .putUint16("pmix.lrank", localRank(rank))
            .putUint16("pmix.nrank", localRank(rank))
            .putUint32("pmix.appnum", launch.appOf(rank).number())
            .putUint32("pmix.nodeid", node)
            .putString(HOSTNAME, hostname)
            .putString("pmix.pdir", directory);
    return new PmixWriter()
        .string(namespace())
        .putUint32("pmix.job.size", launch.size())
        .putUint32("pmix.univ.size", universe)
        .putUint32("pmix.max.size", universe)
        .putUint32("pmix.num.nodes", number(PmixVariables.HOSTS))
        .putString("pmix.tmpdir", directory)
        .putString("pmix.nsdir", directory)
        .putTrue("pmix.tdir.rmclean")
        .putBytes("pmix.pblob", own.toBytes())
        // Version 3 looks for a host's facts among the job's, and later ones in the host's array.
        .putUint32("pmix.local.size", localSize)
        .putString("pmix.lpeers", peers.toString())
        .putInfos("pmix.node.arr", 4)
        .info(HOSTNAME, hostname)
        .info("pmix.nodeid", node)
        .info("pmix.local.size", localSize)
        .info("pmix.lpeers", peers.toString())
        .toBytes();
  }

  private int number(String variable) {
    return Integer.parseInt(requireNonNull(launch.environment().get(variable)));
  }
}
