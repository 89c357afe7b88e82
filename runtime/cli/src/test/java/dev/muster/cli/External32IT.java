package dev.muster.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.muster.cli.Terminal.Result;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The portable representation of files, and the migration of those that Muster 0.1.0 wrote. */
class External32IT {
  private static final String HEADER = "1xbyte:3,wchar:2,unsigned_long,int64,real16";
  private static final String RECORD = "long,double:2,long_double,short,int";

  @RegisterExtension final Terminal terminal = new Terminal();

  @BeforeEach
  void findCompilers() throws Exception {
    Built.assumeCompilers(terminal);
  }

  @Test
  void filesFollowTheStandardsTable() throws Exception {
    Result result = terminal.run("mpicc -Wall -Werror \"$N/external32.c\" && mpiexec -n 2 ./a.out");

    assertThat(result).isEqualTo(new Result(0, "ok\nok\n", ""));
  }

  @Test
  void programReadsTheReleasesFilesUnderTheirOwnDatarep() throws Exception {
    copyTheReleasesFiles();

    terminal.run("./files read muster-0.1.0-external32").succeeded();
    assertThat(terminal.run("./files write muster-0.1.0-external32").err())
        .contains("is only for reading");
  }

  @Test
  void migratedFileIsWhatTheProgramNowWrites() throws Exception {
    copyTheReleasesFiles();
    terminal
        .run(
            """
            set -e
            mpicc -Wall -Werror "$1/examples/external32/migrate.c" -o migrate
            ./migrate records.bin new.bin "$2" "$3"
            mkdir fresh && cd fresh && ../files write external32 && cmp records.bin ../new.bin
            """,
            Built.HOME,
            HEADER,
            RECORD)
        .succeeded();

    assertThat(terminal.run("./migrate records.bin records.bin byte").err())
        .contains("File exists");
    assertThat(terminal.run("./migrate records.bin bad.bin \"$1\" long:2", HEADER).err())
        .contains("does not fit the 4 bytes");
    assertThat(terminal.run("./migrate records.bin bad.bin \"$1\"", HEADER).err())
        .contains("has 138 bytes more than the sections describe");
    terminal
        .run("test ! -e bad.bin && cmp records.bin \"$N/external32-0.1.0/records.bin\"")
        .succeeded();
  }

  private void copyTheReleasesFiles() throws Exception {
    assumeTrue(
        System.getProperty("os.arch").equals("amd64"),
        "needs x86-64, whose long double the files hold");
    terminal.run("cp \"$N\"/external32-0.1.0/* . && mpicc files.c -o files").succeeded();
  }
}
