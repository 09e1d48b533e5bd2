//DEPS org.apache.commons:commons-lang3:3.17.0
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.TimeZone;
import org.apache.commons.lang3.ClassUtils;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.builder.CompareToBuilder;
import org.apache.commons.lang3.builder.EqualsBuilder;
import org.apache.commons.lang3.builder.HashCodeBuilder;
import org.apache.commons.lang3.builder.ToStringBuilder;
import org.apache.commons.lang3.builder.ToStringStyle;
import org.apache.commons.lang3.event.EventListenerSupport;
import org.apache.commons.lang3.math.Fraction;
import org.apache.commons.lang3.reflect.ConstructorUtils;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.apache.commons.lang3.time.DurationFormatUtils;
import org.apache.commons.lang3.time.FastDateFormat;

/** General utilities, many of them reflective. */
public class LangBuilders {
    public interface Listener {
        void changed(String what);
    }

    public static class Account implements Serializable {
        private static final long serialVersionUID = 1;
        private final String owner;
        private long cents;
        private final ArrayList<String> notes = new ArrayList<>();

        public Account(String owner, long cents) {
            this.owner = owner;
            this.cents = cents;
        }

        public long deposit(long amount) {
            notes.add("+" + amount);
            return cents += amount;
        }
    }

    public static void main(String[] args) throws Exception {
        Account account = ConstructorUtils.invokeConstructor(Account.class, "Ada", 100);
        System.out.println(MethodUtils.invokeMethod(account, "deposit", 25) + " " + MethodUtils.invokeMethod("text", "length"));
        Account copy = SerializationUtils.clone(account);
        System.out.println(EqualsBuilder.reflectionEquals(account, copy) + " " + HashCodeBuilder.reflectionHashCode(copy));
        FieldUtils.writeField(copy, "cents", 7, true);
        System.out.println(CompareToBuilder.reflectionCompare(account, copy, "notes"));
        System.out.println(ToStringBuilder.reflectionToString(copy, ToStringStyle.JSON_STYLE));
        EventListenerSupport<Listener> listeners = EventListenerSupport.create(Listener.class);
        listeners.addListener(what -> System.out.println("changed " + what));
        listeners.fire().changed("balance");
        System.out.println(StringUtils.stripAccents("crème brûlée") + " " + StringUtils.abbreviateMiddle("abcdefghij", "..", 6));
        System.out.println(Fraction.getFraction("1 1/3").add(Fraction.ONE_HALF) + " " + ClassUtils.getClass("java.util.Map.Entry[]"));
        System.out.println(DurationFormatUtils.formatDurationWords(93_784_000, true, true));
        System.out.println(FastDateFormat.getInstance("EEE, d MMM yyyy HH:mm z", TimeZone.getTimeZone("Asia/Tokyo")).format(1L << 40));
        System.out.println(ClassUtils.getAllInterfaces(List.of().getClass()).size() > 2);
    }
}
