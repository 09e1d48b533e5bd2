//DEPS org.apache.tika:tika-core:3.3.3
package com.example;

import java.nio.charset.StandardCharsets;
import org.apache.tika.Tika;

public class TikaDetect {
    public static void main(String[] args) {
        Tika tika = new Tika();
        System.out.println(tika.detect("report.xlsx"));
        System.out.println(tika.detect("%PDF-1.7".getBytes(StandardCharsets.US_ASCII)));
        System.out.println(tika.detect("<html><body>Hello</body></html>".getBytes(StandardCharsets.US_ASCII)));
    }
}
