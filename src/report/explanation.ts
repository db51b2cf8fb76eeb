import type { Explained, Explanation } from '../analysis/explain/explain.js';
import { parseJson } from '../formats/parse-json.js';
import { counted, listed } from '../formats/wording.js';
import type { Terminal } from './terminal-map.js';
import { labelled } from './terminal-report.js';

export function explainedJson(labels: readonly string[], { verdicts, explanations, spent }: Explained) {
  return {
    format: 'foothold-explanation',
    version: 1,
    levels: labels.map((file, at) => ({ file, verdict: verdicts[at] })),
    explanations: explanations.map(({ summary, causes, config, routes }) => ({
      summary,
      causes,
      config: parseJson(config, 'config').value,
      wins: routes.flatMap((route, at) =>
        route ? { file: labels[at], ticks: route.ticks, moves: route.steps.flatMap(({ moves }) => moves) } : [],
      ),
    })),
    spent,
  };
}

export function evidenceText(labels: readonly string[], { routes, misses }: Explanation): string {
  const [least, most] = [Math.min(...misses).toFixed(2), Math.max(...misses).toFixed(2)];
  const who = labels.length === 1 ? 'The level misses' : counted(misses.length, 'level misses', 'levels miss');
  const missed = misses.length > 0 ? `${who} a ledge by ${least === most ? least : `${least} to ${most}`}. ` : '';
  const lost = labels.filter((_, at) => !routes[at]);
  if (lost.length > 0)
    return `${missed}It wins ${labels.length - lost.length} of ${labels.length}, but not ${listed(lost, 3)}.`;
  const [route] = routes;
  if (!route || labels.length > 1) return `${missed}A route wins each of the ${labels.length} levels.`;
  const moves = new Set(route.steps.flatMap((step) => step.moves));
  return `${missed}A route wins in ${counted(route.ticks, 'tick')}, by ${[...moves].join(', ')}.`;
}

/** What `explain` prints. */
export function explainedText(
  labels: readonly string[],
  { verdicts, explanations, spent }: Explained,
  terminal: Terminal,
): string {
  const lost = labels.filter((_, at) => verdicts[at] !== 'reachable');
  const lines = (label: string, text: string) => `${labelled(label, text, terminal).join('\n')}\n`;
  if (lost.length === 0)
    return lines(
      'Nothing',
      `needs explaining: ${labels.length > 1 ? 'every' : 'the'} level is won as it is described.`,
    );
  const head = lines('Not won', `as described: ${listed(lost, 5)}`);
  if (explanations.length === 0) {
    const advice =
      'Try --effort deep, see "foothold inspect" for what was left out, or play the game itself with --game.';
    return head + lines('No', `change wins, of ${spent.sets} that were tried. ${advice}`);
  }
  const items = explanations.map(
    (explanation, at) =>
      lines(`${at + 1}.`, `${explanation.summary}.`) + lines('  ', evidenceText(labels, explanation)),
  );
  return `${head}\n${items.join('')}`;
}
