//DEPS commons-io:commons-io:2.22.0
package com.example;

import java.io.File;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.FilenameUtils;

public class CommonsIo {
    public static void main(String[] args) throws Exception {
        File notes = new File("project/docs/notes.txt");
        FileUtils.writeLines(notes, "UTF-8", List.of("first", "second"));
        FileUtils.copyDirectory(new File("project"), new File("backup"));
        for (File file : FileUtils.listFiles(new File("backup"), new String[] {"txt"}, true)) {
            System.out.println(file + " " + FileUtils.readLines(file, StandardCharsets.UTF_8));
        }
        System.out.println(FileUtils.byteCountToDisplaySize(FileUtils.sizeOfDirectory(new File("backup"))));
        FileUtils.deleteDirectory(new File("project"));
        System.out.println(notes.exists() + " " + FilenameUtils.normalize("/a/b/../c.txt"));
    }
}
