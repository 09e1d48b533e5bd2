import cortado.wit.Exported;
import cortado.wit.Result;
import cortado.wit.ResultException;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import test.echo.relay.*;
import test.echo.values.*;

/** Passes each value on to the host, and the host's answer back. */
@Exported
public final class Echoes implements test.echo.values.exports.Values {
    public boolean echoBool(boolean v) { return Values.echoBool(v); }
    public byte echoU8(byte v) { return Values.echoU8(v); }
    public byte echoS8(byte v) { return Values.echoS8(v); }
    public short echoU16(short v) { return Values.echoU16(v); }
    public short echoS16(short v) { return Values.echoS16(v); }
    public int echoU32(int v) { return Values.echoU32(v); }
    public int echoS32(int v) { return Values.echoS32(v); }
    public long echoU64(long v) { return Values.echoU64(v); }
    public long echoS64(long v) { return Values.echoS64(v); }
    public float echoF32(float v) { return Values.echoF32(v); }
    public double echoF64(double v) { return Values.echoF64(v); }
    public int echoChar(int v) { return Values.echoChar(v); }
    public String echoString(String v) { return Values.echoString(v); }
    public Point echoPoint(Point v) { return Values.echoPoint(v); }
    public Wrapper echoWrapper(Wrapper v) { return Values.echoWrapper(v); }
    public Numbers echoNumbers(Numbers v) { return Values.echoNumbers(v); }
    public Person echoPerson(Person v) { return Values.echoPerson(v); }
    public Color echoColor(Color v) { return Values.echoColor(v); }
    public Many echoMany(Many v) { return Values.echoMany(v); }
    public EnumSet<Rights> echoRights(EnumSet<Rights> v) { return Values.echoRights(v); }
    public EnumSet<Nine> echoNine(EnumSet<Nine> v) { return Values.echoNine(v); }
    public EnumSet<Full> echoFull(EnumSet<Full> v) { return Values.echoFull(v); }
    public Mixed echoMixed(Mixed v) { return Values.echoMixed(v); }
    public Narrow echoNarrow(Narrow v) { return Values.echoNarrow(v); }
    public List<String> echoNames(List<String> v) { return Values.echoNames(v); }
    public byte[] echoBytes(byte[] v) { return Values.echoBytes(v); }
    public boolean[] echoBools(boolean[] v) { return Values.echoBools(v); }
    public short[] echoShorts(short[] v) { return Values.echoShorts(v); }
    public long[] echoLongs(long[] v) { return Values.echoLongs(v); }
    public float[] echoFloats(float[] v) { return Values.echoFloats(v); }
    public int[] echoChars(int[] v) { return Values.echoChars(v); }
    public List<byte[]> echoGrid(List<byte[]> v) { return Values.echoGrid(v); }
    public List<Person> echoPeople(List<Person> v) { return Values.echoPeople(v); }
    public List<Tuple4<Mixed, Many, EnumSet<Nine>, EnumSet<Full>>> echoCases(
            List<Tuple4<Mixed, Many, EnumSet<Nine>, EnumSet<Full>>> v) {
        return Values.echoCases(v);
    }
    public Optional<Byte> echoOption(Optional<Byte> v) { return Values.echoOption(v); }
    public Optional<Optional<Optional<String>>> echoOptions(
            Optional<Optional<Optional<String>>> v) {
        return Values.echoOptions(v);
    }
    public Tuple3<Byte, String, Double> echoTuple(Tuple3<Byte, String, Double> v) { return Values.echoTuple(v); }
    public List<Result<Result<Void, Byte>, Result<Void, Void>>> echoResults(
            List<Result<Result<Void, Byte>, Result<Void, Void>>> v) {
        return Values.echoResults(v);
    }
    public String echoResult(Result<String, Color> v) throws ColorException { return Values.echoResult(v); }
    public void echoFailure(Result<Void, String> v) throws StringException { Values.echoFailure(v); }
    public long echoSuccess(Result<Long, Void> v) throws ResultException { return Values.echoSuccess(v); }
    public void echoBare(Result<Void, Void> v) throws ResultException { Values.echoBare(v); }

    public Tuple3<Numbers, String, Point> echoSixteen(Numbers a, String b, Point c) {
        return Values.echoSixteen(a, b, c);
    }

    public Tuple17<Byte, Long, String, Float, Short, Boolean, Double, Integer, Byte, Integer, Color, Short, Long, Mixed,
            Integer, Optional<Byte>, Byte> echoSeventeen(byte a, long b, String c, float d, short e, boolean f,
            double g, int h, byte i, int j, Color k, short l, long m, Mixed n, int o, Optional<Byte> p, byte q) {
        return Values.echoSeventeen(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q);
    }
}
