// The part of the loader that converts values. Only a module with exports or imports gets it.

/** @import { Any, AnyFunction, Api, Callable, Converter, Crossing, Handle, Heap } from "./api.mjs" */
/** @import { HostFunction, Instance, Member, Reference } from "./api.mjs" */

/** The bytes of the module's scratch space, through which arrays are copied. */
const SCRATCH = 16384;

/** @type {Record<string, [(value: Any) => boolean, Any]>} For each primitive type, its values and its typed array. */
const PRIMITIVES = {
  boolean: [(value) => typeof value === "boolean", Uint8Array],
  byte: [(value) => typeof value === "number" && value === (value << 24) >> 24, Int8Array],
  char: [(value) => typeof value === "number" && value === (value & 0xffff), Uint16Array],
  short: [(value) => typeof value === "number" && value === (value << 16) >> 16, Int16Array],
  int: [(value) => typeof value === "number" && value === (value | 0), Int32Array],
  long: [(value) => typeof value === "bigint" && value === BigInt.asIntN(64, value), BigInt64Array],
  float: [(value) => typeof value === "number", Float32Array],
  double: [(value) => typeof value === "number", Float64Array],
};

/** @type {(value: unknown) => boolean} */
const isObject = (value) => Object(value) === value;

/** @type {(target: object, name: PropertyKey, value: unknown) => object} */
const define = (target, name, value) =>
  Object.defineProperty(target, name, { value, writable: true, configurable: true, enumerable: true });

/** @type {(target: object, name: string) => object} Names a function or an error. */
const named = (target, name) => Object.defineProperty(target, "name", { value: name, configurable: true });

/** @type {<T>(cache: WeakMap<Any, T> | Map<Any, T>, key: unknown, make: () => T) => T} */
const cached = (cache, key, make) => {
  if (!cache.has(key)) cache.set(key, make());
  return /** @type {Any} */ (cache.get(key));
};

/** @type {(map: Map<number, Any> | undefined, key: number) => Any} */
const remove = (map, key) => {
  const value = map?.get(key);
  map?.delete(key);
  return value;
};

/** @type {(value: unknown) => string} */
const sketch = (value) => {
  if (typeof value === "number" || value == null) return `${value}`;
  return isObject(value) ? Object.prototype.toString.call(value).slice(8, -1) : typeof value;
};

/**
 * Makes an instance of the module, and the library through which JavaScript uses it.
 * @param {Api} api
 * @param {Any} given the user's imports
 * @param {(js: Record<string, AnyFunction>, isOpen: boolean) => Promise<Instance>} instantiate
 * @param {(error: unknown) => boolean} isExit
 */
export async function connect(api, given, instantiate, isExit) {
  /** @type {Instance["exports"]} */
  let wasm;
  // All these are weak both ways, so the engine's collector frees objects, and even cycles, across the boundary.
  /** @type {WeakMap<Reference, unknown>} The JavaScript value that a Java object stands for. */
  const held = new WeakMap();
  /** @type {WeakMap<object, Reference>} The Java object that a handle, function or error stands for. */
  const references = new WeakMap();
  /** @type {WeakMap<Reference, object>} */
  const handles = new WeakMap();
  /** @type {WeakMap<Reference, Error>} */
  const errors = new WeakMap();
  /** @type {Map<string, object>} */
  const prototypes = new Map();
  /** @type {Record<string, AnyFunction>} */
  const js = {};

  /** @type {Heap | undefined} With a linear heap, the engine cannot tell how long a reference is needed. */
  let heap;

  /** @type {<T extends object>(value: T, reference: Reference) => T} */
  const standFor = (value, reference) => {
    heap?.retain(reference);
    references.set(value, reference);
    return value;
  };

  /** @type {(type: number) => (value: unknown) => Reference} Wraps JavaScript's values, each object only once. */
  const holder = (type) => {
    const holders = new WeakMap();
    return (value) => {
      const hold = () => {
        const reference = wasm[`new#${type}`]();
        held.set(reference, value);
        heap?.watch(reference);
        return reference;
      };
      const earlier = holders.get(/** @type {object} */ (value));
      if (earlier && heap && !heap.revive(earlier)) holders.delete(/** @type {object} */ (value));
      return isObject(value) ? cached(holders, value, hold) : hold();
    };
  };

  /** @type {(converter: Converter) => Converter} */
  const nullable = ({ accepts, toJava, toJs }) => ({
    accepts: (value) => value == null || accepts(value),
    toJava: (value) => (value == null ? null : toJava(value)),
    toJs: (reference) => (reference === null ? null : toJs(reference)),
  });

  /** @type {(kind: string) => Converter} */
  const primitive = (kind) => ({
    accepts: PRIMITIVES[kind][0],
    toJava: kind === "boolean" ? (value) => +!!value : (value) => value,
    toJs: kind === "boolean" ? (value) => !!value : (value) => value,
  });

  /** @type {(kind: string, type: number) => Converter} */
  const typedArray = (kind, type) => {
    const Typed = PRIMITIVES[kind][1];
    /** @type {(length: number, move: (scratch: Any, from: number, to: number) => void) => void} */
    const inChunks = (length, move) => {
      for (let from = 0, to = 0; from < length; from = to) {
        to = Math.min(length, from + SCRATCH / Typed.BYTES_PER_ELEMENT);
        move(new Typed(wasm.memory.buffer, wasm["scratch#"](), to - from), from, to);
      }
    };
    return {
      accepts: (value) => value instanceof Typed || (kind === "byte" && value instanceof Uint8Array),
      toJava(value) {
        const array = wasm[`new#${type}`](value.length);
        inChunks(value.length, (scratch, from, to) => {
          if (typeof value !== "string") scratch.set(value.subarray(from, to));
          else for (let i = from; i < to; i++) scratch[i - from] = value.charCodeAt(i);
          wasm[`set#${type}`](array, from, to);
        });
        return array;
      },
      toJs(array) {
        const value = new Typed(wasm[`length#${type}`](array));
        inChunks(value.length, (scratch, from, to) => {
          wasm[`get#${type}`](array, from, to);
          value.set(scratch, from);
        });
        return value;
      },
    };
  };

  /** @type {(chars: number, type: number) => Converter} */
  const string = (chars, type) => ({
    accepts: (value) => typeof value === "string",
    toJava: (value) => wasm[`new#${type}`](types[chars].toJava(value)),
    toJs(reference) {
      // A `TextDecoder` would replace lone surrogates.
      const units = types[chars].toJs(wasm[`get#${type}`](reference));
      let text = "";
      for (let i = 0; i < units.length; i += 4096) text += String.fromCharCode.apply(null, units.subarray(i, i + 4096));
      return text;
    },
  });

  /** @type {(element: number, type: number) => Converter} */
  const array = (element, type) => ({
    accepts: (value) => Array.isArray(value) && value.every(types[element].accepts),
    toJava(value) {
      const result = wasm[`new#${type}`](value.length);
      for (let i = 0; i < value.length; i++) wasm[`set#${type}`](result, i, types[element].toJava(value[i]));
      return result;
    },
    toJs(reference) {
      const length = wasm[`length#${type}`](reference);
      return Array.from({ length }, (_, i) => types[element].toJs(wasm[`get#${type}`](reference, i)));
    },
  });

  /** @type {(type: number, reference: Reference | undefined) => boolean} */
  const is = (type, reference) => !!reference && !!wasm[`is#${type}`](reference);

  /** @this {object} */
  function dispose() {
    const reference = references.get(this);
    if (!reference) return;
    references.delete(this);
    handles.delete(reference);
    heap?.release(reference);
  }

  /** @type {(reference: Reference) => object} The methods of all exported classes that an object is an instance of. */
  const prototypeOf = (reference) => {
    const matches = api.classes.flatMap(({ type }, index) => (is(type, reference) ? [index] : []));
    return cached(prototypes, `${matches}`, () => {
      const [first, ...others] = matches.map((index) => classes[index].prototype);
      const prototype = Object.create(first ?? { [Symbol.toStringTag]: "JavaObject" });
      if (heap && Symbol.dispose) Object.defineProperty(prototype, Symbol.dispose, { value: dispose });
      for (const [name, method] of others.flatMap(Object.entries)) {
        if (!Object.hasOwn(first, name) && !Object.hasOwn(prototype, name)) define(prototype, name, method);
      }
      return prototype;
    });
  };

  /** @type {(reference: Reference) => object} */
  const handleOf = (reference) =>
    cached(handles, reference, () => standFor(Object.create(prototypeOf(reference)), reference));

  /** @type {(handle: Handle & { name: string }, type: number) => Converter} */
  const object = ({ name, takes, gives, callback, call }, type) => {
    const [hold, functions] = [holder(type), new WeakMap()];
    const isExported = api.classes.some((exported) => exported.type === type);
    if (callback) js[callback.symbol] = incoming(name, callback, (self) => held.get(self));
    /** @type {(value: unknown) => ((value: unknown) => Reference) | undefined} */
    const wayIn = (value) => {
      const reference = references.get(/** @type {object} */ (value));
      if (reference && is(type, reference)) return () => reference;
      if (callback && typeof value === "function") return hold;
      return takes.map((taken) => types[taken]).find((converter) => converter.accepts(value))?.toJava;
    };
    return {
      accepts: (value) => !!wayIn(value),
      toJava: (value) => wayIn(value)?.(value),
      toJs(reference) {
        if (held.has(reference) && !isExported) return held.get(reference);
        const given = gives.find((subtype) => is(subtype, reference));
        if (given !== undefined) return types[given].toJs(reference);
        if (!call || isExported) return handleOf(reference);
        /** @type {AnyFunction} */
        const bound = (...args) => invoke(name, [call], [reference], args);
        return cached(functions, reference, () => standFor(bound, reference));
      },
    };
  };

  /** @type {(crossing: Crossing, type: number) => Converter} */
  const converter = (crossing, type) => {
    switch (crossing.form) {
      case "void":
        return { accepts: () => true, toJava() {}, toJs() {} };
      case "primitive":
        return primitive(crossing.kind);
      case "boxed": {
        const { accepts, toJava, toJs } = primitive(crossing.kind);
        const [box, unbox] = [`new#${type}`, `get#${type}`];
        return nullable({ accepts, toJava: (value) => wasm[box](toJava(value)), toJs: (it) => toJs(wasm[unbox](it)) });
      }
      case "typed":
        return nullable(typedArray(crossing.kind, type));
      case "string":
        return nullable(string(crossing.of, type));
      case "array":
        return nullable(array(crossing.of, type));
      case "held":
        return nullable({ accepts: () => true, toJava: holder(type), toJs: (reference) => held.get(reference) });
      default:
        return nullable(object(crossing, type));
    }
  };

  /** @type {(name: string) => Converter} */
  const known = (name) => types[api.types.findIndex((type) => type.name === name)];

  /** @type {(exception: Reference) => unknown} What JavaScript sees of a Java exception and its causes. */
  const errorOf = (exception) => {
    const text = known("java.lang.String").toJs;
    const seen = (/** @type {Reference} */ it) => {
      const thrown = wasm["thrown#"](it);
      return thrown ? held.get(thrown) : errors.get(it);
    };
    /** @type {[Error, Reference][]} */
    const made = [];
    for (let next = exception; next && !errors.has(next) && !wasm["thrown#"](next); next = made[made.length - 1][1]) {
      const error = standFor(Error(text(wasm["message#"](next)) ?? ""), next);
      named(error, text(wasm["class#"](next)));
      define(error, "javaClass", error.name);
      if (wasm["frames#"]) error.stack = error + text(wasm["frames#"](next));
      errors.set(next, error);
      made.push([error, wasm["cause#"](next)]);
    }
    for (const [error, cause] of made) if (cause) error.cause = seen(cause);
    return seen(exception);
  };

  /**
   * Calls the first overload that takes the arguments.
   * @type {(name: string, overloads: Callable[], receiver: Reference[], args: unknown[], toJs?: AnyFunction) => Any}
   */
  const invoke = (name, overloads, receiver, args, toJs) => {
    const chosen = overloads.find(
      ({ params }) => params.length === args.length && params.every((type, i) => types[type].accepts(args[i])),
    );
    if (!chosen) {
      const lists = overloads.map(({ params }) => `(${params.map((type) => api.types[type].name).join(", ")})`);
      const error = TypeError(`${name} takes ${lists.join(" or ")}, not (${args.map(sketch).join(", ")})`);
      if (overloads.every((overload) => overload.async)) return Promise.reject(error);
      throw error;
    }
    const call = () => {
      try {
        const values = [...receiver, ...args.map((arg, i) => types[chosen.params[i]].toJava(arg))];
        if (chosen.async) return instance.call?.((ticket) => wasm[chosen.symbol](ticket, ...values));
        return (toJs ?? types[chosen.result].toJs)(wasm[chosen.symbol](...values));
      } catch (error) {
        if (isExit(error)) instance.stop?.(error);
        const [tag, thrown] = [wasm["exception#"], /** @type {Any} */ (error)];
        const isTagged = tag && error instanceof /** @type {Any} */ (WebAssembly).Exception && thrown.is(tag);
        const exception = isTagged ? thrown.getArg(tag, 0) : heap?.exceptionOf(error);
        throw exception ? errorOf(exception) : error;
      }
    };
    return heap ? heap.scope(call) : call();
  };

  /**
   * A function for the module to import. `find` gives the function to call, from the receiver if there is one.
   * @type {(name: string, callable: Callable, find: AnyFunction) => AnyFunction}
   */
  const incoming =
    (name, { params, result }, find) =>
    (...args) => {
      const first = args.length - params.length;
      const values = params.map((type, i) => types[type].toJs(args[first + i]));
      let value;
      try {
        value = find(args[0])(...values);
        const { form, name: wanted } = api.types[result];
        // A primitive is coerced as WebAssembly would, but here, where Java can catch a failure.
        if (form === "primitive") value = wanted === "long" ? BigInt(value) : wanted === "boolean" ? value : +value;
        else if (!types[result].accepts(value)) throw TypeError(`${name} must return ${wanted}, not ${sketch(value)}`);
      } catch (error) {
        throwInJava(error);
      }
      return types[result].toJava(value);
    };

  /** @type {(name: string, host: HostFunction, found: AnyFunction) => void} Adds both halves of an awaited import. */
  const awaited = (name, { symbol, params, result }, found) => {
    /** @type {Map<number, AnyFunction>} For each ticket, what returns or throws the outcome. */
    const outcomes = new Map();
    js[symbol] = (ticket, ...args) => {
      const call = async () => found(...params.map((type, i) => types[type].toJs(args[i])));
      const done = call().then(
        (value) => outcomes.set(ticket, () => value),
        (error) =>
          outcomes.set(ticket, () => {
            throw error;
          }),
      );
      instance.wake?.(ticket, done);
    };
    js[`result#${symbol}`] = incoming(name, { symbol, params: [], result }, (ticket) => remove(outcomes, ticket));
  };

  /** @type {(callable: Callable) => void} Adds the imports through which an asynchronous export ends. */
  const promised = ({ symbol, result }) => {
    js[`resolve#${symbol}`] = (ticket, value) => remove(instance.calls, ticket)?.resolve(types[result].toJs(value));
    js[`reject#${symbol}`] = (ticket, exception) => remove(instance.calls, ticket)?.reject(errorOf(exception));
  };

  /** @type {(error: Any) => never} */
  const throwInJava = (error) => {
    if (isExit(error) || error instanceof WebAssembly.RuntimeError) throw error;
    const exception = references.get(error);
    if (exception && errors.get(exception) === error) wasm["rethrow#"](exception);
    const message = isObject(error) && !(error instanceof Error) ? sketch(error) : String(error);
    wasm["throw#"](known("java.lang.String").toJava(message), known("cortado.js.JsValue").toJava(error));
    throw error;
  };

  /** @type {(host: HostFunction) => AnyFunction} The user's function, or else the inline one, or else a global one. */
  const resolve = ({ module, name, js: inline, method }) => {
    /** @type {(owner: Any) => AnyFunction | false} */
    const of = (owner) => typeof owner?.[name] === "function" && owner[name].bind(owner);
    const global = () => module.split(".").reduce((/** @type {Any} */ owner, part) => owner?.[part], globalThis);
    const found = of(given?.[module]) || (inline ? inline() : of(global()));
    if (typeof found === "function") return /** @type {AnyFunction} */ (found);
    throw TypeError(`${method} needs the function imports[${JSON.stringify(module)}][${JSON.stringify(name)}]`);
  };

  /** @type {(target: object, members: Member[], prefix: string, receiver?: (self: Any) => Reference) => void} */
  const install = (target, members, prefix, receiver) => {
    for (const { name, overloads } of members) {
      overloads.filter((overload) => overload.async).forEach(promised);
      /** @type {(this: unknown, ...args: unknown[]) => unknown} */
      const method = function (...args) {
        return invoke(prefix + name, overloads, receiver ? [receiver(this)] : [], args);
      };
      define(target, name, named(method, name));
    }
  };

  const types = api.types.map(converter);
  const library = {};
  install(library, api.functions, "");
  const classes = api.classes.map(({ name, type, constructors, statics, methods }) => {
    /** @param {unknown[]} args */
    function Class(...args) {
      if (!constructors.length) throw TypeError(`${name} has no public constructor`);
      if (new.target !== Class) throw TypeError(`${name} must be called with new, and cannot be extended`);
      return invoke(name, constructors, [], args, handleOf);
    }
    define(library, name, named(Class, name));
    define(Class, Symbol.hasInstance, (/** @type {object} */ value) => is(type, references.get(value)));
    define(Class.prototype, Symbol.toStringTag, name);
    install(Class, statics, `${name}.`);
    install(Class.prototype, methods, `${name}.`, (self) => {
      const reference = references.get(self);
      if (reference && is(type, reference)) return reference;
      throw TypeError(`a method of ${name} was called on ${sketch(self)}`);
    });
    return Class;
  });
  for (const host of api.imports) {
    const found = resolve(host);
    const name = `${host.module}.${host.name}`;
    if (host.async) awaited(name, host, found);
    else js[host.symbol] = incoming(name, host, () => found);
  }
  const isOpen = api.functions.length + classes.length > 0 || api.types.some((type) => "call" in type);
  const instance = await instantiate(js, isOpen);
  wasm = instance.exports;
  heap = wasm["heap#"];
  if (api.main) define(library, "main", async (/** @type {string[]} */ args = []) => instance.main(args));
  return library;
}
