// The converter of the values that cross whole, in a packet. Only a module that copies values gets this.

/** @import { Any, Bridge, Converter, Member } from "./api.mjs" */

import { codecOf } from "./codecs.mjs";
import { converterNamed, throwInJs } from "./exceptions.mjs";
import { cached } from "./helpers.mjs";
import { PacketReader, PacketWriter } from "./packets.mjs";

/** @type {(bridge: Bridge, type: number) => Converter} */
export const copied = (bridge, type) => {
  const { wasm } = bridge;
  const [make, open, converters] = [`new#${type}`, `get#${type}`, new Map()];
  /** @type {(name: string) => Converter} */
  const converter = (name) => cached(converters, name, () => converterNamed(bridge, name));
  /** @type {{ value: unknown, packet: PacketWriter } | undefined} Writing is checking, so the work is kept. */
  let accepted;

  /** @type {(value: unknown, unparsed?: number) => PacketWriter} */
  const pack = (value, unparsed = -1) => {
    const packet = new PacketWriter(converter("java.lang.String"), unparsed);
    codecOf(bridge, type).write(packet, value);
    return packet;
  };

  /** @type {(run: () => Any) => Any} Constructors and accessors are Java's code, which may throw. */
  const inJava = (run) => {
    try {
      return run();
    } catch (error) {
      throwInJs(bridge, error);
    }
  };

  return {
    accepts(value) {
      const packet = pack(value);
      accepted = packet.fault ? undefined : { value, packet };
      return !packet.fault;
    },
    explain: (value) => pack(value).report(),
    toJava(value, name = "value") {
      const packet = accepted && Object.is(accepted.value, value) ? accepted.packet : pack(value);
      accepted = undefined;
      if (packet.fault) throw TypeError(name + packet.report());
      const words = converter("int[]").toJava(packet.words.subarray(0, packet.size));
      const reader = wasm["reader#"](words, packet.objects.length);
      for (const part of packet.objects) wasm["addObject#"](reader, part.converter.toJava(part.value));
      try {
        return inJava(() => wasm[make](reader));
      } catch (cause) {
        const unparsed = bridge.guard?.hasFailed ? -1 : wasm["parsedAt#"](reader);
        throw unparsed < 0 ? cause : TypeError(name + pack(value, unparsed).report(), { cause });
      }
    },
    toJs(reference) {
      if (reference === null) return null;
      const writer = inJava(() => wasm[open](reference));
      const words = converter("int[]").toJs(wasm["words#"](writer));
      const packet = new PacketReader(converter("java.lang.String"), words, () => wasm["takeObject#"](writer));
      const value = codecOf(bridge, type).read(packet);
      if (packet.fault) throw TypeError(`Java's ${bridge.api.types[type].name}${packet.report()}`);
      return value;
    },
  };
};

/**
 * Adds the paths to the wrong parts of the arguments to the `summary` of a call that fits no overload.
 * @type {(bridge: Bridge, member: Member, args: unknown[], summary: string) => string}
 */
export const explainCall = ({ types }, { name, overloads }, args, summary) => {
  const candidates = overloads.filter((it) => it.varargs || it.params.length === args.length);
  const faults = candidates.flatMap(({ params, names, varargs }) => {
    const last = params.length - 1;
    const isGathered = varargs && !(args.length === params.length && Array.isArray(args[last]));
    const given = isGathered ? [...args.slice(0, last), args.slice(last)] : args;
    const index = given.length === params.length ? params.findIndex((type, i) => !types[type].accepts(given[i])) : -1;
    const fault = types[params[index]]?.explain?.(given[index]);
    return fault ? [`${names?.[index] ?? `arguments[${index}]`}${fault}`] : [];
  });
  return faults.length ? `${candidates.length > 1 ? summary : name}: ${faults.join("; or ")}` : summary;
};
