//DEPS org.apache.james:apache-mime4j-dom:0.8.15
package com.example;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import org.apache.james.mime4j.dom.Message;
import org.apache.james.mime4j.dom.TextBody;
import org.apache.james.mime4j.message.DefaultMessageBuilder;

public class Mime4j {
    public static void main(String[] args) throws IOException {
        String mail = """
                From: Ada <ada@example.com>
                Subject: =?ISO-8859-1?Q?Caf=E9?=
                Date: Wed, 1 Apr 2020 12:00:00 +0200
                Content-Type: text/plain; charset=UTF-8
                Content-Transfer-Encoding: base64

                SGVsbG8=
                """;
        byte[] bytes = mail.getBytes(StandardCharsets.US_ASCII);
        Message message = new DefaultMessageBuilder().parseMessage(new ByteArrayInputStream(bytes));
        System.out.println(message.getFrom().get(0).getAddress() + " " + message.getSubject().length());
        System.out.println(message.getDate().toInstant());
        System.out.println(new String(((TextBody) message.getBody()).getInputStream().readAllBytes(), StandardCharsets.UTF_8));
    }
}
