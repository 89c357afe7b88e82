package dev.muster.e2e;

import java.io.File;
import java.nio.file.Path;

/**
 * Images of Debian with real packages in /opt/conda, which e2e/package-image makes. They have a
 * shell, but no sshd and no program of a test's: a test brings that in its command or a ConfigMap.
 */
enum PackageImages {
  /** Python with mpi4py on Open MPI 5. */
  OPEN_MPI("mpi4py-openmpi", "localhost/py-ompi:1"),
  /** Open MPI 4, without Python. */
  OPEN_MPI_4("openmpi4", "localhost/ompi4:1"),
  /** Python with mpi4py on MPICH. */
  MPICH("mpi4py", "localhost/py-mpich:1"),
  /** Python with PyTorch. It takes almost 2 GB, and so is only for the tests tagged long. */
  PYTORCH("pytorch", "localhost/pytorch:1");

  private final String peer;
  private final String image;

  PackageImages(String peer, String image) {
    this.peer = peer;
    this.image = image;
  }

  /** Puts the image on the nodes unless they have it, and returns its name. */
  synchronized String load(TestCluster cluster) {
    String present = cluster.onNode("node1", "ctr -n k8s.io images ls -q").succeeded();
    if (present.lines().noneMatch(image::equals)) {
      File archive = new File("target", peer + ".tar").getAbsoluteFile();
      Path script = Command.ROOT.resolve("e2e/package-image");
      try {
        Command.run(script.toString(), peer, image, archive.toString()).succeeded();
        cluster.load(archive.toPath());
      } finally {
        archive.delete();
      }
    }
    return image;
  }
}
