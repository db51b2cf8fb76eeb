// A thread's entry whose jobs misbehave as their file's name says.
import { parentPort } from 'node:worker_threads';

export default function runTask({ id, job }) {
  parentPort.postMessage({ id, stage: 'misbehaving' });
  const hoard = [];
  // Far past the limit, but with an end, so that a limit that does not hold fails the test and spares the machine.
  while (job.file === 'greedy' && hoard.length < 10_000) hoard.push(new Array(10_000).fill(hoard.length));
  while (job.file === 'endless') Math.random();
  if (job.file === 'quitter') process.exit(7);
  return { status: 0, json: {}, summary: { file: job.file, verdict: 'reachable', detail: '', figures: {} }, files: [] };
}
