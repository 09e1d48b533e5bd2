//DEPS org.mindrot:jbcrypt:0.4
package com.example;

import org.mindrot.jbcrypt.BCrypt;

public class JBcrypt {
    public static void main(String[] args) {
        String hashed = BCrypt.hashpw("correct horse", BCrypt.gensalt());
        System.out.println(hashed.substring(0, 7) + " " + hashed.length());
        System.out.println(BCrypt.checkpw("correct horse", hashed) + " " + BCrypt.checkpw("wrong", hashed));
    }
}
