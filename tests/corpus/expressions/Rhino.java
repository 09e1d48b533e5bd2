//DEPS org.mozilla:rhino:1.9.2
package com.example;

import org.mozilla.javascript.Context;
import org.mozilla.javascript.Function;
import org.mozilla.javascript.Scriptable;

public class Rhino {
    public static void main(String[] args) {
        try (Context context = Context.enter()) {
            Scriptable scope = context.initStandardObjects();
            String script = "function f(x) { return x + 1; } JSON.stringify([1, 2, 3].map(f))";
            System.out.println(Context.toString(context.evaluateString(scope, script, "<cmd>", 1, null)));
            Function f = (Function) scope.get("f", scope);
            System.out.println(Context.toString(f.call(context, scope, scope, new Object[] {"my arg"})));
        }
    }
}
