package dev.muster.launcher.bootstrap.starter;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.launcher.Mpiexec;
import dev.muster.launcher.protocol.MessageCodec;
import dev.muster.launcher.testing.CachedClassPath;
import dev.muster.launcher.testing.TestBedFixture;
import dev.muster.settings.Release;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Hosts that cannot be used, with real SSH. */
@Tag("testbed")
class SshFailureTest extends TestBedFixture {
  private static final String ON_HOST2 = "mpiexec: Cannot start an agent on host2 over SSH: ";

  @Test
  void eachWayOfNotLoggingInIsNamedAndNothingIsAskedOnTheTerminal() throws Exception {
    onTestBed(
        "hosts.sh",
        2,
        """
        ssh-keygen -q -t ed25519 -N '' -f other
        echo "host2 $(cat other.pub)" >changed
        ssh -n host2 /usr/sbin/sshd -f /dev/null -h $PWD/other -p 2201 -o PidFile=none \\
          -o AuthorizedKeysFile=none -o PasswordAuthentication=no -o KbdInteractiveAuthentication=no
        # script gives mpiexec a terminal, on which a prompt would show.
        with() { try $1 script -qec "mpiexec -hosts $2 -bootstrap-exec-args '${*:3}' true" /dev/null; }
        with unknown host1,nosuch -4
        with refused host2 -p 2
        with key host2 -p 2201
        with password host2 -l nosuch
        with jump host2 -J nosuch@host2
        with changed host2 -oStrictHostKeyChecking=ask -oUserKnownHostsFile=changed
        with new host2 -oStrictHostKeyChecking=ask
        try absent mpiexec -hosts host2 -bootstrap-exec nosuch true
        ssh -n host2 "nft 'add table ip t; add chain ip t c { type filter hook input priority 0; };
          add rule ip t c tcp dport != 22 reject with tcp reset'"
        try firewall mpiexec -hosts host2 true
        ssh -n host2 "nft add rule ip t c tcp flags syn drop"
        try silent mpiexec -hosts host2 -genv MUSTER_CONNECT_TIMEOUT 1 true
        while pgrep -r RSD -x ssh >/dev/null; do sleep 0.05; done
        """);
    assertThat(diagnosis("unknown", 1)).contains("on nosuch over SSH: its name is unknown");
    assertThat(diagnosis("refused", 1)).startsWith(ON_HOST2 + "it refuses the connection");
    assertThat(diagnosis("key", 1))
        .startsWith(ON_HOST2 + "it accepts none of your keys (")
        .contains("authorized_keys");
    assertThat(diagnosis("password", 1))
        .startsWith(ON_HOST2)
        .contains("would ask for a password", "ssh-copy-id host2");
    assertThat(diagnosis("jump", 1)).startsWith(ON_HOST2).contains("nosuch@host2: Permission");
    assertThat(diagnosis("changed", 1))
        .startsWith(ON_HOST2 + "its host key has changed")
        .contains("ssh-keygen -R host2");
    assertThat(diagnosis("new", 1)).startsWith(ON_HOST2 + "its host key is not known here");
    assertThat(diagnosis("absent", 1)).startsWith(ON_HOST2).contains("nosuch", "-bootstrap-exec");
    assertThat(diagnosis("firewall", 1))
        .contains("on host2", "Connection refused", "MUSTER_PORT_RANGE");
    assertThat(diagnosis("silent", 1)).startsWith(ON_HOST2 + "no answer in 1 s.");
  }

  @Test
  void hostWithAnotherInstallationWorksOrIsNamed() throws Exception {
    Files.copy(Path.of("../cli/src/dist/lib/muster/java.sh"), home.resolve("lib/muster/java.sh"));
    Files.writeString(home.resolve("lib/muster/jvm.options"), CachedClassPath.UNCACHED);
    makeOtherRelease();
    List<String> mpiexec = new ArrayList<>(command(Mpiexec.class));
    int classPath = mpiexec.indexOf("-cp") + 1;
    mpiexec.set(classPath, "/mnt/patch:" + mpiexec.get(classPath));
    program("patched", mpiexec);
    environment.put("JDK", System.getProperty("java.home"));
    onTestBed(
        "hosts.sh",
        3,
        """
        ssh -n host2 cp -r $PWD/release /mnt/patch
        try release patched -hosts host1,host2 hostname
        ssh -n host2 cp -r $PWD/protocol/. /mnt/patch
        try protocol patched -hosts host1,host2 touch ran
        ssh -n host2 mount -t tmpfs none $PWD
        try muster mpiexec -hosts host1,host2 touch ran

        ssh -n host3 "mkdir /mnt/jdk; mount --bind $JDK /mnt/jdk
          mount -t tmpfs none $JDK; mount -t tmpfs none /usr/lib/jvm"
        try jvm mpiexec -hosts host1,host3 touch ran
        ssh -n host3 ln -s /mnt/jdk /usr/lib/jvm/moved
        try moved mpiexec -hosts host3 sh -c 'readlink /proc/$PPID/exe'
        """);
    assertThat(outcomeLines("release")).containsExactlyInAnyOrder("host1", "host2", "exit 0");
    assertThat(diagnosis("protocol", 1))
        .contains("on host2", "it is Muster 9.9.9 (protocol 0)")
        .contains(
            "this is Muster " + Release.version() + " (protocol " + MessageCodec.VERSION + ")");
    assertThat(diagnosis("muster", 1)).contains("Muster is missing on host2", home.toString());
    assertThat(diagnosis("jvm", 1)).contains("JVM is missing on host3", JAVA);
    assertThat(directory.resolve("ran")).doesNotExist();
    assertThat(outcomeLines("moved")).containsExactly("/mnt/jdk/bin/java", "exit 0");
  }

  /**
   * Writes classes that go first on a class path. Those in "release" change the release's number,
   * and those in "protocol" change the protocol's version.
   */
  private void makeOtherRelease() throws Exception {
    Path source =
        write(
            "Release.java",
            """
            package dev.muster.settings;
            public class Release { public static String version() { return "9.9.9"; } }
            """);
    String classes = directory.resolve("release").toString();
    assertThat(
            ToolProvider.getSystemJavaCompiler().run(null, null, null, "-d", classes, "" + source))
        .isZero();
    String name = "dev/muster/launcher/channel/ControlChannel.class";
    String bytes = Files.readString(locationOf(MessageCodec.class).resolve(name), ISO_8859_1);
    String hello = MessageCodec.VERSION + " ";
    String constant = "\1\0" + (char) hello.length() + hello;
    assertThat(bytes).containsOnlyOnce(constant);
    Path patched = directory.resolve("protocol").resolve(name);
    Files.createDirectories(patched.getParent());
    Files.writeString(patched, bytes.replace(constant, "\1\0\2" + "0 "), ISO_8859_1);
  }
}
