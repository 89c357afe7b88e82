package dev.muster.launcher.resources;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;

/**
 * The limits of this process's control groups, v1 or v2. The tightest limit of a group and its
 * ancestors applies.
 */
public final class Cgroups {
  private final KernelFiles files;
  private final List<String> memory;
  private final List<String> cpu;

  /**
   * Finds this process's groups.
   *
   * @param root the directory that holds {@code proc} and {@code sys}
   */
  public Cgroups(File root) {
    files = new KernelFiles(root);
    List<String> memberships = files.lines("/proc/self/cgroup");
    List<String> mounts = files.lines("/proc/self/mountinfo");
    memory = directories("memory", memberships, mounts);
    cpu = directories("cpu", memberships, mounts);
  }

  /** Returns the limit in bytes, or {@link Long#MAX_VALUE} if there is none. */
  long memoryLimit() {
    long limit = Long.MAX_VALUE;
    for (String directory : memory) {
      String text =
          files.text(directory + "/memory.max") + files.text(directory + "/memory.limit_in_bytes");
      limit = Math.min(limit, KernelFiles.number(text).orElse(Long.MAX_VALUE));
    }
    return limit;
  }

  /** Returns the quota in CPUs, or infinity if there is none. */
  double cpuQuota() {
    double limit = Double.POSITIVE_INFINITY;
    for (String directory : cpu) {
      String text = files.text(directory + "/cpu.max");
      if (text.isEmpty()) {
        text =
            files.text(directory + "/cpu.cfs_quota_us")
                + " "
                + files.text(directory + "/cpu.cfs_period_us");
      }
      String[] quotaAndPeriod = text.split(" ", -1);
      OptionalLong quota = KernelFiles.number(quotaAndPeriod[0]);
      if (quota.isPresent()) {
        limit = Math.min(limit, (double) quota.getAsLong() / Long.parseLong(quotaAndPeriod[1]));
      }
    }
    return limit;
  }

  /** How many of the group's processes the kernel has killed for want of memory. */
  public long oomKills() {
    if (memory.isEmpty()) {
      return 0;
    }
    return files.labelled(memory.getFirst() + "/memory.events", "oom_kill ").orElse(0)
        + files.labelled(memory.getFirst() + "/memory.oom_control", "oom_kill ").orElse(0);
  }

  /** The group's directory, then those of its visible ancestors. v1 wins where both are mounted. */
  private static List<String> directories(
      String controller, List<String> memberships, List<String> mounts) {
    String group = "";
    boolean v1 = false;
    for (String line : memberships) {
      String[] fields = line.split(":", 3);
      if (fields.length == 3 && !v1 && (fields[1].isEmpty() || lists(fields[1], controller))) {
        group = fields[2];
        v1 = !fields[1].isEmpty();
      }
    }
    for (String line : mounts) {
      int type = line.indexOf(v1 ? " - cgroup " : " - cgroup2 ");
      if (type >= 0 && (!v1 || lists(line.substring(line.lastIndexOf(' ') + 1), controller))) {
        String[] fields = line.split(" ", -1);
        return ancestors(fields[4], fields[3], group);
      }
    }
    return List.of();
  }

  /** A container's mount often shows only the part of the tree from its own group down. */
  private static List<String> ancestors(String mountPoint, String mountedGroup, String group) {
    String top = mountedGroup.equals("/") ? "" : mountedGroup;
    String below = group.startsWith(top + "/") ? group.substring(top.length()) : "";
    List<String> directories = new ArrayList<>();
    for (; below.length() > 1; below = below.substring(0, below.lastIndexOf('/'))) {
      directories.add(mountPoint + below);
    }
    directories.add(mountPoint);
    return directories;
  }

  private static boolean lists(String list, String controller) {
    return ("," + list + ",").contains("," + controller + ",");
  }
}
