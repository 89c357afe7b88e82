package dev.muster.cli.manifest;

import com.fasterxml.jackson.databind.JsonNode;
import dev.muster.diagnosis.DiagnosedException;
import dev.muster.validation.InvalidJobException;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The objects of a file that {@code kubectl apply -f} would take, of which at least one is an
 * MPIJob. Each method throws a {@link DiagnosedException} that names the file, and the line, object
 * or field that is wrong.
 */
public final class Manifest {
  /** Checks a job as it was written, and makes of it what its reader needs. */
  public interface Acceptor<T> {
    T accept(JsonNode job) throws InvalidJobException;
  }

  private final String source;
  private final List<ManifestObject> jobs = new ArrayList<>();
  private final List<ManifestObject> others = new ArrayList<>();

  Manifest(String source, InputStream in) throws IOException {
    this.source = source;
    List<JsonNode> documents = ManifestParser.documents(source, in);
    for (int i = 0; i < documents.size(); i++) {
      add(documents.get(i), documents.size() == 1 ? "" : "document " + (i + 1) + ": ");
    }
    if (jobs.isEmpty()) {
      throw wrong(
          others.isEmpty()
              ? "it is empty; expected an MPIJob"
              : "it has no MPIJob, only " + ManifestObject.titles(others));
    }
    Set<List<String>> names = new HashSet<>();
    for (ManifestObject job : jobs) {
      if (!job.name().isEmpty()
          && !names.add(List.of(job.apiVersion(), job.namespace(), job.name()))) {
        throw wrong(job.title() + " is given twice; give each job its own name");
      }
    }
  }

  /** Reads a file, or standard input if its name is {@code -}. */
  public static Manifest read(String file) throws IOException {
    if (file.equals("-")) {
      return new Manifest("standard input", System.in);
    }
    try (InputStream in = new FileInputStream(file)) {
      return new Manifest(file, in);
    } catch (FileNotFoundException e) {
      throw new DiagnosedException("BadManifest", "cannot read " + e.getMessage() + ".", "");
    }
  }

  /** The jobs, in the order of the file. */
  public List<ManifestObject> jobs() {
    return jobs;
  }

  /** Checks every job, and returns what the acceptor makes of each. */
  public <T> List<T> jobs(Acceptor<T> acceptor) {
    List<T> accepted = new ArrayList<>();
    for (ManifestObject job : jobs) {
      try {
        accepted.add(acceptor.accept(job.tree()));
      } catch (InvalidJobException e) {
        throw wrong((isOneObject() ? "" : job.title() + ": ") + e.getMessage());
      }
    }
    return accepted;
  }

  /** Checks the job of a file that may hold nothing else. */
  public <T> T onlyJob(Acceptor<T> acceptor) {
    if (!isOneObject()) {
      List<ManifestObject> rest = new ArrayList<>(jobs.subList(1, jobs.size()));
      rest.addAll(others);
      throw wrong(
          "this command takes one MPIJob and nothing else; move "
              + ManifestObject.titles(rest)
              + " to another file, for kubectl apply");
    }
    return jobs(acceptor).getFirst();
  }

  /** The objects that are no jobs, in the order of the file. */
  public List<ManifestObject> others() {
    return others;
  }

  DiagnosedException wrong(String problem) {
    return ManifestParser.wrong(source, problem);
  }

  private boolean isOneObject() {
    return jobs.size() + others.size() == 1;
  }

  /** Adds an object, or the items of a list. To kubectl, any object with items is a list. */
  private void add(JsonNode tree, String place) {
    ManifestObject object = new ManifestObject(tree);
    if (object.kind().equals("List") || (object.kind().endsWith("List") && tree.has("items"))) {
      JsonNode items = tree.path("items");
      if (!items.isArray() && !items.isNull()) {
        throw wrong(place + "items: must be a list of objects");
      }
      for (int i = 0; i < items.size(); i++) {
        add(items.get(i), place + "items[" + i + "]: ");
      }
    } else if (object.isMeantAsJob()) {
      jobs.add(object);
    } else if (object.kind().isEmpty() || object.apiVersion().isEmpty()) {
      throw wrong(place + "expected an object with apiVersion and kind");
    } else {
      others.add(object);
    }
  }
}
