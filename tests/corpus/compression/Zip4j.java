//DEPS net.lingala.zip4j:zip4j:2.11.6
package com.example;

import java.nio.file.Files;
import java.nio.file.Path;
import net.lingala.zip4j.ZipFile;
import net.lingala.zip4j.model.ZipParameters;
import net.lingala.zip4j.model.enums.EncryptionMethod;

public class Zip4j {
    public static void main(String[] args) throws Exception {
        Path note = Files.writeString(Path.of("note.txt"), "Meet at noon.");
        ZipParameters parameters = new ZipParameters();
        parameters.setEncryptFiles(true);
        parameters.setEncryptionMethod(EncryptionMethod.AES);
        try (ZipFile zip = new ZipFile("notes.zip", "password".toCharArray())) {
            zip.addFile(note.toFile(), parameters);
            zip.getFileHeaders().forEach(header -> System.out.println(header.getFileName() + " " + header.isEncrypted()));
            zip.extractAll("out");
        }
        System.out.println(Files.readString(Path.of("out/note.txt")));
    }
}
