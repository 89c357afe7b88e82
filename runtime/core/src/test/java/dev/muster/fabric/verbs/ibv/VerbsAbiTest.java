package dev.muster.fabric.verbs.ibv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("testbed")
class VerbsAbiTest {
  @Test
  void everyOffsetWidthAndConstantIsAsTheCompilerFindsItInTheHeaders(@TempDir Path directory)
      throws Exception {
    assumeTrue(Files.exists(Path.of("/usr/include/infiniband/verbs.h")), "needs libibverbs-dev");
    List<String> source = new ArrayList<>();
    for (String header :
        List.of("infiniband/verbs", "poll", "stddef", "sys/eventfd", "sys/resource")) {
      source.add("#include <" + header + ".h>");
    }
    for (java.lang.reflect.Field constant : VerbsAbi.class.getDeclaredFields()) {
      source.add("_Static_assert(%s, \"%s\");".formatted(claim(constant), constant.getName()));
    }
    Path file = Files.write(directory.resolve("abi.c"), source);

    Process gcc =
        new ProcessBuilder("gcc", "-fsyntax-only", file.toString())
            .redirectErrorStream(true)
            .start();

    assertThat(gcc.getInputStream()).isEmpty();
    assertThat(gcc.waitFor()).isZero();
  }

  private static String claim(java.lang.reflect.Field constant) throws IllegalAccessException {
    Object value = constant.get(null);
    if (value instanceof StructField(String struct, String member, int offset, int bytes)) {
      return String.join(
          " && ",
          "offsetof(struct %s, %s) == %d".formatted(struct, member, offset),
          "sizeof(((struct %s *) 0)->%s) == %d".formatted(struct, member, bytes),
          "sizeof(struct %s) <= %d".formatted(struct, VerbsAbi.STRUCT_BYTES));
    }
    return switch (constant.getName()) {
      case "STRUCT_BYTES" -> "sizeof(struct ibv_qp_attr) <= " + value;
      case "WC_BYTES" -> "sizeof(struct ibv_wc) == " + value;
      case "POLL_BYTES" -> "sizeof(struct pollfd) == " + value;
      default -> constant.getName() + " == " + value;
    };
  }
}
