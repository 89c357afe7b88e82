package dev.muster.launcher.protocol;

import dev.muster.diagnosis.RankEvent;
import dev.muster.launcher.protocol.ControlMessage.AddressProbed;
import dev.muster.launcher.protocol.ControlMessage.Addresses;
import dev.muster.launcher.protocol.ControlMessage.AgentSignalled;
import dev.muster.launcher.protocol.ControlMessage.BarrierDone;
import dev.muster.launcher.protocol.ControlMessage.BarrierEntered;
import dev.muster.launcher.protocol.ControlMessage.CommandExited;
import dev.muster.launcher.protocol.ControlMessage.Exited;
import dev.muster.launcher.protocol.ControlMessage.Failed;
import dev.muster.launcher.protocol.ControlMessage.Finalized;
import dev.muster.launcher.protocol.ControlMessage.FindLibrary;
import dev.muster.launcher.protocol.ControlMessage.Finished;
import dev.muster.launcher.protocol.ControlMessage.ForSpawnedJob;
import dev.muster.launcher.protocol.ControlMessage.ForwardSignal;
import dev.muster.launcher.protocol.ControlMessage.GroupDone;
import dev.muster.launcher.protocol.ControlMessage.GroupEntered;
import dev.muster.launcher.protocol.ControlMessage.Input;
import dev.muster.launcher.protocol.ControlMessage.InputTaken;
import dev.muster.launcher.protocol.ControlMessage.Launch;
import dev.muster.launcher.protocol.ControlMessage.Lease;
import dev.muster.launcher.protocol.ControlMessage.LibraryLocation;
import dev.muster.launcher.protocol.ControlMessage.ListAddresses;
import dev.muster.launcher.protocol.ControlMessage.OtherMpiSeen;
import dev.muster.launcher.protocol.ControlMessage.Output;
import dev.muster.launcher.protocol.ControlMessage.OutputCredit;
import dev.muster.launcher.protocol.ControlMessage.PmiGet;
import dev.muster.launcher.protocol.ControlMessage.PmiPut;
import dev.muster.launcher.protocol.ControlMessage.PmiReply;
import dev.muster.launcher.protocol.ControlMessage.PmiRequest;
import dev.muster.launcher.protocol.ControlMessage.PmiValue;
import dev.muster.launcher.protocol.ControlMessage.PmixCommit;
import dev.muster.launcher.protocol.ControlMessage.PmixData;
import dev.muster.launcher.protocol.ControlMessage.PmixGet;
import dev.muster.launcher.protocol.ControlMessage.PmixReply;
import dev.muster.launcher.protocol.ControlMessage.PmixRequest;
import dev.muster.launcher.protocol.ControlMessage.ProbeAddresses;
import dev.muster.launcher.protocol.ControlMessage.QueryRanks;
import dev.muster.launcher.protocol.ControlMessage.RankUnavailable;
import dev.muster.launcher.protocol.ControlMessage.RankUpdate;
import dev.muster.launcher.protocol.ControlMessage.Resume;
import dev.muster.launcher.protocol.ControlMessage.RunCommand;
import dev.muster.launcher.protocol.ControlMessage.Started;
import dev.muster.launcher.protocol.ControlMessage.Stop;
import dev.muster.launcher.protocol.ControlMessage.Suspend;
import dev.muster.launcher.protocol.ControlMessage.Suspended;
import dev.muster.launcher.protocol.ControlMessage.Warning;
import dev.muster.launcher.protocol.WireFormat.Reader;
import dev.muster.launcher.protocol.WireFormat.Writer;

/** Encodes a message as a number for its type, followed by its fields. */
public final class MessageCodec {
  /**
   * Both ends must have the same version. Raise it with any change to the encoding, or to the name
   * of a main class that mpiexec has an agent run.
   */
  public static final int VERSION = 6;

  private static final int FOR_SPAWNED_JOB = 25;

  private MessageCodec() {}

  public static byte[] encode(ControlMessage message) {
    Writer fields =
        switch (message) {
          case Launch m ->
              new Writer(1)
                  .text(m.job())
                  .text(m.host())
                  .number(m.size())
                  .numbers(m.ranks())
                  .number(m.machineRanks())
                  .list(m.apps(), MessageCodec::write)
                  .map(m.environment())
                  .text(m.iface())
                  .text(m.bindTo().unit().name())
                  .number(m.bindTo().count())
                  .flag(m.bindTo().report())
                  .flag(m.interactive())
                  .number(m.machineOffset())
                  .number(m.rendezvous().groupRank())
                  .number(m.rendezvous().groups())
                  .text(m.rendezvous().iface())
                  .text(m.rendezvous().masterAddress())
                  .number(m.rendezvous().masterPort());
          case ListAddresses m ->
              new Writer(60)
                  .flag(m.severalMachines())
                  .flag(m.master())
                  .number(m.lowPort())
                  .number(m.highPort());
          case Addresses m ->
              new Writer(61)
                  .list(m.addresses(), MessageCodec::writeAddress)
                  .text(m.iface())
                  .number(m.port());
          case ProbeAddresses m -> new Writer(62).texts(m.addresses()).number(m.port());
          case AddressProbed m -> new Writer(63).text(m.address()).text(m.source());
          case ControlMessage.BeginAttempt m ->
              new Writer(40).map(m.variables()).text(m.hostfile());
          case ControlMessage.AttemptBegun _ -> new Writer(41);
          case ControlMessage.EndAttempt _ -> new Writer(42);
          case ControlMessage.AttemptEnded _ -> new Writer(43);
          case ControlMessage.Release _ -> new Writer(44);
          case ControlMessage.ServeCall m ->
              new Writer(45).map(m.environment()).text(m.directory());
          case BarrierDone _ -> new Writer(2);
          case Input m -> new Writer(3).bytes(m.bytes());
          case OutputCredit m -> new Writer(4).number(m.bytes());
          case ForwardSignal m -> new Writer(5).number(m.signal());
          case Stop m -> new Writer(6).number(m.signal()).number(m.graceMillis());
          case PmiPut m -> new Writer(7).text(m.key()).text(m.value());
          case Started _ -> new Writer(8);
          case BarrierEntered m -> new Writer(9).number(m.rank());
          case InputTaken _ -> new Writer(10);
          case Output m -> new Writer(11).number(m.rank()).flag(m.stderr()).bytes(m.bytes());
          case Warning m -> new Writer(12).diagnosis(m.diagnosis());
          case Exited m -> new Writer(13).number(m.rank());
          case Failed(JobFailure failure, boolean finalized) ->
              new Writer(14)
                  .diagnosis(failure.diagnosis())
                  .number(failure.rank())
                  .text(failure.host())
                  .number(failure.exitCode())
                  .text(failure.stderr())
                  .texts(failure.notes())
                  .flag(finalized);
          case Finished _ -> new Writer(15);
          case PmiGet m -> new Writer(16).text(m.key());
          case PmiValue m -> new Writer(17).text(m.key()).texts(m.value().stream().toList());
          case QueryRanks _ -> new Writer(18);
          case RankUpdate m -> new Writer(19).number(m.rank()).text(m.event().encode());
          case RankUnavailable m -> new Writer(20).number(m.rank()).text(m.reason().name());
          case OtherMpiSeen _ -> new Writer(21);
          case FindLibrary m -> new Writer(22).text(m.program()).text(m.library());
          case LibraryLocation m -> new Writer(23).text(m.directory());
          case AgentSignalled m -> new Writer(24).number(m.signal());
          case ForSpawnedJob m ->
              new Writer(FOR_SPAWNED_JOB).number(m.job()).bytes(encode(m.message()));
          case PmiRequest m -> new Writer(26).number(m.rank()).text(m.line());
          case PmiReply m -> new Writer(27).number(m.rank()).text(m.line());
          case Lease m -> new Writer(28).text(m.id()).number(m.seconds());
          case RunCommand m ->
              new Writer(70).text(m.host()).text(m.command()).flag(m.openMpi()).text(m.network());
          case CommandExited m -> new Writer(71).number(m.code());
          case Suspend _ -> new Writer(29);
          case Resume _ -> new Writer(30);
          case Suspended _ -> new Writer(31);
          case PmixCommit m -> new Writer(50).number(m.rank()).bytes(m.data());
          case PmixGet m -> new Writer(51).number(m.peer());
          case PmixData m ->
              new Writer(52)
                  .list(m.commits(), (out, one) -> out.number(one.rank()).bytes(one.data()));
          case PmixRequest m -> new Writer(56).number(m.rank()).number(m.id()).bytes(m.bytes());
          case PmixReply m -> new Writer(57).number(m.id()).bytes(m.bytes());
          case GroupEntered m -> new Writer(53).number(m.rank()).text(m.group()).number(m.size());
          case GroupDone m -> new Writer(54).text(m.group()).number(m.context());
          case Finalized m -> new Writer(55).number(m.rank());
        };
    return fields.toBytes();
  }

  /**
   * Reads a message.
   *
   * @throws IllegalArgumentException if the frame holds none
   */
  public static ControlMessage decode(byte[] frame) {
    Reader in = new Reader(frame);
    int type = in.number();
    return switch (type) {
      case 1 ->
          new Launch(
              in.text(),
              in.text(),
              in.number(),
              in.list(in::number),
              in.number(),
              in.list(() -> app(in)),
              in.map(),
              in.text(),
              new BindTo(BindTo.Unit.valueOf(in.text()), in.number(), in.flag()),
              in.flag(),
              in.number(),
              new Rendezvous(in.number(), in.number(), in.text(), in.text(), in.number()));
      case 60 -> new ListAddresses(in.flag(), in.flag(), in.number(), in.number());
      case 61 -> new Addresses(in.list(() -> address(in)), in.text(), in.number());
      case 62 -> new ProbeAddresses(in.list(in::text), in.number());
      case 63 -> new AddressProbed(in.text(), in.text());
      case 2 -> new BarrierDone();
      case 3 -> new Input(in.bytes());
      case 4 -> new OutputCredit(in.number());
      case 5 -> new ForwardSignal(in.number());
      case 6 -> new Stop(in.number(), in.number());
      case 7 -> new PmiPut(in.text(), in.text());
      case 8 -> new Started();
      case 9 -> new BarrierEntered(in.number());
      case 10 -> new InputTaken();
      case 11 -> new Output(in.number(), in.flag(), in.bytes());
      case 12 -> new Warning(in.diagnosis());
      case 13 -> new Exited(in.number());
      case 14 ->
          new Failed(
              new JobFailure(
                  in.diagnosis(),
                  in.number(),
                  in.text(),
                  in.number(),
                  in.text(),
                  in.list(in::text)),
              in.flag());
      case 15 -> new Finished();
      case 16 -> new PmiGet(in.text());
      case 17 -> new PmiValue(in.text(), in.list(in::text).stream().findFirst());
      case 18 -> new QueryRanks();
      case 19 -> new RankUpdate(in.number(), event(in.text()));
      case 20 -> new RankUnavailable(in.number(), UnavailableReason.valueOf(in.text()));
      case 21 -> new OtherMpiSeen();
      case 22 -> new FindLibrary(in.text(), in.text());
      case 23 -> new LibraryLocation(in.text());
      case 24 -> new AgentSignalled(in.number());
      case FOR_SPAWNED_JOB -> new ForSpawnedJob(in.number(), inner(in.bytes()));
      case 26 -> new PmiRequest(in.number(), in.text());
      case 27 -> new PmiReply(in.number(), in.text());
      case 28 -> new Lease(in.text(), in.number());
      case 70 -> new RunCommand(in.text(), in.text(), in.flag(), in.text());
      case 71 -> new CommandExited(in.number());
      case 29 -> new Suspend();
      case 30 -> new Resume();
      case 31 -> new Suspended();
      case 40 -> new ControlMessage.BeginAttempt(in.map(), in.text());
      case 41 -> new ControlMessage.AttemptBegun();
      case 42 -> new ControlMessage.EndAttempt();
      case 43 -> new ControlMessage.AttemptEnded();
      case 44 -> new ControlMessage.Release();
      case 45 -> new ControlMessage.ServeCall(in.map(), in.text());
      case 50 -> new PmixCommit(in.number(), in.bytes());
      case 51 -> new PmixGet(in.number());
      case 52 -> new PmixData(in.list(() -> new PmixCommit(in.number(), in.bytes())));
      case 53 -> new GroupEntered(in.number(), in.text(), in.number());
      case 54 -> new GroupDone(in.text(), in.number());
      case 55 -> new Finalized(in.number());
      case 56 -> new PmixRequest(in.number(), in.number(), in.bytes());
      case 57 -> new PmixReply(in.number(), in.bytes());
      default -> throw new IllegalArgumentException("there is no message of type " + type);
    };
  }

  private static ControlMessage inner(byte[] frame) {
    if (new Reader(frame).number() == FOR_SPAWNED_JOB) {
      throw new IllegalArgumentException("a message is wrapped twice");
    }
    return decode(frame);
  }

  private static void write(Writer out, App app) {
    out.number(app.number())
        .number(app.firstRank())
        .texts(app.command())
        .map(app.environment())
        .text(app.directory());
  }

  private static void writeAddress(Writer out, HostAddress own) {
    out.text(own.iface()).text(own.address()).text(own.subnet()).number(own.speed());
  }

  private static HostAddress address(Reader in) {
    return new HostAddress(in.text(), in.text(), in.text(), in.number());
  }

  private static RankEvent event(String line) {
    return RankEvent.decode(line)
        .orElseThrow(() -> new IllegalArgumentException("a rank's event is malformed"));
  }

  private static App app(Reader in) {
    return new App(in.number(), in.number(), in.list(in::text), in.map(), in.text());
  }
}
