/** Says how often it has run, and exits with the status that its argument gives. */
public class Exits {
    private static int runs;

    public static void main(String[] args) {
        System.out.println("run " + ++runs);
        if (args.length > 0) {
            System.exit(Integer.parseInt(args[0]));
        }
    }
}
