// The worker: it has the level, the profile and the physics. In a browser, pass `self` for `parentPort`.
import { parentPort } from 'node:worker_threads';
import { PlanMap, PROFILES, parseTextLevel, serveMap } from 'foothold';

const level = parseTextLevel(['#########', '#S..#...#', '#########'].join('\n'));
serveMap(new PlanMap(level, PROFILES.basic), parentPort);
