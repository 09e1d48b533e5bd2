// The converter of the values that cross whole, in a packet. Only a module that copies values gets this.

/** @import { Any, Bridge, Converter, Copied, Handle, Member } from "./api.mjs" */

import { codecOf } from "./codecs.mjs";
import { converterNamed, throwInJs } from "./exceptions.mjs";
import { cached } from "./helpers.mjs";
import { PacketReader, PacketWriter } from "./packets.mjs";

/** The errors about values that have passed the loader's checks, but not Java's. */
const refusals = new WeakSet();

/** @type {(error: Any) => boolean} */
export const isRefusal = (error) => refusals.has(error);

/** @type {(bridge: Bridge, type: number) => Converter} */
export const copied = (bridge, type) => {
  const { wasm } = bridge;
  const [make, open, converters] = [`new#${type}`, `get#${type}`, new Map()];
  /** @type {(name: string) => Converter} */
  const converter = (name) => cached(converters, name, () => converterNamed(bridge, name));
  /** @type {{ value: unknown, packet: PacketWriter } | undefined} Writing is checking, so the work is kept. */
  let accepted;

  /** @type {(value: unknown, refusedAt?: number) => PacketWriter} */
  const pack = (value, refusedAt = -1) => {
    const packet = new PacketWriter(converter("java.lang.String"), refusedAt);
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
        const refusedAt = bridge.guard?.hasFailed ? -1 : wasm["refusedAt#"](reader);
        if (refusedAt < 0) throw cause;
        const error = TypeError(name + pack(value, refusedAt).report(), { cause });
        refusals.add(error);
        throw error;
      }
    },
    toJs(reference) {
      if (reference === null) return null;
      const writer = inJava(() => wasm[open](reference));
      const words = converter("int[]").toJs(wasm["words#"](writer));
      const packet = new PacketReader(converter("java.lang.String"), words, () => wasm["takeObject#"](writer));
      const value = packet.fault || codecOf(bridge, type).read(packet);
      if (packet.fault) throw TypeError(`Java's ${bridge.api.types[type].name}${packet.report()}`);
      return value;
    },
  };
};

/**
 * How a copy becomes the record or enum of this supertype that it fits. A record wins over those with fewer components.
 * @type {(bridge: Bridge, type: number, value: unknown) => Converter["toJava"] | undefined}
 */
export const copyAsSupertype = ({ api, types }, type, value) => {
  const { copies = [] } = /** @type {Handle} */ (api.types[type]);
  const found = copies.find((subtype) => types[subtype].accepts(value));
  if (found === undefined) return;
  const copiedAs = (/** @type {number} */ subtype) => /** @type {Copied & { name: string }} */ (api.types[subtype]);
  const { name, parts } = copiedAs(found);
  return (_, path = "value") => {
    const peers = copies.filter((it) => copiedAs(it).name !== name && copiedAs(it).parts?.length === parts?.length);
    const rival = peers.find((subtype) => types[subtype].accepts(value));
    if (rival === undefined) return types[found].toJava(value, path);
    throw TypeError(`${path} fits both ${name} and ${copiedAs(rival).name}; seal ${api.types[type].name} to tag them`);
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
