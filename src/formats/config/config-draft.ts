import { applyEdits, type JSONPath, modify, parse } from 'jsonc-parser';
import type { FigureValue } from '../../sim/profile/figure-keys.js';
import { isRecord } from '../parse-json.js';
import { WISHES } from '../profile/settings.js';
import { CONFIG_FORMAT, CONFIG_VERSION } from './config-schema.js';

const formattingOptions = { insertSpaces: true, tabSize: 2 };
const BLANK = `{\n  "format": "${CONFIG_FORMAT}",\n  "version": ${CONFIG_VERSION}\n}\n`;

/** The text of a config, edited so that its comments stay. */
export class ConfigDraft {
  constructor(public text = BLANK) {}

  at(...path: JSONPath): unknown {
    const whole: unknown = parse(this.text, [], { allowTrailingComma: true });
    return path.reduce((value, key) => (Object.hasOwn(Object(value), key) ? Object(value)[key] : undefined), whole);
  }

  /** Undefined takes a key away. */
  put(path: JSONPath, value: unknown, isArrayInsertion = false): void {
    if (value === undefined && this.at(...path) === undefined) return;
    this.text = applyEdits(this.text, modify(this.text, path, value, { formattingOptions, isArrayInsertion }));
  }

  /** Makes a profile or a legend that is only named into one that is written out, and extends it. */
  spellOut(key: 'profile' | 'legend'): void {
    const named = this.at(key);
    if (typeof named === 'string') this.put([key], { extends: named });
  }

  /** `value` is in the profile's own units. */
  putFigure(key: string, value: FigureValue): void {
    this.spellOut('profile');
    for (const [wish, { replaces }] of Object.entries(WISHES)) {
      if (replaces === key) for (const path of [[wish], wish.split('.')]) this.put(['profile', ...path], undefined);
    }
    this.put(['profile', ...(this.at('profile', key) === undefined ? key.split('.') : [key])], value);
  }

  addSetting(text: string): void {
    this.put(['set', -1], text, true);
  }

  /** Before all others, so that it decides. `guess` keeps the guesses that a legend's first rule would end. */
  addRule(rule: object, guess: boolean): void {
    this.spellOut('legend');
    if (guess) this.put(['legend', 'guess'], true);
    this.put(['legend', 'rules', 0], rule, true);
  }

  putCharacter(character: string, meaning: object | string): void {
    this.spellOut('legend');
    const written = this.at('legend', 'characters');
    if (!written && !this.at('legend', 'extends')) this.put(['legend', 'extends'], 'default');
    for (const [group, means] of Object.entries(isRecord(written) ? written : {})) {
      if (group === character || !group.includes(character)) continue;
      this.put(['legend', 'characters', group], undefined);
      this.put(['legend', 'characters', group.replaceAll(character, '')], means);
    }
    this.put(['legend', 'characters', character], meaning);
  }
}
