package dev.muster.abi.session;

import static dev.muster.abi.constant.Constants.MPI_SESSION_NULL;

import dev.muster.abi.argument.IntegerPointer;
import dev.muster.abi.argument.StringPointer;
import dev.muster.abi.communicator.Comm;
import dev.muster.abi.errhandler.NewObjectErrors;
import dev.muster.abi.group.Group;
import dev.muster.abi.info.Info;
import dev.muster.abi.process.ThisRank;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.session.OpenSession;
import java.util.Map;

/** The calls that open and close sessions, and query their process sets. */
public final class SessionCalls {
  private SessionCalls() {}

  public static void sessionInit(int info, int errhandler, IntegerPointer handle) {
    NewObjectErrors.run(
        errhandler,
        MPI_SESSION_NULL,
        handler -> {
          handle.set(MPI_SESSION_NULL);
          Map<String, String> hints = Info.HANDLES.get(info).hints();
          boolean strict = hints.getOrDefault("strict_finalize", "").matches("1|true");
          OpenSession core = new OpenSession(ThisRank.WORLD_MODEL, hints);
          // Threads may open sessions at any level of thread support, which the table ignores.
          synchronized (Session.HANDLES) {
            handle.set(Session.HANDLES.export(new Session(core, strict, handler)));
          }
        });
  }

  public static void sessionFinalize(IntegerPointer handle) {
    Session session = Session.HANDLES.getToFree(handle);
    if (session.strictFinalize) {
      requireAllFreed(session.core());
    }
    session.core().close();
    synchronized (Session.HANDLES) {
      Session.HANDLES.release(session, handle, 0);
    }
  }

  private static void requireAllFreed(OpenSession session) {
    long groups = Group.HANDLES.count(group -> session.equals(group.session));
    long comms = Comm.HANDLES.count(comm -> session.equals(comm.session()));
    if (groups + comms > 0) {
      throw new CallException(
          ErrorClass.OTHER,
          "the session has strict_finalize, and %d of its groups and %d of its communicators are not freed"
              .formatted(groups, comms));
    }
  }

  public static Info sessionGetInfo(Session session) {
    return Info.of(session.core().info());
  }

  public static int sessionGetNumPsets(Session session) {
    return session.core().processSets().size();
  }

  /** The length counts the terminator. With a length of 0, the name is not written. */
  public static void sessionGetNthPset(
      Session session, int index, IntegerPointer length, StringPointer to) {
    String name = session.core().processSet(index);
    if (length.get(0) < 0) {
      throw new CallException(ErrorClass.ARG, "pset_len " + length.get(0) + " is negative");
    }
    if (length.get(0) > 0) {
      to.write(name, length.get(0));
    }
    length.set(StringPointer.length(name) + 1L);
  }

  public static Info sessionGetPsetInfo(Session session, String name) {
    return Info.of(session.core().processSetInfo(name));
  }

  public static Group groupFromSessionPset(Session session, String name) {
    return Group.of(session.core().group(name), session.core());
  }
}
