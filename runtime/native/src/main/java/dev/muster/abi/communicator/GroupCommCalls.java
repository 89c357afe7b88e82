package dev.muster.abi.communicator;

import static dev.muster.abi.constant.Constants.MPI_COMM_NULL;

import dev.muster.abi.argument.IntegerPointer;
import dev.muster.abi.argument.StringPointer;
import dev.muster.abi.errhandler.NewObjectErrors;
import dev.muster.abi.group.Group;
import dev.muster.abi.info.Info;
import dev.muster.abi.process.ThisRank;
import dev.muster.communicator.Communicator;
import dev.muster.communicator.GroupCommunicators;
import dev.muster.group.ProcessGroup;
import dev.muster.session.OpenSession;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** The calls that create a communicator from groups alone. */
public final class GroupCommCalls {
  private GroupCommCalls() {}

  public static void commCreateFromGroup(
      int group, StringPointer tag, int info, int errhandler, IntegerPointer newcomm) {
    create(group, info, errhandler, newcomm, (maker, members) -> maker.create(members, tag.read()));
  }

  public static void intercommCreateFromGroups(
      int local,
      int leader,
      int remote,
      int remoteLeader,
      StringPointer tag,
      int info,
      int errhandler,
      IntegerPointer newcomm) {
    create(
        local,
        info,
        errhandler,
        newcomm,
        (maker, members) ->
            maker.createInter(
                members,
                leader,
                () -> Group.HANDLES.get(remote).members,
                remoteLeader,
                tag.read()));
  }

  private static void create(
      int groupHandle,
      int info,
      int errhandler,
      IntegerPointer newcomm,
      BiFunction<GroupCommunicators, ProcessGroup, @Nullable Communicator> call) {
    NewObjectErrors.run(
        errhandler,
        MPI_COMM_NULL,
        handler -> {
          newcomm.set(MPI_COMM_NULL);
          Group group = Group.HANDLES.get(groupHandle);
          Map<String, String> hints = Info.HANDLES.get(info).hints();
          Communicator created =
              call.apply(
                  OpenSession.communicators(ThisRank.WORLD_MODEL, group.session), group.members);
          if (created != null) {
            Comm comm = Comm.of(created, group.session, handler);
            comm.hints().add(hints);
            newcomm.set(Comm.HANDLES.export(comm));
          }
        });
  }
}
