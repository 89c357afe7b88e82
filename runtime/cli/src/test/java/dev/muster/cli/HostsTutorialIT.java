package dev.muster.cli;

import dev.muster.docs.Tutorial;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Follows docs/tutorial-hosts.md on two hosts of the test bed, with real SSH between them. */
class HostsTutorialIT {
  @RegisterExtension final Terminal terminal = new Terminal();

  @Test
  void commandsPrintWhatThePageShows() throws Exception {
    Built.assumeRoot("for the test hosts");
    // The tutorial's directories move to /mnt, which the test hosts do not share.
    Tutorial tutorial =
        Tutorial.read(Built.CHECKOUT.resolve("docs/tutorial-hosts.md"))
            .replace("~/opt", "/mnt/opt")
            .replace("/tmp/muster-tutorial", "/mnt/muster-tutorial");
    // The reader has no Muster on PATH yet, and each host has a /dev/shm of its own.
    terminal.export("PATH", System.getenv("PATH")).export("MUSTER_SHM_DIR", "");
    tutorial.check(
        terminal
            .run(
                "cd \"$1\" && exec e2e/testbed/hosts.sh 2 bash \"$2\"",
                Built.CHECKOUT,
                terminal.write("tutorial.sh", tutorial.script()))
            .out());
  }
}
