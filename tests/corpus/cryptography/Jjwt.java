//DEPS io.jsonwebtoken:jjwt-api:0.12.6
//DEPS io.jsonwebtoken:jjwt-impl:0.12.6
//DEPS io.jsonwebtoken:jjwt-jackson:0.12.6
package com.example;

import io.jsonwebtoken.Jwts;
import io.jsonwebtoken.security.Keys;
import java.nio.charset.StandardCharsets;
import javax.crypto.SecretKey;

public class Jjwt {
    public static void main(String[] args) {
        SecretKey key = Keys.hmacShaKeyFor("an example key of at least 256 bits".getBytes(StandardCharsets.UTF_8));
        String token = Jwts.builder().subject("Joe").claim("admin", true).signWith(key).compact();
        System.out.println(token);
        System.out.println(Jwts.parser().verifyWith(key).build().parseSignedClaims(token).getPayload());
    }
}
