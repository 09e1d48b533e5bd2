// The test that each host runs on `Probe.java`. It uses only ECMAScript.

const expect = (actual, expected) => {
  if (actual !== expected) throw Error(`expected ${JSON.stringify(expected)}, got ${JSON.stringify(actual)}`);
};

const thrownBy = (action) => {
  try {
    action();
  } catch (error) {
    return error;
  }
};

/** Prints `main é😀` through the host's own stream, and gives the line that tells how the test went. */
export async function check(load, options) {
  try {
    let printed = "";
    const lib = await load({ ...options, stdout: (text) => (printed += text), stderr() {} });

    for (const long of ["ascii", "é😀", "\ud800"].map((text) => text.repeat(5000))) {
      expect(lib.greet(long), `Hello, ${long}`);
    }
    const lines = await lib.reversed(Promise.resolve([{ name: "é", cents: 1n }, { name: "b", cents: 2n }]));
    expect(lines.map(({ name, cents }) => name + cents).join(), "b2,é1");
    lib.write(Uint8Array.of(0xc3, 0xa9, 0xf0, 0x9f, 0x98, 0x80, 0xff, 0x21));
    expect(printed, "é😀\ufffd!");
    expect(lib.twice((number) => 3 * number, 2), 18);
    const counter = new lib.Counter();
    expect(counter.next() + counter.next(), 3);
    expect(lib.isWeaklyHeld(counter), true);
    expect(lib.throughFile("é😀"), "é😀");
    if (globalThis.crypto) expect(lib.entropy() === lib.entropy(), false);
    else expect(thrownBy(lib.entropy).message.includes("no entropy"), true);
    expect(Math.abs(lib.now() - Date.now()) < 10_000, true);
    expect(lib.zone().length > 0, true);
    expect(await lib.await("key"), "KEY");

    const error = thrownBy(() => lib.divide(0));
    expect(`${error}`, "java.lang.ArithmeticException: / by zero");
    const hasFrames = error.stack.includes("at Probe.divide(Probe.java:");

    expect(await (await load(options)).main(["é😀"]), 3);
    return hasFrames ? "passed with frames" : "passed";
  } catch (error) {
    return `failed: ${error}\n${error.stack}`;
  }
}
