package dev.muster.fabric.verbs;

import static dev.muster.testing.SoftRoce.asUser;
import static dev.muster.testing.SoftRoce.change;
import static dev.muster.testing.SoftRoce.pair;

import dev.muster.testing.SoftRoce.Change;
import dev.muster.testing.TestJob;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/**
 * Each way in which a host cannot use verbs, made real. {@link SoftRoceIT} runs this in its virtual
 * machine, before libibverbs is loaded.
 */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class SetUpFailuresInVm {
  private static void expectInBothModes(String reason, String... text) {
    FabricAssertions.fallsBack(pair("auto"), 2, reason, text);
    FabricAssertions.failsInInit(pair("shm,verbs"), reason, text);
  }

  @Test
  @Order(1)
  void noLibrary() {
    String hide =
        """
        mkdir /tmp/upper /tmp/work
        cd /usr/lib
        mount -t overlay -o lowerdir=x86_64-linux-gnu,upperdir=/tmp/upper,workdir=/tmp/work none x86_64-linux-gnu
        rm x86_64-linux-gnu/libibverbs.so*
        """;
    try (Change _ = change(hide, "umount --lazy /usr/lib/x86_64-linux-gnu")) {
      expectInBothModes("VerbsNoLibrary", "libibverbs.so.1: cannot open", "Install libibverbs1");
    }
  }

  @Test
  void noDevice() {
    try (Change _ =
        change("mount -t tmpfs none /sys/class/infiniband", "umount /sys/class/infiniband")) {
      expectInBothModes("VerbsNoDevice", "has no RDMA device:");
    }
  }

  @Test
  void noDeviceFile() {
    try (Change _ = change("mount -t tmpfs none /dev/infiniband", "umount /dev/infiniband")) {
      expectInBothModes(
          "VerbsNoPermission", "but not its file /dev/infiniband/uverbs", "network.device");
    }
  }

  @Test
  void noPermission() {
    try (Change _ = change("chmod 600 /dev/infiniband/*", "chmod 666 /dev/infiniband/*");
        Change _ = asUser(8192)) {
      expectInBothModes("VerbsNoPermission", "/dev/infiniband/uverbs", "Permission denied");
    }
  }

  @Test
  void memlockTooLow() {
    try (Change _ = asUser(64)) {
      expectInBothModes("VerbsMemlockTooLow", "is 64 KiB, and verbs needs 2048 KiB", "ulimit -l");
    }
  }

  @Test
  void portDown() {
    String add =
        "ip link add down0 type veth peer name down1; rdma link add rxe2 type rxe netdev down0";
    try (Change _ = change(add, "rdma link delete rxe2; ip link delete down0")) {
      expectOfThirdDevice("VerbsPortDown", "rxe2:1 is DOWN", "bring its interface up");
    }
  }

  @Test
  void noMatchingGid() {
    String add =
        """
        ip link add bare0 up type veth peer name bare1
        ip link set bare1 up
        rdma link add rxe2 type rxe netdev bare0
        """;
    try (Change _ = change(add, "rdma link delete rxe2; ip link delete bare0")) {
      expectOfThirdDevice(
          "VerbsNoGid", "rxe2:1 has no RoCE v2 GID", "Give its interface an IP address");
    }
  }

  /** Where only one rank cannot use verbs, only that one warns. */
  private static void expectOfThirdDevice(String reason, String... text) {
    FabricAssertions.fallsBack(pair("auto").set(1, "MUSTER_VERBS_DEVICE", "rxe2"), 1, reason, text);
    FabricAssertions.failsInInit(pair("verbs").set("MUSTER_VERBS_DEVICE", "rxe2"), reason, text);
  }

  @Test
  void rankWithADeviceWarnsOfAPeerWithNone() {
    TestJob job =
        pair("auto")
            .set(1, "MUSTER_VERBS_DEVICE", "")
            .tamperWithCards(card -> card.replace(";OFF", ";NO_DEVICE"));
    FabricAssertions.fallsBack(job, 1, "VerbsNoDevice", "rank 1 on host1 has none");
  }
}
