//DEPS commons-cli:commons-cli:1.11.0
package com.example;

import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.DefaultParser;
import org.apache.commons.cli.Option;
import org.apache.commons.cli.Options;
import org.apache.commons.cli.help.HelpFormatter;

public class CommonsCli {
    public static void main(String[] args) throws Exception {
        Options options = new Options();
        options.addOption("a", "all", false, "do not hide entries");
        options.addOption(Option.builder().longOpt("block-size").hasArg().type(Integer.class).desc("block size").get());
        CommandLine line = new DefaultParser().parse(options, new String[] {"-a", "--block-size=10", "src"});
        Integer size = line.getParsedOptionValue("block-size");
        System.out.println(line.hasOption("all") + " " + size + " " + line.getArgList());
        HelpFormatter.builder().get().printHelp("ls", "Lists files", options, "", true);
    }
}
