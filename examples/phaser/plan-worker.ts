// Plans the cave for a `WorkerMap`. The first message is the Tiled file.
import { serveMap } from 'foothold';
import { planMapOf } from './plan.js';

self.addEventListener('message', ({ data }) => serveMap(planMapOf(data), self), { once: true });
