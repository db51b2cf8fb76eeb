import type { Redis } from 'ioredis';
import { InputError } from '../level/input-error.js';
import type { Job } from './job.js';

export const QUEUE_NAME = 'foothold';
export const QUEUED_FORMAT = 'foothold-job';

/** A job as it lies in Redis. */
export interface QueuedJob {
  readonly format: typeof QUEUED_FORMAT;
  /** Foothold's own version: another one might give another result. */
  readonly version: string;
  /** The time limit. */
  readonly seconds: number;
  readonly job: Job;
}

const CONNECT_SECONDS = 4;
const RETRY_MILLISECONDS = 500;

/** BullMQ and its Redis client, which only those who use a queue need to install. */
export async function loadQueueLibraries(): Promise<{ bullmq: typeof import('bullmq'); Redis: typeof Redis }> {
  try {
    const [bullmq, ioredis] = await Promise.all([import('bullmq'), import('ioredis')]);
    return { bullmq, Redis: ioredis.Redis };
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_MODULE_NOT_FOUND') throw error;
    throw new InputError('A queue needs two more packages: npm install bullmq ioredis');
  }
}

/** The address without the user, the password or any options, which may hold one too. */
export function publicAddress(address: string): string {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  // A bare / or # in a password would make a part of it the host or the path.
  const isSound = url?.hostname && /^rediss?:$/.test(url.protocol) && /^(\/\d*)?$/.test(url.pathname) && !url.hash;
  if (url && isSound && !url.search.includes('@')) return `${url.protocol}//${url.host}${url.pathname}`;
  throw new InputError(
    '--queue takes redis://[[USER]:PASSWORD@]HOST[:PORT][/DATABASE] or rediss://…, with the password percent-encoded.',
  );
}

/** Connects, or says within seconds why not. Once made, the connection is remade whenever it is lost. */
export async function connectToRedis(address: string): Promise<Redis> {
  const shown = publicAddress(address);
  const { Redis } = await loadQueueLibraries();
  // An address with a user has an empty password, which would outrank one among the options.
  const url = new URL(address);
  if (!url.searchParams.has('password')) url.password ||= encodeURIComponent(process.env.FOOTHOLD_REDIS_PASSWORD ?? '');
  const redis = new Redis(url.href, {
    // By default the tries grow 5 s apart, and a Redis that is back would go unnoticed.
    retryStrategy: () => RETRY_MILLISECONDS,
    lazyConnect: true,
    maxRetriesPerRequest: null,
    disconnectTimeout: 200,
  });
  let timer: NodeJS.Timeout | undefined;
  const refused = new Promise<never>((_resolve, reject) => {
    redis.on('error', reject);
    timer = setTimeout(() => reject(new Error(`no answer in ${CONNECT_SECONDS} s`)), CONNECT_SECONDS * 1000);
  });
  try {
    await Promise.race([refused, redis.connect().then(() => redis.ping())]);
    return redis;
  } catch (error) {
    redis.disconnect();
    const { code, message } = error as NodeJS.ErrnoException;
    // The server's own words are left out, since some of its errors repeat the password.
    const isLogin = /AUTH|WRONGPASS/i.test(message);
    const why = isLogin ? 'the password is wrong or missing' : (code ?? message);
    const fix = isLogin ? 'Give it in the address or in FOOTHOLD_REDIS_PASSWORD.' : 'Is it running, at that address?';
    throw new InputError(`Redis at ${shown} cannot be reached: ${why}. ${fix}`);
  } finally {
    clearTimeout(timer);
  }
}
