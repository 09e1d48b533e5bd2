/** Libraries tell a lambda by the name of its class, which differs between releases of the JDK. */
public class LambdaNames {
    public static void main(String[] args) {
        Runnable first = () -> {};
        Runnable second = () -> {};
        Class<?> type = first.getClass();
        String ofArray = java.lang.reflect.Array.newInstance(type, 0).getClass().getName();
        for (String name : new String[] {type.getName(), type.getSimpleName(), type.descriptorString(), ofArray}) {
            System.out.println(name.replaceAll("0x\\p{XDigit}+", "ADDRESS").replaceAll("\\d+", "N"));
        }
        System.out.println(type.getName().equals(second.getClass().getName()) + " " + type.getCanonicalName());
        try {
            Class.forName(type.getName());
        } catch (ClassNotFoundException hidden) {
            System.out.println("no name finds it");
        }
    }
}
