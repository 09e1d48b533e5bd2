//DEPS commons-codec:commons-codec:1.23.0
package com.example;

import java.nio.charset.StandardCharsets;
import org.apache.commons.codec.binary.Base32;
import org.apache.commons.codec.binary.Base64;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.codec.digest.HmacAlgorithms;
import org.apache.commons.codec.digest.HmacUtils;
import org.apache.commons.codec.language.Soundex;

public class CommonsCodec {
    public static void main(String[] args) {
        byte[] bytes = "Hello World".getBytes(StandardCharsets.UTF_8);
        System.out.println(Base64.encodeBase64String(bytes) + " " + new Base32().encodeAsString(bytes));
        System.out.println(DigestUtils.sha256Hex(bytes));
        System.out.println(new HmacUtils(HmacAlgorithms.HMAC_SHA_256, "key").hmacHex(bytes));
        System.out.println(new Soundex().encode("Robert"));
    }
}
