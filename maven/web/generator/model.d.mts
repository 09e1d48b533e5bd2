// What the parts of the generator pass to each other.

import type { ConstantMemberType, FieldType, IDLInterfaceMemberType } from "webidl2";

/** An interface, namespace or dictionary, with the members of its partial definitions and mixins. */
export interface Container {
  kind: "interface" | "namespace" | "dictionary";
  name: string;
  parent: string | null;
  /** The namespace that JavaScript finds it in, if it is no global. */
  namespace?: string;
  members: (IDLInterfaceMemberType | FieldType)[];
}

/** Which way a value goes. Java's arguments go to JavaScript, but those of a callback come from it. */
export type Direction = "toJava" | "toJavaScript";

export interface Parameter {
  /** As in Java source. That of a variadic parameter ends in `...`. */
  type: string;
  name: string;
}

/** A native method or a constructor of a view. */
export interface Method {
  access: "method" | "property" | "index" | "constructor";
  /** The name in Java. */
  name: string;
  /** The name in JavaScript. */
  member: string;
  params: Parameter[];
  result: string;
  isStatic?: boolean;
  isDeprecated?: boolean;
  /** The sentences of its comment. */
  doc?: string[];
}

export interface View {
  name: string;
  parent: string;
  /** The value of its `@JsClass`. */
  path?: string;
  doc: string[];
  constants?: ConstantMemberType[];
  methods: Method[];
  /** The type that it is an `Iterable` of, and the name of the method that gives the element at an index. */
  elements?: { type: string; getter: string };
}
