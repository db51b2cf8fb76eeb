// Whole commands, against the same commands of the release. `SET=1` to `SET=8` time other levels of the same kinds.
import { join } from 'node:path';
import { CORPUS, GENERATORS } from '../corpus/support/real-levels.js';
import type { ReportJson } from '../src/report/json-report.js';
import { buildRelease, buildToday, inTurn, node } from './support/processes.js';
import { atMost } from './support/timing.js';

const SET = Number(process.env.SET ?? 0);
const ROUNDS = 3;

interface Work {
  readonly name: string;
  readonly words: string;
  readonly files: readonly string[];
  /** Whether a level's line of `--json` leaves nothing open. */
  readonly isWhole: (json: ReportJson & { hasRoute?: boolean }) => boolean;
}

const numbered = (count: number) => Array.from({ length: count }, (_, at) => `lvl-${at + 1}.txt`);
const ORIGINALS = numbered(15).map((file) => `mario-ai/original/${file}`);
const GENERATED = numbered(20)
  .flatMap((file) => GENERATORS.map((folder) => `mario-ai/${folder}/${file}`))
  .slice(20 * SET, 20 * SET + 20);
const MARIO = '--legend mario-ai --profile runner';
const isDecided = ({ verdict }: ReportJson) => verdict !== 'unknown';

const WORKS: readonly Work[] = [
  {
    name: 'check of generated Mario levels',
    words: `check ${MARIO} --without enemies`,
    files: GENERATED,
    isWhole: ({ targets, footholds }) => targets.every(({ verdict }) => verdict !== 'unknown') && !footholds?.unknown,
  },
  { name: 'routes among enemies', words: `route ${MARIO}`, files: SET ? GENERATED : ORIGINALS, isWhole: isDecided },
  {
    name: 'a route through an archer level',
    words: 'route --profile archer --set grapple.anySide=true',
    files: [`archer/${['level-1', 'level-2', 'level-3', 'tutorial'][SET % 4]}.json`],
    isWhole: isDecided,
  },
  {
    name: 'a playtest of 24 novice runs',
    words: `playtest ${MARIO} --persona novice --runs 24`,
    files: ORIGINALS.slice(SET, SET + 1),
    isWhole: ({ hasRoute }) => hasRoute === true,
  },
];

function compare({ name, words, files, isWhole }: Work, release: string, today: string): boolean {
  const line = (command: string, levels: readonly string[]) => [
    command,
    ...words.split(' '),
    '--no-config',
    ...levels.map((file) => join(CORPUS, file)),
  ];
  // This run also warms the disk's cache, and any of the command's own.
  const decidedBy = (command: string) =>
    node([...line(command, files), '--json'])
      .trim()
      .split('\n')
      .map((json) => isWhole(JSON.parse(json)));
  const [before, now] = [decidedBy(release), decidedBy(today)];
  const shared = files.filter((_, at) => before[at] && now[at]);
  const lost = files.filter((_, at) => before[at] && !now[at]);
  if (lost.length > 0) console.log(`MISSED only the release decides ${lost.join(', ')}`);
  if (shared.length === 0) return lost.length === 0;
  const [old, fresh] = inTurn(ROUNDS, line(release, shared), line(today, shared));
  console.log(
    `       ${shared.length} of ${files.length} levels: ${fresh.toFixed(0)} ms, and ${old.toFixed(0)} ms before`,
  );
  return atMost(name, fresh / old, 0.5, "of the release's time") && lost.length === 0;
}

export async function run(): Promise<boolean> {
  const [release, today] = [buildRelease(), buildToday()];
  return WORKS.map((work) => compare(work, release, today)).every(Boolean);
}
