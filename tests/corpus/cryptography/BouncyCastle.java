//DEPS org.bouncycastle:bcprov-jdk18on:1.87
package com.example;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.Security;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.bouncycastle.jce.provider.BouncyCastleProvider;
import org.bouncycastle.util.encoders.Hex;

public class BouncyCastle {
    public static void main(String[] args) throws Exception {
        Security.addProvider(new BouncyCastleProvider());
        byte[] message = "Hello World".getBytes(StandardCharsets.UTF_8);
        System.out.println(Hex.toHexString(MessageDigest.getInstance("RIPEMD160", "BC").digest(message)));

        SecretKeySpec key = new SecretKeySpec(Hex.decode("000102030405060708090a0b0c0d0e0f"), "AES");
        Cipher cipher = Cipher.getInstance("AES/CBC/PKCS7Padding", "BC");
        cipher.init(Cipher.ENCRYPT_MODE, key, new IvParameterSpec(new byte[16]));
        System.out.println(Hex.toHexString(cipher.doFinal(message)));
    }
}
