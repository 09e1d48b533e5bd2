//DEPS info.picocli:picocli:4.7.7
package com.example;

import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine;

@Command(name = "greet", mixinStandardHelpOptions = true, version = "greet 1.0", description = "Greets people.")
public class Picocli implements Callable<Integer> {
    @Option(names = {"-c", "--count"}, description = "How often (default: ${DEFAULT-VALUE}).")
    private int count = 1;

    @Parameters(description = "Whom to greet.")
    private List<String> names;

    @Override
    public Integer call() {
        names.forEach(name -> System.out.println("Hello ".repeat(count) + name));
        return 0;
    }

    public static void main(String[] args) {
        new CommandLine(new Picocli()).execute("--help");
        System.exit(new CommandLine(new Picocli()).execute("-c", "2", "Ada", "Alan"));
    }
}
