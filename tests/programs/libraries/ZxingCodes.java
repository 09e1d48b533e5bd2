//DEPS com.google.zxing:core:3.5.3
import com.google.zxing.BarcodeFormat;
import com.google.zxing.BinaryBitmap;
import com.google.zxing.DecodeHintType;
import com.google.zxing.EncodeHintType;
import com.google.zxing.MultiFormatReader;
import com.google.zxing.MultiFormatWriter;
import com.google.zxing.RGBLuminanceSource;
import com.google.zxing.Result;
import com.google.zxing.client.result.ResultParser;
import com.google.zxing.common.BitMatrix;
import com.google.zxing.common.HybridBinarizer;
import java.util.Map;

/** Barcodes, written and read back, in several charsets. */
public class ZxingCodes {
    static void roundTrip(String text, BarcodeFormat format, String charset) throws Exception {
        BitMatrix matrix = new MultiFormatWriter().encode(text, format, 240, 240, Map.of(EncodeHintType.CHARACTER_SET, charset));
        int[] pixels = new int[matrix.getWidth() * matrix.getHeight()];
        for (int index = 0; index < pixels.length; index++) {
            pixels[index] = matrix.get(index % matrix.getWidth(), index / matrix.getWidth()) ? 0xff000000 : -1;
        }
        RGBLuminanceSource source = new RGBLuminanceSource(matrix.getWidth(), matrix.getHeight(), pixels);
        Result result = new MultiFormatReader().decode(new BinaryBitmap(new HybridBinarizer(source)), Map.of(DecodeHintType.TRY_HARDER, true));
        System.out.println(result.getBarcodeFormat() + " " + result.getText().equals(text) + " " + matrix.hashCode() + " " + ResultParser.parseResult(result).getType());
    }

    public static void main(String[] args) throws Exception {
        roundTrip("https://example.com/menu?table=12", BarcodeFormat.QR_CODE, "UTF-8");
        roundTrip("日本語", BarcodeFormat.QR_CODE, "Shift_JIS");
        roundTrip("geo:48.85,2.35", BarcodeFormat.AZTEC, "ISO-8859-1");
        roundTrip("Привет", BarcodeFormat.PDF_417, "windows-1251");
        roundTrip("4006381333931", BarcodeFormat.EAN_13, "UTF-8");
    }
}
