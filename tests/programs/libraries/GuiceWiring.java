//DEPS com.google.inject:guice:7.0.0
import com.google.inject.AbstractModule;
import com.google.inject.ConfigurationException;
import com.google.inject.Guice;
import com.google.inject.Inject;
import com.google.inject.Injector;
import com.google.inject.Provider;
import com.google.inject.Provides;
import com.google.inject.Singleton;
import com.google.inject.multibindings.Multibinder;
import com.google.inject.name.Named;
import com.google.inject.name.Names;
import java.util.Set;

/** Dependency injection, which would rather generate classes but can do with reflection. */
public class GuiceWiring {
    interface Tax { int on(int cents); }

    static class Vat implements Tax {
        @Inject @Named("rate") int rate;

        @Override public int on(int cents) { return cents * rate / 100; }
    }

    @Singleton
    static class Counter { int next; }

    static class Till {
        private final Set<Tax> taxes;
        private final Provider<Counter> counter;
        private String currency;

        @Inject Till(Set<Tax> taxes, Provider<Counter> counter) {
            this.taxes = taxes;
            this.counter = counter;
        }

        @Inject void setCurrency(@Named("currency") String currency) { this.currency = currency; }

        String ring(int cents) {
            return "#" + ++counter.get().next + " " + (cents + taxes.stream().mapToInt(tax -> tax.on(cents)).sum()) + currency;
        }
    }

    static class Shop extends AbstractModule {
        @Override protected void configure() {
            bindConstant().annotatedWith(Names.named("rate")).to("20");
            Multibinder<Tax> taxes = Multibinder.newSetBinder(binder(), Tax.class);
            taxes.addBinding().to(Vat.class);
            taxes.addBinding().toInstance(cents -> 5);
        }

        @Provides @Named("currency") String currency() { return " EUR"; }
    }

    public static void main(String[] args) {
        Injector injector = Guice.createInjector(new Shop());
        System.out.println(injector.getInstance(Till.class).ring(1000));
        System.out.println(injector.getInstance(Till.class).ring(50));
        try {
            injector.getInstance(Runnable.class);
        } catch (ConfigurationException e) {
            System.out.println(e.getErrorMessages().size() + " problem");
        }
    }
}
