package dev.muster.cli.submit;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static java.util.Objects.requireNonNull;

import dev.muster.launcher.pod.EntryNames;
import java.io.IOException;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * Moves what a job's pods wrote into the user's directory. If two files have one name, the one that
 * loses it is kept elsewhere. Only a job that succeeded deletes anything, and only an earlier job's
 * result that nobody has changed.
 */
final class ResultsMerger {
  private static final int MAX_NOTES = 10;

  /** The kind of attempt that the files come from. */
  enum Source {
    SUCCEEDED,
    FAILED,
    EARLIER_ATTEMPT
  }

  private final Path directory;
  private final Instant submitted;
  private final Path kept;

  /** For each name that a pod of this attempt has claimed, where that pod's file is now. */
  private final Map<Path, Path> claimed = new HashMap<>();

  private final List<String> notes = new ArrayList<>();
  private Source source = Source.FAILED;
  private boolean inPlace = true;
  private int files;
  private int renamed;
  private int replaced;
  private int superseded;

  /**
   * @param kept holds the pods' files, and takes the local ones that they replace
   */
  ResultsMerger(Path directory, Instant submitted, Path kept) {
    this.directory = directory;
    this.submitted = submitted;
    this.kept = kept;
  }

  /** Merges an attempt's directory, which has one for each pod. The latest attempt goes first. */
  void merge(Path attempt, List<String> pods, Source from) throws IOException {
    source = from;
    claimed.clear();
    for (String pod : pods) {
      if (Files.isDirectory(attempt.resolve(pod))) {
        mergeDirectory(attempt.resolve(pod), directory, pod);
      }
    }
  }

  boolean areInPlace() {
    return inPlace;
  }

  List<String> summary() {
    String clashes =
        " %d had the name of another pod's, and now end in their own pod's name."
            .formatted(renamed);
    List<String> lines = new ArrayList<>();
    lines.add(
        "downloaded %d file(s) to %s.%s".formatted(files, directory, renamed > 0 ? clashes : ""));
    notes.stream().limit(MAX_NOTES).forEach(lines::add);
    if (notes.size() > MAX_NOTES) {
      lines.add("%d more of the job's are in %s.".formatted(notes.size() - MAX_NOTES, kept));
    }
    if (replaced > 0) {
      lines.add("%d local file(s) that they replace are now in %s.".formatted(replaced, aside()));
    }
    if (superseded > 0) {
      lines.add("%d other file(s) of earlier attempts are in %s.".formatted(superseded, kept));
    }
    return lines;
  }

  private void mergeDirectory(Path from, Path to, String pod) throws IOException {
    List<Path> entries;
    try (Stream<Path> listed = Files.list(from)) {
      entries = listed.sorted().toList();
    }
    for (Path entry : entries) {
      mergeEntry(entry, to, to.resolve(entry.getFileName()), pod);
    }
  }

  private void mergeEntry(Path entry, Path parent, Path target, String pod) throws IOException {
    Path first = claimed.putIfAbsent(target, entry);
    boolean isDirectory = Files.isDirectory(entry);
    if (first != null && areAlike(entry, first)) {
      Files.delete(entry);
    } else if (first != null && !(isDirectory && Files.isDirectory(first))) {
      renamed++;
      Path name = EntryNames.resolve(parent, EntryNames.of(target) + "." + pod).getFileName();
      mergeEntry(entry, parent, parent.resolve(name), pod);
    } else if (!isDirectory) {
      mergeFile(entry, target);
    } else if (Files.isDirectory(target) || freeName(target, entry)) {
      mergeDirectory(entry, Files.createDirectories(target), pod);
    }
  }

  private void mergeFile(Path file, Path target) throws IOException {
    if (areAlike(file, target)) {
      if (source == Source.SUCCEEDED && ResultAttribute.FAILED.isOn(target)) {
        ResultAttribute.SUCCEEDED.putOn(target);
      }
      Files.delete(file);
    } else if (freeName(target, file)) {
      (source == Source.SUCCEEDED ? ResultAttribute.SUCCEEDED : ResultAttribute.FAILED).putOn(file);
      move(file, target);
    } else {
      return;
    }
    claimed.put(target, target);
    files++;
  }

  /** Frees a name for a result. Returns false if the file that has the name must stay. */
  private boolean freeName(Path target, Path result) throws IOException {
    if (!Files.exists(target, NOFOLLOW_LINKS)) {
      return true;
    }
    if (source == Source.EARLIER_ATTEMPT) {
      superseded++;
      return false;
    }
    Optional<String> reason = reasonToStay(target);
    if (reason.isPresent()) {
      notes.add(
          "%s stays as it is, as %s. The job's is %s.".formatted(target, reason.get(), result));
      inPlace &= source != Source.SUCCEEDED;
      return false;
    }
    // It is judged after the move, when no program can open it by its name any more.
    Path moved = moveAside(target);
    if (source == Source.SUCCEEDED
        && (ResultAttribute.SUCCEEDED.isOn(moved) || ResultAttribute.FAILED.isOn(moved))) {
      Files.delete(moved);
    } else {
      replaced++;
    }
    return true;
  }

  private Optional<String> reasonToStay(Path target) throws IOException {
    if (Files.isDirectory(target)) {
      return Optional.of("it is a directory");
    }
    if (hasChanged(target, NOFOLLOW_LINKS) || (Files.exists(target) && hasChanged(target))) {
      return Optional.of("it has changed since the job was submitted");
    }
    return source == Source.SUCCEEDED || ResultAttribute.FAILED.isOn(target)
        ? Optional.empty()
        : Optional.of("the job did not succeed");
  }

  /**
   * Whether it has changed since the job was submitted. It goes by ctime, which mv and cp -p cannot
   * set back.
   */
  private boolean hasChanged(Path path, LinkOption... options) throws IOException {
    FileTime changed = (FileTime) Files.getAttribute(path, "unix:ctime", options);
    return changed.toInstant().isAfter(submitted);
  }

  private Path moveAside(Path target) throws IOException {
    Path to = aside().resolve(directory.relativize(target));
    Files.createDirectories(requireNonNull(to.getParent()));
    return Files.move(target, to);
  }

  private Path aside() {
    return kept.resolve("replaced");
  }

  /** The file appears whole, also where a link leads to another file system. */
  private static void move(Path file, Path target) throws IOException {
    try {
      Files.move(file, target, ATOMIC_MOVE);
    } catch (AtomicMoveNotSupportedException _) {
      Path copy = target.resolveSibling(".muster-" + UUID.randomUUID());
      try {
        Files.move(Files.copy(file, copy, COPY_ATTRIBUTES), target, ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(copy);
      }
      Files.delete(file);
    }
  }

  private static boolean areAlike(Path one, Path other) throws IOException {
    return Files.isRegularFile(one) && Files.isRegularFile(other) && Files.mismatch(one, other) < 0;
  }
}
