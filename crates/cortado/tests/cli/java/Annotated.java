import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Has a type annotation on every kind of target. Each one's value is the name that Jasmin text gives its target. */
public class Annotated<@On("class_type_parameter") T extends @On("class_type_parameter_bound") Object>
        extends @On("supertype") Object {
    List<? extends @On("field") String[]> field;

    <U> Annotated() {}

    static <U> Object make() {
        return null;
    }

    <@On("method_type_parameter") U extends @On("method_type_parameter_bound") Object> @On("return") Object all(
            @On("receiver") Annotated<T> this, @On("parameter") AutoCloseable given) throws @On("throws") Exception {
        @On("local") List<Object> all = new @On("new") ArrayList<>();
        try (@On("resource") AutoCloseable resource = given) {
            all.add(resource instanceof @On("instanceof") Runnable);
            all.add((@On("cast") Runnable) resource);
            all.add(new <@On("constructor_call_argument") String>Annotated<T>());
            all.add(Annotated.<@On("method_call_argument") String>make());
        } catch (@On("catch") IllegalStateException e) {
            return e;
        }
        Supplier<Object> a = @On("constructor_reference") Object::new;
        Supplier<Object> b = @On("method_reference") System::lineSeparator;
        Supplier<Object> c = Annotated<T>::<@On("constructor_reference_argument") String>new;
        Supplier<Object> d = Annotated::<@On("method_reference_argument") String>make;
        return List.of(all, a, b, c, d);
    }
}

@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE_USE, ElementType.TYPE_PARAMETER})
@interface On {
    String value();
}
