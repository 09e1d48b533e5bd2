//DEPS com.google.zxing:core:3.5.4
package com.example;

import com.google.zxing.BarcodeFormat;
import com.google.zxing.common.BitMatrix;
import com.google.zxing.qrcode.QRCodeWriter;

public class Zxing {
    public static void main(String[] args) throws Exception {
        BitMatrix matrix = new QRCodeWriter().encode("https://example.com/", BarcodeFormat.QR_CODE, 33, 33);
        System.out.print(matrix.toString("##", "  "));
    }
}
