//DEPS com.nimbusds:nimbus-jose-jwt:10.10
package com.example;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jose.crypto.MACVerifier;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import java.text.ParseException;

public class NimbusJose {
    public static void main(String[] args) throws JOSEException, ParseException {
        String key = "0123456789abcdef0123456789abcdef";
        SignedJWT token = new SignedJWT(new JWSHeader(JWSAlgorithm.HS256), new JWTClaimsSet.Builder().subject("ada").build());
        token.sign(new MACSigner(key));
        System.out.println(token.serialize());
        SignedJWT parsed = SignedJWT.parse(token.serialize());
        System.out.println(parsed.verify(new MACVerifier(key)) + " " + parsed.getJWTClaimsSet().getSubject());
    }
}
