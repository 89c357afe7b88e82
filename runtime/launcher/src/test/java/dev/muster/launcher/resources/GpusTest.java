package dev.muster.launcher.resources;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GpusTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          nvidiactl nvidia-uvm nvidia3 nvidia7 | NVIDIA_VISIBLE_DEVICES=all | {CUDA_VISIBLE_DEVICES=0,1}
          nvidia0 nvidia1 nvidia2 | CUDA_VISIBLE_DEVICES=2,0,-1,1 | {CUDA_VISIBLE_DEVICES=2,0}
          nvidia0 | CUDA_VISIBLE_DEVICES= MUSTER_WORKER_GPUS=nvidia:1 | {CUDA_VISIBLE_DEVICES=}
          nvidia0 nvidia1 nvidia2 | NVIDIA_VISIBLE_DEVICES=GPU-a,MIG-b | {CUDA_VISIBLE_DEVICES=GPU-a,MIG-b}
          nvidia0 | MUSTER_WORKER_GPUS=nvidia:2 | {CUDA_VISIBLE_DEVICES=0}
          kfd dri/card0 dri/renderD128 dri/renderD129 | A=b | {ROCR_VISIBLE_DEVICES=0}
          dri/renderD128 | A=b | {CUDA_VISIBLE_DEVICES=}
          null | ROCR_VISIBLE_DEVICES=4,5 | {ROCR_VISIBLE_DEVICES=4,5}
          null | ROCR_VISIBLE_DEVICES=4,5 HIP_VISIBLE_DEVICES=1 | {HIP_VISIBLE_DEVICES=1}
          null | CUDA_VISIBLE_DEVICES=1 HIP_VISIBLE_DEVICES=1 | {CUDA_VISIBLE_DEVICES=1, HIP_VISIBLE_DEVICES=1}
          null | MUSTER_WORKER_GPUS=amd:2 | {ROCR_VISIBLE_DEVICES=0,1}
          """)
  void onlyTheGpusThatAProcessCouldUseAreFound(
      String devices, String variables, String expected, @TempDir Path root) throws Exception {
    Files.createDirectories(root.resolve("dev/dri"));
    for (String device : devices.split(" ", -1)) {
      Files.createFile(root.resolve("dev/" + device));
    }
    Path amd = Files.createDirectories(root.resolve("sys/class/drm/renderD128/device"));
    Files.writeString(amd.resolve("vendor"), "0x1002\n");
    Map<String, String> environment = new HashMap<>();
    for (String variable : variables.split(" ", -1)) {
      environment.put(variable.split("=", 2)[0], variable.split("=", 2)[1]);
    }
    Gpus gpus = Gpus.find(root.toFile(), environment);
    assertThat(new TreeMap<>(gpus.only(0, gpus.count()))).hasToString(expected);
  }
}
