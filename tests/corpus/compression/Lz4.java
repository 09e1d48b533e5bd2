//DEPS at.yawk.lz4:lz4-java:1.14.1
package com.example;

import java.nio.charset.StandardCharsets;
import net.jpountz.lz4.LZ4Factory;

public class Lz4 {
    public static void main(String[] args) {
        LZ4Factory factory = LZ4Factory.fastestInstance();
        byte[] data = "12345345234572".repeat(20).getBytes(StandardCharsets.UTF_8);
        byte[] compressed = factory.fastCompressor().compress(data);
        byte[] restored = factory.safeDecompressor().decompress(compressed, data.length);
        System.out.println(data.length + " bytes, smaller: " + (compressed.length < data.length));
        System.out.println(new String(restored, StandardCharsets.UTF_8));
    }
}
