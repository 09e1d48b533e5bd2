/** Looks up the class that its second argument names, and then ends in the way that its first does. */
public class Endings {
    public static void main(String[] args) throws Exception {
        Class.forName(args[1]);
        switch (args[0]) {
            case "exit" -> System.exit(3);
            case "halt" -> Runtime.getRuntime().halt(4);
            case "throw" -> throw new IllegalStateException("spilt");
            case "echo" -> {
                System.in.transferTo(System.out);
                System.err.print(System.getProperty("drink") + " " + Endings.class.desiredAssertionStatus());
            }
            case "wait" -> {
                Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook ran")));
                System.out.println("started");
                Thread.sleep(300_000);
            }
            default -> {
                for (int index = 2; index < args.length; index++) {
                    Endings.class.getResourceAsStream(args[index]).transferTo(System.out);
                }
            }
        }
    }
}
