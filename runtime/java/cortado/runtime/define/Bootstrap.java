package cortado.runtime.define;

import cortado.runtime.link.Cold;

/** A dynamic constant or call site, with its bootstrap method and the arguments for that (JVMS 4.7.23). */
@Cold
final class Bootstrap {
    final Links links;
    final String name;
    final String descriptor;
    // Indices in the pool.
    final int method;
    final int[] arguments;

    Bootstrap(Links links, int index) {
        this.links = links;
        name = links.pool.name(index);
        descriptor = links.pool.descriptor(index);
        Input table = links.owner.attributes().table("BootstrapMethods");
        if (links.pool.first(index) >= table.u2()) {
            throw ConstantPool.invalid(index);
        }
        for (int left = links.pool.first(index); left > 0; left--) {
            table.u2();
            table.skip(2 * table.u2());
        }
        method = links.pool.require(table.u2(), ConstantPool.HANDLE);
        arguments = table.indices();
        for (int argument : arguments) {
            if (links.pool.kindOf(argument) == 'V') {
                throw ConstantPool.invalid(argument);
            }
        }
    }

    /** The bootstrap method's internal class name, a dot, and its name. */
    String methodName() {
        ConstantPool pool = links.pool;
        int member = pool.second(method);
        return pool.className(pool.first(member)) + "." + pool.name(member);
    }

    /** The pool's index of an argument. */
    int argument(int position, int tag) {
        if (position >= arguments.length || links.pool.tag(arguments[position]) != tag) {
            throw refusal("has a wrong argument " + position);
        }
        return arguments[position];
    }

    int intArgument(int position) {
        return (int) links.pool.number(argument(position, ConstantPool.INTEGER));
    }

    Class<?> classArgument(int position) {
        return links.classAt(argument(position, ConstantPool.CLASS));
    }

    String stringArgument(int position) {
        return links.pool.string(argument(position, ConstantPool.STRING));
    }

    String methodTypeArgument(int position) {
        return links.pool.utf8(links.pool.first(argument(position, ConstantPool.METHOD_TYPE)));
    }

    MemberHandle handleArgument(int position) {
        return new MemberHandle(links, argument(position, ConstantPool.HANDLE));
    }

    BootstrapMethodError refusal(String problem) {
        return new BootstrapMethodError(methodName() + " " + problem + " in " + links.owner.mirror.getName());
    }
}
