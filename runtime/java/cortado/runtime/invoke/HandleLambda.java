package cortado.runtime.invoke;

import cortado.runtime.reflect.ExecutablePatch;
import cortado.runtime.reflect.ProxyClasses;
import java.lang.reflect.Method;

/** The superclass of the proxy classes that stand for the lambdas of a {@link LambdaFactory}. */
abstract class HandleLambda {
    private LambdaFactory factory;
    private Object[] captured;

    HandleLambda() {}

    static HandleLambda create(Class<?> proxy, LambdaFactory factory, Object[] captured) {
        HandleLambda lambda = (HandleLambda) ProxyClasses.allocate(proxy);
        lambda.factory = factory;
        lambda.captured = captured;
        return lambda;
    }

    /** What each method of the interfaces does. {@code arguments} is null if there are none. */
    final Object dispatch(Method method, Object[] arguments) throws Throwable {
        Handle body = factory.bodyOf(method);
        if (body != null) {
            return body.apply(Combinators.splice(arguments == null ? new Object[0] : arguments, 0, 0, captured));
        }
        if (!method.isDefault()) {
            throw new AbstractMethodError(method.getDeclaringClass().getName() + "." + method.getName());
        }
        return ExecutablePatch.of(method).specialInvoker().invoke(this, arguments);
    }

    protected final Object writeReplace() {
        return factory.serialForm(captured);
    }
}
