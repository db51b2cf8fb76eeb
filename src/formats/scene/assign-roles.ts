import { GUESS_LEAD, type Part, type Reading } from '../draft/draft.js';
import { describeMeaning, type Legend, type Meaning, type Role, type Rule } from '../legend/legend.js';
import { counted, listed } from '../wording.js';
import { checkReadable, misspellingsIn } from './check-names.js';
import { describePiece, gatherParts, type Judged } from './gather-parts.js';
import { guessRules } from './guess-rules.js';
import { describeRule, fitsRule } from './match-rule.js';
import { type Guess, ignoredReading, type Piece, type Scene } from './scene.js';

/** Which piece got which meaning, and the account of it. */
export interface RoleAssignment {
  readonly meanings: ReadonlyMap<Piece, Meaning>;
  readonly readings: readonly Reading[];
  readonly parts: readonly Part[];
  readonly notes: readonly string[];
  /** What might be the ground, for when nothing is. */
  readonly candidates: readonly string[];
}

interface RuleUse extends Guess {
  readonly guessed: boolean;
  cells: number;
  objects: number;
}

/** Gives each piece the meaning of the first rule that fits it: the legend's, and then the guessed ones. */
export function assignRoles(scene: Scene, legend: Legend | undefined, isOneRoom = false): RoleAssignment {
  const counts = countPieces(scene);
  const given = (legend?.rules ?? []).map((rule, index) => ({ rule, why: `rule ${index + 1} of the legend` }));
  const pieces = [...counts.keys()];
  checkReadable(legend?.rules ?? [], pieces, scene.file);
  const gives = (role: Role) =>
    given.some(({ rule }) => rule.meaning.roles.includes(role) && pieces.some((piece) => fitsRule(piece, rule)));
  const hunches = (scene.guess ?? guessRules)(pieces, {
    start: gives('start'),
    ground: gives('solid'),
    // A room need have no goal, so nothing is taken for one for want of another.
    goal: isOneRoom || gives('goal') || gives('finish') || legend?.goal !== undefined,
  });
  const guesses = (legend?.guess ?? given.length === 0) ? hunches : [];
  const choices: RuleUse[] = [
    ...given.map((choice) => ({ ...choice, guessed: false, cells: 0, objects: 0 })),
    ...guesses.map((choice) => ({ ...choice, guessed: true, cells: 0, objects: 0 })),
  ];

  const meanings = new Map<Piece, Meaning>();
  const leftOut = new Map<string, Reading>();
  const judged: Judged[] = [];
  const overlooked = new Set<string>();
  for (const [piece, count] of counts) {
    const unit = piece.layer.holds === 'objects' ? 'object' : 'cell';
    const choice = choices.find(({ rule }) => fitsRule(piece, rule) && canBe(piece, rule.meaning));
    if (choice) {
      meanings.set(piece, choice.rule.meaning);
      choice[`${unit}s`] += count;
      judged.push({ piece, count, meaning: choice.rule.meaning, isGiven: !choice.guessed, caveat: choice.caveat });
    } else {
      const subject = describePiece(piece);
      const hunch = hunches.find(({ rule }) => fitsRule(piece, rule) && canBe(piece, rule.meaning));
      const seems = hunch && roleOf(hunch.rule) !== 'ignored' ? `looks like ${roleOf(hunch.rule)}` : undefined;
      if (seems) overlooked.add(`${subject} (${seems})`);
      judged.push({ piece, count, isGiven: false, caveat: seems && `it ${seems}, but has no rule` });
      const why = reasonToIgnore(piece, given.length > 0) + (seems ? `, though it ${seems}` : '');
      leftOut.set(subject, ignoredReading(subject, why, count + (leftOut.get(subject)?.count ?? 0), unit));
    }
  }

  const used = choices.filter(({ cells, objects }) => cells + objects > 0);
  const idle = choices.filter((choice) => !choice.guessed && !used.includes(choice));
  const ignored = [...leftOut.values()];
  return {
    meanings,
    readings: [...used.flatMap(readingsOf), ...ignored, ...scene.ignored, ...idle.map(idleReading)],
    parts: gatherParts(judged, scene.cell),
    notes: [
      ...sumUp(
        used.filter(({ guessed }) => guessed),
        ignored.length,
      ),
      ...misspellingsIn(idle, pieces),
      ...(overlooked.size > 0
        ? [`The legend has no rule for ${listed([...overlooked], 3)}. Add one, even if its role is "empty".`]
        : []),
    ],
    candidates: ignored
      .toSorted((a, b) => b.count - a.count)
      .map(({ subject, count, unit }) => `${subject} (${counted(count, unit)})`),
  };
}

function countPieces(scene: Scene): Map<Piece, number> {
  const counts = new Map<Piece, number>();
  for (const block of scene.blocks) {
    const byCode = new Map<number, number>();
    block.forEachRun((code, _col, _row, count) => byCode.set(code, count + (byCode.get(code) ?? 0)));
    for (const [code, count] of byCode) {
      for (const piece of block.piecesOf(code)) counts.set(piece, count + (counts.get(piece) ?? 0));
    }
  }
  for (const object of scene.objects) counts.set(object, 1);
  return counts;
}

/** A point among the ground's shapes is a marker, such as the end of a platform's path. */
function canBe(piece: Piece, { roles, size }: Meaning): boolean {
  return (
    piece.contours.length > 0 || size !== undefined || !roles.some((role) => role === 'solid' || role === 'oneWay')
  );
}

function reasonToIgnore({ layer }: Piece, hasRules: boolean): string {
  if (layer.holds === 'pictures') return 'they are only a picture';
  return hasRules ? 'no rule fits' : 'no name or property suggests a role';
}

function readingsOf({ rule, why, guessed, cells, objects }: RuleUse): Reading[] {
  const reading = { subject: describeRule(rule), role: roleOf(rule), why, guessed, rule };
  return [
    ...(cells > 0 ? [{ ...reading, count: cells, unit: 'cell' as const }] : []),
    ...(objects > 0 ? [{ ...reading, count: objects, unit: 'object' as const }] : []),
  ];
}

function idleReading({ rule, why }: RuleUse): Reading {
  return ignoredReading(describeRule(rule), `${why} decides nothing here`, 0, 'cell');
}

function roleOf(rule: Rule): string {
  return rule.meaning.roles.every((role) => role === 'empty') ? 'ignored' : describeMeaning(rule.meaning);
}

function sumUp(guesses: readonly RuleUse[], ignored: number): string[] {
  const byRole = new Map<string, string[]>();
  for (const { rule } of guesses) byRole.set(roleOf(rule), [...(byRole.get(roleOf(rule)) ?? []), describeRule(rule)]);
  byRole.delete('ignored');
  if (byRole.size === 0) return [];
  const parts = [
    ...[...byRole].map(([role, subjects]) => `${role} from ${listed(subjects, 2)}`),
    ...new Set(guesses.flatMap(({ caveat }) => caveat ?? [])),
    ...(ignored > 0 ? [`${counted(ignored, 'other part is', 'other parts are')} ignored`] : []),
  ];
  return [`${GUESS_LEAD} ${parts.join('; ')}. See "foothold inspect".`];
}
