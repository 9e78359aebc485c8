// The far end of node.py, one JSON value a line. The first line is the job's argument, answered
// with its output. Each later line is a number of calls, answered with the seconds they took.
import { createInterface } from "node:readline";

const [moduleUrl, exportName] = process.argv.slice(2);
const { [exportName]: prepare } = await import(moduleUrl);

async function time(job, calls) {
  const start = performance.now();
  for (let call = 0; call < calls; call++) await job();
  return (performance.now() - start) / 1000;
}

const reply = (value) => console.log(JSON.stringify(value));

let job;
for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  if (job) {
    reply(await time(job, request));
  } else {
    job = await prepare(request);
    const output = await job();
    reply(Buffer.isBuffer(output) ? output.toString() : output);
  }
}
