package dev.muster.launcher.resources;

import java.io.File;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The GPUs that an agent's ranks may use.
 *
 * @param devices their names, by each variable that has to change for a rank to see only some
 * @param source where they were found, as in "in CUDA_VISIBLE_DEVICES"
 */
public record Gpus(Map<String, List<String>> devices, String source) {
  private static final String CUDA = "CUDA_VISIBLE_DEVICES";
  private static final String HIP = "HIP_VISIBLE_DEVICES";
  private static final String ROCR = "ROCR_VISIBLE_DEVICES";

  /** The operator sets this to what a worker has requested, as in {@code nvidia:2}. */
  private static final String GRANTED = "MUSTER_WORKER_GPUS";

  private static final String AMD_VENDOR_ID = "0x1002";

  /**
   * Finds the GPUs, without loading a vendor's library.
   *
   * @param root the directory that holds {@code dev} and {@code sys}
   */
  public static Gpus find(File root, Map<String, String> environment) {
    // HIP reads both of the first two, whose numbers count among the devices of the third.
    for (List<String> variables : List.of(List.of(CUDA, HIP), List.of(ROCR))) {
      Map<String, List<String>> visible = new LinkedHashMap<>();
      variables.stream()
          .filter(environment::containsKey)
          .forEach(name -> visible.put(name, entries(environment.getOrDefault(name, ""))));
      if (!visible.isEmpty()) {
        return new Gpus(visible, "in " + String.join(" and ", visible.keySet()));
      }
    }
    // A privileged container has the files of all GPUs, and only this variable says which are its.
    String assigned = environment.getOrDefault("NVIDIA_VISIBLE_DEVICES", "");
    if (assigned.startsWith("GPU-") || assigned.startsWith("MIG-")) {
      return new Gpus(Map.of(CUDA, entries(assigned)), "in NVIDIA_VISIBLE_DEVICES");
    }
    long nvidia = files(root, "dev").filter(name -> name.matches("nvidia\\d+")).count();
    long amd = new File(root, "dev/kfd").exists() ? amdGpus(root) : 0;
    if (nvidia + amd > 0) {
      return numbered(nvidia > 0, nvidia > 0 ? nvidia : amd, "in /dev");
    }
    String granted = environment.getOrDefault(GRANTED, "");
    if (granted.matches("(nvidia|amd):\\d{1,4}")) {
      long count = Long.parseLong(granted.substring(granted.indexOf(':') + 1));
      return numbered(granted.startsWith("nvidia"), count, "in its resources");
    }
    return numbered(true, 0, "of NVIDIA or AMD");
  }

  /** A negative number ends the list, and so hides the devices after it. */
  private static List<String> entries(String list) {
    return Stream.of(list.split(",", -1))
        .map(String::strip)
        .takeWhile(entry -> entry.matches("\\d+|(GPU|MIG)-.+"))
        .distinct()
        .toList();
  }

  private static long amdGpus(File root) {
    KernelFiles kernel = new KernelFiles(root);
    return files(root, "dev/dri")
        .filter(name -> name.startsWith("renderD"))
        .filter(
            name -> kernel.text("/sys/class/drm/" + name + "/device/vendor").equals(AMD_VENDOR_ID))
        .count();
  }

  private static Stream<String> files(File root, String directory) {
    String[] names = new File(root, directory).list();
    return names == null ? Stream.empty() : Stream.of(names);
  }

  /**
   * Both vendors number the GPUs that a process can open from 0, whatever their files are called.
   */
  private static Gpus numbered(boolean nvidia, long count, String source) {
    List<String> numbers = IntStream.range(0, (int) count).mapToObj(Integer::toString).toList();
    return new Gpus(Map.of(nvidia ? CUDA : ROCR, numbers), source);
  }

  /** How many there are. */
  public int count() {
    return devices.values().stream().mapToInt(List::size).min().orElse(0);
  }

  /** The variables that show a process only those from the first index up to the second. */
  public Map<String, String> only(int from, int to) {
    Map<String, String> variables = new LinkedHashMap<>();
    devices.forEach((name, all) -> variables.put(name, String.join(",", all.subList(from, to))));
    return variables;
  }
}
