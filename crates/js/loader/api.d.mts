// What the compiler tells the bridge about a module. `cortado_ir::api` has the details.

/** A reference to a Java object, which JavaScript cannot look into. */
export type Reference = object;

/** Parameters and results are indices into `Api.types`. */
export interface Callable {
  symbol: string;
  params: number[];
  result: number;
  /** Whether the result comes as a promise. Then the module's function takes a ticket first. */
  async?: boolean;
  /** Whether the elements of the last parameter may be given one by one. */
  varargs?: boolean;
  /** The names of the parameters, with which the path to a wrong part of a value starts. */
  names?: string[];
}

export interface Member {
  name: string;
  overloads: Callable[];
}

/** An overload that takes a call's arguments, and what it costs to convert the numbers among them. */
export interface Choice {
  overload: Callable;
  args: unknown[];
  cost: number;
}

export interface Handle {
  form: "object";
  takes: number[];
  gives: number[];
  copies?: number[];
  callback?: Callable;
  call?: Callable;
  /** Whether the arguments that JavaScript leaves out of that call count as `undefined`. */
  padded?: boolean;
  methods?: Implemented[];
  text?: Callable;
}

/** A part of a copied value. */
export interface Part {
  type: number;
  /** That of a component, or the tag of a variant. */
  name: string;
  /** What annotations say, if anything. An optional is nullable. */
  nullable?: boolean;
}

export interface Copied {
  form: "copied";
  shape: "record" | "enum" | "union" | "list" | "set" | "map" | "entries" | "entry" | "optional" | "text" | "bigint";
  parts: Part[];
  constants: string[];
  tag?: string;
}

export interface Iteration {
  form: "iterator" | "iterable";
  of: number;
  stepper: number;
  /** For an iterable, it gives an iterator. */
  current: number;
}

/** A method of an interface that a JavaScript object may implement. It is callable if the program calls it. */
export type Implemented = { name: string; required?: boolean } & (Callable | { symbol?: undefined });

/** The first two are there if promises go to Java, and the last if they come from it. */
export interface Promised {
  form: "promise";
  settle: Callable;
  outcome?: Callable;
  open: Callable;
}

export interface View {
  type: number;
  /** An index into `Api.views`. */
  parent: number | null;
  path: string | null;
}

export interface Accessor extends Callable {
  access: "get" | "set" | "call" | "new" | "view";
  /** That of its view. */
  type: number;
  name?: string;
  static?: boolean;
  variadic?: boolean;
}

export type Crossing = { name: string } & (
  | { form: "void" | "held" }
  | { form: "primitive" | "boxed" | "typed"; kind: string; unsigned?: boolean }
  | { form: "string" | "array"; of: number }
  | Copied
  | Iteration
  | Promised
  | Handle
);

export interface ExportedClass {
  name: string;
  type: number;
  constructors: Callable[];
  statics: Member[];
  methods: Member[];
  constants?: Member[];
  /** Whether its method `iterator` gives one of JavaScript's. */
  iterable?: boolean;
}

export interface HostFunction extends Callable {
  module: string;
  name: string;
  method: string;
  js?: () => unknown;
}

export interface Api {
  main: boolean;
  types: Crossing[];
  functions: Member[];
  /** Each comes before those above it. */
  classes: ExportedClass[];
  imports: HostFunction[];
  views?: View[];
  accessors?: Accessor[];
  instantiations?: Pick<ExportedClass, "type" | "methods">[];
  /** The type `byte[]`, through which long strings cross. */
  stringBytes?: number;
  /** For each record type, what makes its object of its components, and what lists those. */
  records?: Record<number, [(components: Any[]) => object, (record: Any) => unknown[]]>;
  /** By symbol, for the functions on numbers alone. */
  direct?: Map<string, DirectCall>;
}

// biome-ignore lint/suspicious/noExplicitAny: which values pass is known only from the `Api`, at run time
export type Any = any;
export type AnyFunction = (...args: Any[]) => Any;

/** How the values of one type cross. */
export interface Converter {
  accepts(value: Any): boolean;
  /** `name` is what to call the value in an error. */
  toJava(value: Any, name?: string): Any;
  toJs(value: Any): Any;
  /** For a value that it does not accept: the path to the wrong part, and what that must be. */
  explain?(value: Any): string;
}

/** Makes a function that calls `call` if its arguments fit and the instance has not failed, and else `other`. */
export type DirectCall = (
  call: AnyFunction,
  guard: Guard,
  fail: (error: unknown) => void,
  other: AnyFunction,
  ...resultAndParams: Converter[]
) => AnyFunction;

/** How the values of one type go into a packet and come out of one. Both leave a fault in the packet. */
export interface Codec {
  /** What a value must be, for messages. */
  wanted: string;
  write(packet: import("./packets.mjs").PacketWriter, value: Any): void;
  read(packet: import("./packets.mjs").PacketReader): Any;
}

/**
 * What the bridge keeps for one instance. The maps are weak both ways, so the engine's collector frees objects, and
 * even cycles, across the boundary.
 */
export interface Bridge {
  api: Api;
  /** The module's exports, once it is instantiated. */
  wasm: Instance["exports"];
  instance?: Instance;
  /** With a linear heap, the engine cannot tell how long a reference is needed. */
  heap?: Heap;
  guard?: Guard;
  /** The functions that the module imports. */
  js: Record<string, AnyFunction>;
  /** In the order of `Api.types`. */
  types: Converter[];
  /** In the order of `Api.classes`. */
  classes: AnyFunction[];
  /** Those of handles, by the indices of the exported classes that their objects are instances of. */
  prototypes: Map<string, object>;
  /** The JavaScript value that a Java object stands for. */
  held: WeakMap<Reference, unknown>;
  /** The Java object that a handle, function or error stands for. */
  references: WeakMap<object, Reference>;
  handles: WeakMap<Reference, object>;
  errors: WeakMap<Reference, Error>;
  /** By type, once they have been needed. */
  codecs?: Codec[];
}

/** How the WASI functions reach the module's memory. */
export interface Views {
  at(address: number): DataView;
  bytesAt(address: number, length: number): Uint8Array<ArrayBuffer>;
}

export interface FileStatus extends Record<"dev" | "ino" | "nlink" | "uid" | "gid" | "size" | "mode", bigint> {
  atimeNs: bigint;
  mtimeNs: bigint;
  ctimeNs: bigint;
  birthtimeNs: bigint;
}

/** The part of Node's `fs` that the file calls use, and three additions. What fails throws an error with a `code`. */
export interface Disk {
  constants: Record<`O_${"WRONLY" | "RDWR" | "CREAT" | "EXCL" | "TRUNC" | "APPEND" | "NOFOLLOW"}`, number>;
  /** Opens a named pipe so that no call on it waits. Only Linux has this. */
  openPipe?(path: string, flags: number): number;
  openSync(path: string, flags: number, permissions: number): number;
  closeSync(fd: number): void;
  readSync(fd: number, bytes: Uint8Array, offset: number, length: number, position: number | null): number;
  writeSync(fd: number, bytes: Uint8Array, offset: number, length: number, position: number | null): number;
  fstatSync(fd: number, options: { bigint: true }): FileStatus;
  statSync(path: string, options: { bigint: true }): FileStatus;
  lstatSync(path: string, options: { bigint: true }): FileStatus;
  ftruncateSync(fd: number, size: number): void;
  fsyncSync(fd: number): void;
  readdirSync(path: string): string[];
  chmodSync(path: string, permissions: number): void;
  lchownSync(path: string, user: number, group: number): void;
  accessSync(path: string, access: number): void;
  statfsSync(path: string, options: { bigint: true }): Record<"bsize" | "blocks" | "bfree" | "bavail", bigint>;
  mkdirSync(path: string, permissions: number): void;
  rmdirSync(path: string): void;
  unlinkSync(path: string): void;
  renameSync(path: string, newPath: string): void;
  linkSync(existing: string, path: string): void;
  symlinkSync(target: string, path: string): void;
  readlinkSync(path: string): string;
  /** Takes nanoseconds, and does not follow a link. */
  setTimes(path: string, accessed: bigint, modified: bigint): void;
  /** The request is 0 for a shared lock, 1 for an exclusive one, and 2 to unlock. A conflict throws `EAGAIN`. */
  lock(fd: number, request: number, start: bigint, length: bigint): void;
  accounts(isGroup: boolean): { name: string; id: number }[];
}

export interface Instance {
  exports: Record<string, Any>;
  main(args: readonly string[]): number | Promise<number>;
  /** Closes the files that the program has left open. Only a module with files has this. */
  closeFiles?(): void;
  /** Passes on what the program has written. Only a module with threads has this and what follows. */
  flush?(): void;
  /** Drops all threads, and settles the promises that wait for them. */
  stop?(error: unknown): void;
  /** Starts an asynchronous export with a new ticket, under which `calls` then has the means to settle its promise. */
  call?(start: (ticket: number) => void): Promise<unknown>;
  calls?: Map<number, PromiseWithResolvers<Any>>;
  /** Wakes the thread that waits with this ticket, once the promise, which must not fail, is done. */
  wake?(ticket: number, promise: Promise<unknown>): void;
}

/** A connection, a listener or a lookup of `sockets.mjs`. A status or failure is zero or a complemented error. */
export interface Endpoint {
  /** Of connecting, starting to listen, or looking up. */
  status: number;
  /** What has gone wrong since then. */
  failure?: number | undefined;
  /** What the next write reports. Reading goes on. */
  writeFailure?: number | undefined;
  /** Of the pollables for reading and for writing. */
  handles: number[];
  /** The local and the remote one. */
  addresses: { address: string | undefined; port: number | undefined }[];
  chunks: Uint8Array[];
  unread: number;
  hasEnded?: boolean;
  /** Whether the system had no room for the last write. */
  hasBacklog?: boolean;
  /** The connections that Java has not accepted yet. */
  callers: Endpoint[];
  socket?: import("node:net").Socket;
  server?: import("node:net").Server;
}

/** Whether an error that Java could not see has unwound Java's frames, and which. */
export interface Guard {
  hasFailed: boolean;
  error: unknown;
  /** The module's exports as they are, and what must be told of an error that one of those throws. */
  direct?: { exports: Instance["exports"]; notice(error: unknown): void };
}

/** A `java.lang.ref.Reference` that has a queue, and its referent. Neither keeps the other alive. */
export interface WeakLink {
  reference: WeakRef<Reference>;
  referent: WeakRef<object>;
}

/** What a reference is if the heap is linear. */
export interface OpenHandle {
  /** Zero once it is of no more use. */
  id: number;
  /** How many calls and JavaScript values need it. */
  uses: number;
  /** Whether it stays valid for as long as Java keeps its object. */
  isWatched: boolean;
  deref(): OpenHandle;
}

/** How the bridge says which references of a linear heap it needs. They are `OpenHandle`s. */
export interface Heap {
  /** The references that the module gives during `run` last until that ends. So do the last `earlier` before it. */
  scope<T>(run: () => T, earlier?: number): T;
  /** Drops the watched ones whose objects have died. The end of a scope does so too. */
  sweep(): void;
  /** Makes one last until it is released, or JavaScript has dropped it. */
  retain(reference: Any): void;
  release(reference: Any): void;
  /** Makes one last as long as its object, without keeping that alive. */
  watch(reference: Any): void;
  /** Makes a watched one fit to be passed in this scope, unless its object has died. */
  revive(reference: Any): boolean;
  exceptionOf(error: unknown): Reference | null;
}

/** A module's trace table, whose columns hold sums in place of the file's differences. */
export type TraceTable = { texts: string[] } & Record<
  | `class${"Names" | "Files" | "Modules"}`
  | `method${"Classes" | "Names"}`
  | `frame${"Methods" | "Lines" | "Callers"}`
  | `null${"Frames" | "Actions" | "Reasons"}`
  | "fillFrames"
  | "keys"
  | "keyFrames",
  Int32Array
>;
