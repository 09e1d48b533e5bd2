/**
 * What the bindings of {@code cortado bindgen} build on. Programs use {@link cortado.wit.Exported},
 * {@link cortado.wit.Result}, {@link cortado.wit.ResultException} and the supertypes of resources. The other classes
 * are for generated code, and may change in any release.
 */
package cortado.wit;
