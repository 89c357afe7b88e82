package dev.muster.launcher.distribution;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.muster.settings.RankVariables;
import dev.muster.settings.Setting;
import dev.muster.settings.Settings;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * A start-up cache that make-caches writes, with the modification time of the jar that it holds.
 */
public enum StartupCache {
  /** For mpiexec and agents. */
  LAUNCHER("launcher.aot", "lib/muster/muster-launcher.jar"),
  /** For a rank that has mpi.jar on its boot class path. */
  RANK("rank.aot", "lib/mpi.jar"),
  /** The same, but without the classes of the network, which makes a rank smaller. */
  SHM_RANK("shm-rank.aot", "lib/mpi.jar"),

  /** As {@link #RANK}, for a heap that is too large for compressed pointers. */
  LARGE_RANK("large-rank.aot", "lib/mpi.jar");

  /**
   * A Java rank has the distribution's lib open under this number, and its cache knows mpi.jar by a
   * path through that. A JVM finds a cache's jars in a distribution that has moved only if its
   * whole class path has moved with them.
   */
  public static final int LIB_DESCRIPTOR = 9;

  private final String file;
  private final String jar;

  StartupCache(String file, String jar) {
    this.file = file;
    this.jar = jar;
  }

  /** Returns the cache that suits a Java rank. libmpi's jvm.c chooses alike. */
  public static StartupCache ofRank(JvmOptions options, Map<String, String> environment) {
    if (options.haveLongPointers()) {
      return LARGE_RANK;
    }
    // A rank that needs the network after all only takes longer to load its classes.
    String fabrics = Settings.value(environment, Setting.FABRICS).toLowerCase(Locale.ROOT);
    boolean needsOnlyShm =
        Objects.equals(
                environment.get(RankVariables.PMI_SIZE), environment.get(RankVariables.LOCAL_SIZE))
            && !environment.containsKey(RankVariables.SPAWNED_JOB)
            && (fabrics.equals("auto") || fabrics.contains("shm"));
    return needsOnlyShm ? SHM_RANK : RANK;
  }

  /**
   * Returns the cache's path, unless a JVM with these options would refuse it. That JVM would then
   * start without even its default cache, or not at all.
   */
  public Optional<String> find(Distribution distribution, JvmOptions options) {
    String home = distribution.home();
    File cache = new File(home + "/lib/muster/cache/" + System.getProperty("java.version"), file);
    return cache.exists()
            && cache.lastModified() == new File(home, jar).lastModified()
            && !conflict(home, options)
        ? Optional.of(cache.getPath())
        : Optional.empty();
  }

  private static boolean conflict(String home, JvmOptions options) {
    try (InputStream in = new FileInputStream(home + "/lib/muster/cache.conflicts")) {
      for (String line : new String(in.readAllBytes(), UTF_8).split("\n", -1)) {
        if (!line.isBlank() && !line.startsWith("#") && options.include(line.strip())) {
          return true;
        }
      }
      return false;
    } catch (IOException unknown) {
      return true;
    }
  }
}
