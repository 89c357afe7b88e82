package dev.muster.pods;

import dev.muster.plan.Attachments;
import dev.muster.plan.GroupPlan;
import dev.muster.plan.JobPlan;
import dev.muster.pods.template.HostfileVolume;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.List;
import java.util.Optional;

/**
 * The text of a launcher's hostfile: each worker's address, slots, port and interfaces. It reaches
 * the launcher through the {@link HostfileVolume}.
 */
public final class Hostfile {

  /** A pod's annotations may take 256 KiB, and it has a few others. */
  private static final int MAX_BYTES = 252 * 1024;

  private static final String LONGEST_ADDRESS = "ffff:".repeat(7) + "ffff";
  private static final int HIGHEST_PORT = 65_535;

  private Hostfile() {}

  /** The file's text, given the running workers in the order of their indexes. */
  public static String text(JobPlan plan, List<Pod> workers) {

    StringBuilder text = new StringBuilder();
    for (Pod worker : workers) {
      GroupPlan group = WorkerPod.group(plan, worker);
      text.append(
          line(
              group,
              worker.getStatus().getPodIP(),
              worker.getMetadata().getName(),
              WorkerPod.agentPort(worker),
              WorkerPod.setting(worker, "MUSTER_IFACE").isPresent()
                  ? List.of()
                  : NetworkStatus.of(worker)
                      .interfaces(group.networking().attachments().forRanks())));
    }
    return text.toString();
  }

  /** The message for a job whose workers do not fit in the file. It is empty if they fit. */
  public static Optional<String> overflow(JobPlan plan) {
    int capacity = capacity(plan);
    return plan.workers() > capacity
        ? Optional.of(
            ("With this name and these attachments the hostfile has room for %d workers. Use"
                    + " fewer, or give the job a shorter name.")
                .formatted(capacity))
        : Optional.empty();
  }

  /** How many workers of this job the file has room for, whatever their addresses. */
  public static int capacity(JobPlan plan) {
    return plan.groups().stream().mapToInt(group -> capacity(plan, group)).min().orElseThrow();
  }

  private static int capacity(JobPlan plan, GroupPlan group) {
    Attachments attachments = group.networking().attachments();
    String numbered = "net" + attachments.all().size(); // The last of Multus' own names.
    String longest =
        line(
            group,
            LONGEST_ADDRESS,
            plan.identity().workerName(plan.workers() - 1),
            group.networking().host() ? HIGHEST_PORT : WorkerAllocation.DEFAULT_PORT,
            attachments.forRanks().stream()
                .map(attachment -> attachment.interfaceName().orElse(numbered))
                .toList());
    return MAX_BYTES / longest.length();
  }

  private static String line(
      GroupPlan group, String address, String name, int port, List<String> interfaces) {
    return (address.contains(":") ? "[" + address + "]" : address)
        + (":" + group.slotsPerWorker())
        + (port == WorkerAllocation.DEFAULT_PORT ? "" : " port=" + port)
        + (" name=" + name)
        + (interfaces.isEmpty() ? "" : " iface=" + String.join(",", interfaces))
        + "\n";
  }
}
