package dev.muster.launcher.options;

/** What a command line asks of mpiexec: a job, or a text. */
public sealed interface ParsedCommandLine permits MpiexecOptions, ParsedCommandLine.PrintText {
  /** Print this and exit. */
  record PrintText(String text) implements ParsedCommandLine {}
}
