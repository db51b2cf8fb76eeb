import { InputError } from '../../level/input-error.js';
import { type Reply, TASKS, type TaskName } from './tasks.js';

const reply = (message: Reply) => postMessage(message);

self.onmessage = async ({ data }: MessageEvent<{ name: TaskName; given: never }>) => {
  try {
    for await (const value of TASKS[data.name](data.given)) reply({ value });
    reply({ done: true });
  } catch (error) {
    const { message } = error as Error;
    reply({
      done: true,
      error: error instanceof InputError ? message : `A fault in Foothold (${message}). Please report it.`,
    });
  }
};
