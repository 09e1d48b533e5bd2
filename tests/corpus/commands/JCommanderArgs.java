//DEPS org.jcommander:jcommander:3.0
package com.example;

import com.beust.jcommander.JCommander;
import com.beust.jcommander.Parameter;
import java.util.ArrayList;
import java.util.List;

public class JCommanderArgs {
    @Parameter(description = "files")
    private List<String> files = new ArrayList<>();

    @Parameter(names = {"-log", "-verbose"}, description = "Level of verbosity")
    private Integer verbose = 1;

    @Parameter(names = "-debug", description = "Debug mode")
    private boolean debug;

    public static void main(String[] argv) {
        JCommanderArgs args = new JCommanderArgs();
        JCommander commander = JCommander.newBuilder().addObject(args).programName("demo").build();
        commander.parse("-log", "2", "-debug", "a.txt", "b.txt");
        System.out.println(args.verbose + " " + args.debug + " " + args.files);
        commander.usage();
    }
}
