import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Observable;

/** Calls a protected method that it inherits from the JDK. */
@SuppressWarnings("deprecation")
public class CallsProtected extends Observable {
    public static void main(String[] args) throws Throwable {
        CallsProtected self = new CallsProtected();
        MethodType type = MethodType.methodType(void.class);
        MethodHandles.lookup().findVirtual(CallsProtected.class, args[0], type).invoke(self);
        System.out.println(self.hasChanged());
    }
}
