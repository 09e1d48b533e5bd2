// A client of the package that one command makes of cron-utils. It has no wrapper, cast or non-null assertion.

import assert from "node:assert/strict";
import { type CronFieldName, load } from "cron";

const { CronDefinitionBuilder, CronParser, ExecutionTime } = await load();

const cron = new CronParser(CronDefinitionBuilder.instanceDefinitionFor("UNIX")).parse("30 9 * * MON");
const fields: CronFieldName[] = [...(cron?.retrieveFieldsAsMap()?.keys() ?? [])];
assert.deepEqual(fields, ["MINUTE", "HOUR", "DAY_OF_MONTH", "MONTH", "DAY_OF_WEEK"]);
assert.equal(cron?.retrieve("HOUR")?.getExpression()?.asString(), "9");

const schedule = ExecutionTime.forCron(cron);
const start = "2030-03-20T00:00+01:00[Europe/Paris]";
const mondays = ["2030-03-25T09:30+01:00[Europe/Paris]", "2030-04-01T09:30+02:00[Europe/Paris]"];
assert.equal(schedule?.nextExecution(start) satisfies string | null | undefined, mondays[0]);
assert.equal(schedule?.timeToNextExecution(start), "PT129H30M");
assert.deepEqual(schedule?.getExecutionDates(start, "2030-04-02T00:00Z"), mondays);

const quartz = new CronParser(CronDefinitionBuilder.instanceDefinitionFor("QUARTZ"));
assert.equal(ExecutionTime.forCron(quartz.parse("0 0 0 1 1 ? 2020"))?.nextExecution(start), null);
assert.throws(() => quartz.parse("never"), { javaClass: "java.lang.IllegalArgumentException" });
// @ts-expect-error
assert.throws(() => CronDefinitionBuilder.instanceDefinitionFor("POSIX"), /must be one of "CRON4J", "QUARTZ", "UNIX"/);
console.log("done");
