import { readFileSync } from 'node:fs';
import * as eg from 'everygrad';

const [encoder, requests, request] = process.argv.slice(2);
const { reason } = await eg.init({ device: 'cpu' });
const base = await eg.tasks.fromPretrained(await eg.io.openFolder(encoder));
const job = await eg.tasks.tableJob(await eg.io.readTable(readFileSync(requests)), 'intent', { base, epochs: 2 });
const { step } = await job.trainer().fit();
const [{ label }] = await job.pipeline().predict(await eg.io.readTable(new Blob([`request\n${request}`])));
console.log(JSON.stringify({ reason, steps: step, intent: label }));
