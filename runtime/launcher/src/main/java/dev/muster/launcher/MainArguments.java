package dev.muster.launcher;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.launcher.os.Invocation;
import dev.muster.launcher.output.Messages;
import dev.muster.launcher.protocol.JobFailure;

/** Gives an entry point its arguments and environment, with the bytes that the kernel passed. */
final class MainArguments {
  private MainArguments() {}

  /** Reads the invocation, or says why this platform is not supported and exits. */
  static Invocation read(String program, String[] arguments) {
    try {
      return Invocation.of(arguments);
    } catch (DiagnosedException unsupported) {
      Messages.print(program, unsupported.diagnosis().text());
      System.exit(JobFailure.BAD_INPUT_CODE);
      throw unsupported;
    }
  }
}
