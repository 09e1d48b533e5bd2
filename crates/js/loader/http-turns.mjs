// Lets workerd's requests take turns. There, timers and streams belong to one request, so an instance can have only one
// at a time. What follows an `await` runs within the request that waited, whichever has resolved its promise.

/** Milliseconds between the checks that waiting requests make on those whose turn it is. */
const CHECK_INTERVAL = 250;

/** A request is told to end at this check, when it has kept others waiting for 30 seconds. */
const OVERDUE_CHECK = 120;

/** Cloudflare ends a request at a limit, and tells no one. So one that does nothing for this many checks is gone. */
const SILENT_CHECKS = 8;

/** One request, from its arrival until it leaves its instance. */
class Turn {
  /** @type {PromiseWithResolvers<number>} Gives the index of the instance. */
  started = Promise.withResolvers();
  /** @type {PromiseWithResolvers<void>} */
  overdue = Promise.withResolvers();
  /** @type {PromiseWithResolvers<void>} */
  ended = Promise.withResolvers();
  checks = 0;
  /** While it waits: the checks since its own timer last ran. */
  silence = 0;
  /** Fails the request. */
  cut() {}
}

export class Turns {
  /** @type {(Turn | undefined)[]} By the index of their instance. */
  current = [];
  /** @type {Turn[]} */
  waiting = [];
  checkedAt = 0;

  /** @param {number} instances */
  constructor(instances) {
    if (!(instances >= 1)) throw RangeError(`the option \`instances\` must be at least 1, and not ${instances}`);
    this.instances = Math.floor(instances);
  }

  /** @returns {Turn} */
  join() {
    const turn = new Turn();
    turn.overdue.promise.then(() => turn.cut());
    const free = [...this.current, undefined].indexOf(undefined);
    if (free < this.instances) this.start(turn, free);
    else this.wait(turn);
    return turn;
  }

  /** @param {Turn} turn */
  end(turn) {
    const index = this.current.indexOf(turn);
    if (index >= 0) this.start(this.waiting.shift(), index);
    turn.ended.resolve();
  }

  /** @type {(turn: Turn | undefined, index: number) => void} */
  start(turn, index) {
    this.current[index] = turn;
    turn?.started.resolve(index);
  }

  /** @param {Turn} turn */
  async wait(turn) {
    this.waiting.push(turn);
    const timer = setInterval(() => {
      turn.silence = 0;
      this.check();
    }, CHECK_INTERVAL);
    await turn.started.promise;
    clearInterval(timer);
  }

  check() {
    // Each request that waits has a timer, since any of them may be ended.
    if (Date.now() - this.checkedAt < 0.9 * CHECK_INTERVAL) return;
    this.checkedAt = Date.now();
    this.waiting = this.waiting.filter((turn) => ++turn.silence <= SILENT_CHECKS);
    for (const turn of this.current) {
      if (!turn) continue;
      if (++turn.checks === OVERDUE_CHECK) {
        console.warn("warning: a request has kept others waiting for 30 s, and is cut off; see the option `instances`");
        turn.overdue.resolve();
      } else if (turn.checks >= OVERDUE_CHECK + SILENT_CHECKS) {
        this.end(turn);
        // The program must hear of it, though the streams of another request may throw when they are touched.
        try {
          turn.cut();
        } catch {}
      }
    }
  }
}
