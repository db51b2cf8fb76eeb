// How often `explain` names what was hidden from a level's description, and what it costs against a check.
import { check } from '../src/analysis/check.js';
import { checkRoute } from '../src/analysis/check-route.js';
import { Description } from '../src/analysis/explain/description.js';
import { explain } from '../src/analysis/explain/explain.js';
import { memoryReader } from '../src/formats/file-reader.js';
import { CONFIG_NAME, type FileStore, LevelOpener } from '../src/formats/open/level-opener.js';
import { hiddenCauses } from './support/hidden-causes.js';
import { atMost, median } from './support/timing.js';

const LEVELS = Number(process.env.EXPLAIN_LEVELS ?? 50);
/** The costs of the suspects were tuned on the seeds below this. */
const FIRST_SEED = Number(process.env.EXPLAIN_SEED ?? 3000);
const ENTRY = { file: 'level.tmj' };

function storeOf(map: string, config: string): FileStore {
  const read = memoryReader({ [ENTRY.file]: map, [CONFIG_NAME]: config });
  return { read, findConfig: () => CONFIG_NAME, pathInConfig: (_, level) => level };
}

async function timed<Result>(work: () => Promise<Result>): Promise<[Result, number]> {
  const before = process.cpuUsage();
  const result = await work();
  const { user, system } = process.cpuUsage(before);
  return [result, user + system];
}

export async function run(): Promise<boolean> {
  const rows: { rank: number; ticks: [number, number]; time: [number, number] }[] = [];
  let unproved = 0;
  for (let seed = FIRST_SEED; rows.length < LEVELS; seed++) {
    const { names, causes, map, truth, lacking, lackingEach } = hiddenCauses(seed);
    const open = (config: string) => new LevelOpener({}, storeOf(map, config)).open(ENTRY);
    const isWon = async (config: string) => {
      const { level, profile } = await open(config);
      return checkRoute(level, profile, { effort: 'quick' }).verdict === 'reachable';
    };
    // One mechanic may pass the other's obstacle too, and then there is no second cause to find.
    if (!(await isWon(truth)) || (await Promise.all(lackingEach.map(isWon))).includes(true)) continue;
    const [checked, checkTime] = await timed(() => open(lacking).then(({ level, profile }) => check(level, profile)));
    const description = new Description([ENTRY], { file: CONFIG_NAME, isNew: false }, {}, storeOf(map, lacking));
    const [{ explanations, spent }, time] = await timed(async () => explain(await description.open()));
    for (const { config } of explanations) if (!(await isWon(config))) unproved++;
    const rank = explanations.findIndex(
      (found) =>
        found.causes.length === causes.length &&
        causes.every((cause) => found.causes.some((named) => cause.test(named))),
    );
    rows.push({ rank, ticks: [spent.ticks, checked.spent.ticks], time: [time, checkTime] });
    if (rank < 0 || process.env.EXPLAIN_ALL) {
      const costs = `${spent.sets} sets, ${spent.ticks}/${checked.spent.ticks} ticks, ${time >> 10}/${checkTime >> 10} ms`;
      const named = explanations.map((found) => found.causes.join(' + ')).join('; ');
      console.log(`       seed ${seed}, ${names.join(' + ')} (place ${rank + 1}, ${costs}): ${named}`);
    }
  }
  const costs = (['ticks', 'time'] as const).map((key) => {
    const ratios = rows.map((row) => row[key][0] / row[key][1]);
    const total = (side: 0 | 1) => rows.reduce((sum, row) => sum + row[key][side], 0);
    const spread = `median ${median(ratios).toFixed(1)}, worst ${Math.max(...ratios).toFixed(1)}, ${ratios.filter((ratio) => ratio > 20).length} over 20`;
    return atMost(
      `${key === 'time' ? 'CPU time' : key} in all, against check (${spread})`,
      total(0) / total(1),
      20,
      'times',
    );
  });
  console.log(`       the true cause comes first in ${rows.filter(({ rank }) => rank === 0).length} of ${LEVELS}`);
  return [
    ...costs,
    atMost(
      'levels whose true cause is not among the first three',
      rows.filter(({ rank }) => rank < 0).length,
      LEVELS / 10,
      'levels',
    ),
    atMost('explanations with whose config no route is found', unproved, 0, 'explanations'),
  ].every(Boolean);
}
