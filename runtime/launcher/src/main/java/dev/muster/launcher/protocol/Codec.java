package dev.muster.launcher.protocol;

import dev.muster.diagnosis.RankEvent;
import dev.muster.launcher.protocol.Message.Absent;
import dev.muster.launcher.protocol.Message.Answer;
import dev.muster.launcher.protocol.Message.BarrierDone;
import dev.muster.launcher.protocol.Message.BarrierEntered;
import dev.muster.launcher.protocol.Message.Exited;
import dev.muster.launcher.protocol.Message.Failed;
import dev.muster.launcher.protocol.Message.Finished;
import dev.muster.launcher.protocol.Message.Get;
import dev.muster.launcher.protocol.Message.Input;
import dev.muster.launcher.protocol.Message.InputTaken;
import dev.muster.launcher.protocol.Message.Kill;
import dev.muster.launcher.protocol.Message.Launch;
import dev.muster.launcher.protocol.Message.Lease;
import dev.muster.launcher.protocol.Message.Locate;
import dev.muster.launcher.protocol.Message.Located;
import dev.muster.launcher.protocol.Message.News;
import dev.muster.launcher.protocol.Message.OfSpawn;
import dev.muster.launcher.protocol.Message.OtherMpi;
import dev.muster.launcher.protocol.Message.Output;
import dev.muster.launcher.protocol.Message.OutputCredit;
import dev.muster.launcher.protocol.Message.Put;
import dev.muster.launcher.protocol.Message.Request;
import dev.muster.launcher.protocol.Message.Resume;
import dev.muster.launcher.protocol.Message.Signalled;
import dev.muster.launcher.protocol.Message.Started;
import dev.muster.launcher.protocol.Message.Stop;
import dev.muster.launcher.protocol.Message.Suspend;
import dev.muster.launcher.protocol.Message.Suspended;
import dev.muster.launcher.protocol.Message.Value;
import dev.muster.launcher.protocol.Message.Warning;
import dev.muster.launcher.protocol.Message.Where;
import dev.muster.launcher.protocol.Wire.Reader;
import dev.muster.launcher.protocol.Wire.Writer;

/** A message as bytes: a number for its type, then its fields. */
public final class Codec {
  /** Goes up with any change here. Both ends must have the same. */
  public static final int VERSION = 4;

  private static final int OF_SPAWN = 25;

  private Codec() {}

  public static byte[] encode(Message message) {
    Writer fields =
        switch (message) {
          case Launch m ->
              new Writer(1)
                  .text(m.job())
                  .text(m.host())
                  .number(m.size())
                  .numbers(m.ranks())
                  .number(m.machineRanks())
                  .list(m.apps(), Codec::write)
                  .map(m.environment())
                  .text(m.iface())
                  .text(m.bindTo().name())
                  .flag(m.interactive());
          case BarrierDone _ -> new Writer(2);
          case Input m -> new Writer(3).bytes(m.bytes());
          case OutputCredit m -> new Writer(4).number(m.bytes());
          case Kill m -> new Writer(5).number(m.signal());
          case Stop m -> new Writer(6).number(m.signal()).number(m.graceMillis());
          case Put m -> new Writer(7).text(m.key()).text(m.value());
          case Started _ -> new Writer(8);
          case BarrierEntered m -> new Writer(9).number(m.rank());
          case InputTaken _ -> new Writer(10);
          case Output m -> new Writer(11).number(m.rank()).flag(m.stderr()).bytes(m.bytes());
          case Warning m -> new Writer(12).diagnosis(m.diagnosis());
          case Exited m -> new Writer(13).number(m.rank());
          case Failed(Failure failure, boolean finalized) ->
              new Writer(14)
                  .diagnosis(failure.diagnosis())
                  .number(failure.rank())
                  .text(failure.host())
                  .number(failure.exitCode())
                  .text(failure.stderr())
                  .texts(failure.notes())
                  .flag(finalized);
          case Finished _ -> new Writer(15);
          case Get m -> new Writer(16).text(m.key());
          case Value m -> new Writer(17).text(m.key()).texts(m.value().stream().toList());
          case Where _ -> new Writer(18);
          case News m -> new Writer(19).number(m.rank()).text(m.news().encode());
          case Absent m -> new Writer(20).number(m.rank()).text(m.why().name());
          case OtherMpi _ -> new Writer(21);
          case Locate m -> new Writer(22).text(m.program()).text(m.library());
          case Located m -> new Writer(23).text(m.directory());
          case Signalled m -> new Writer(24).number(m.signal());
          case OfSpawn m -> new Writer(OF_SPAWN).number(m.job()).bytes(encode(m.message()));
          case Request m -> new Writer(26).number(m.rank()).text(m.line());
          case Answer m -> new Writer(27).number(m.rank()).text(m.line());
          case Lease m -> new Writer(28).text(m.id()).number(m.seconds());
          case Suspend _ -> new Writer(29);
          case Resume _ -> new Writer(30);
          case Suspended _ -> new Writer(31);
        };
    return fields.toBytes();
  }

  /**
   * Reads a message.
   *
   * @throws IllegalArgumentException if the frame holds none
   */
  public static Message decode(byte[] frame) {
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
              BindTo.valueOf(in.text()),
              in.flag());
      case 2 -> new BarrierDone();
      case 3 -> new Input(in.bytes());
      case 4 -> new OutputCredit(in.number());
      case 5 -> new Kill(in.number());
      case 6 -> new Stop(in.number(), in.number());
      case 7 -> new Put(in.text(), in.text());
      case 8 -> new Started();
      case 9 -> new BarrierEntered(in.number());
      case 10 -> new InputTaken();
      case 11 -> new Output(in.number(), in.flag(), in.bytes());
      case 12 -> new Warning(in.diagnosis());
      case 13 -> new Exited(in.number());
      case 14 ->
          new Failed(
              new Failure(
                  in.diagnosis(),
                  in.number(),
                  in.text(),
                  in.number(),
                  in.text(),
                  in.list(in::text)),
              in.flag());
      case 15 -> new Finished();
      case 16 -> new Get(in.text());
      case 17 -> new Value(in.text(), in.list(in::text).stream().findFirst());
      case 18 -> new Where();
      case 19 -> new News(in.number(), news(in.text()));
      case 20 -> new Absent(in.number(), Absence.valueOf(in.text()));
      case 21 -> new OtherMpi();
      case 22 -> new Locate(in.text(), in.text());
      case 23 -> new Located(in.text());
      case 24 -> new Signalled(in.number());
      case OF_SPAWN -> new OfSpawn(in.number(), inner(in.bytes()));
      case 26 -> new Request(in.number(), in.text());
      case 27 -> new Answer(in.number(), in.text());
      case 28 -> new Lease(in.text(), in.number());
      case 29 -> new Suspend();
      case 30 -> new Resume();
      case 31 -> new Suspended();
      default -> throw new IllegalArgumentException("there is no message of type " + type);
    };
  }

  private static Message inner(byte[] frame) {
    if (new Reader(frame).number() == OF_SPAWN) {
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

  private static RankEvent news(String line) {
    return RankEvent.decode(line)
        .orElseThrow(() -> new IllegalArgumentException("a rank's news is malformed"));
  }

  private static App app(Reader in) {
    return new App(in.number(), in.number(), in.list(in::text), in.map(), in.text());
  }
}
