import { profileFingerprint } from '../../formats/replay/replay-file.js';
import { ABILITIES, type Ability } from '../../level/level.js';
import { html } from '../../report/player/dom.js';
import { playerText } from '../../report/wording.js';
import { PROFILES } from '../../sim/profile/built-in.js';
import { FIGURE_BY_KEY, type FigureValue, valueAt, withFigure } from '../../sim/profile/figure-keys.js';
import type { Figure, NumberFigure } from '../../sim/profile/figures.js';
import { hasAbility, type Profile } from '../../sim/profile/profile.js';
import { measureReach } from '../../sim/reach.js';
import { profileText } from '../workbench/saving.js';
import type { Session } from '../workbench/session.js';
import { button, download, fileNamedFor } from './parts.js';

/** A control, and what brings it up to date with a profile. */
type Control = readonly [element: HTMLElement, update: (profile: Profile) => void];

const MAIN_KEYS = ['jump.speed', 'run.speed', 'gravity', 'body.width', 'body.height'];
/** The figures that no group holds. */
const LOOSE = 'physics';
/** What the list of profiles says of one that is none of them. */
const CHANGED = 'changed';

const wordsOf = (name: string) => name.replace(/\.|(?=[A-Z])/g, ' ').toLowerCase();
const groupOf = (key: string) => (key.includes('.') ? key.slice(0, key.indexOf('.')) : LOOSE);

function withAbility(profile: Profile, ability: Ability, isOn: boolean, opened: Profile): Profile {
  const key = ability === 'airJump' ? 'jump.airJumps' : `${ability}.enabled`;
  // `without` would also disarm a pickup that grants it.
  const isUnowned = !hasAbility(opened, ability) && !opened.without.includes(ability);
  if (!isOn && isUnowned) return withFigure(profile, key, ability === 'airJump' ? 0 : false);
  const without = ABILITIES.filter((other) => (other === ability ? !isOn : profile.without.includes(other)));
  const changed = { ...profile, without };
  if (!isOn || hasAbility(changed, ability)) return changed;
  return withFigure(changed, key, ability === 'airJump' ? 1 : true);
}

/** A figure's whole range is far wider than anyone wants to slide through, so the slider spans its neighbourhood. */
function rangeOf({ min, max, type, unit, default: usual }: NumberFigure, value: number) {
  const fromNothing = unit === 's' ? 0.5 : unit === '1/s' || type === 'integer' ? 5 : 50;
  const reach = Math.min(max, 2.5 * (value || usual || 0) || fromNothing);
  const step = type === 'integer' ? 1 : 10 ** Math.floor(Math.log10(reach / 100));
  return { min: +(Math.ceil(min / step - 1e-9) * step).toPrecision(6), max: +reach.toPrecision(3), step };
}

function numberControl(
  name: string,
  figure: NumberFigure,
  key: string,
  set: (value: FigureValue | undefined, gesture?: object) => void,
): Control {
  let drag = {};
  const input = () => set(slider.valueAsNumber, drag);
  const endDrag = () => {
    drag = {};
  };
  const slider: HTMLInputElement = html('input', { type: 'range', 'aria-label': name, input, change: endDrag });
  const change = () => set(field.value !== '' ? field.valueAsNumber : figure.nullable ? null : undefined);
  const field = html('input', {
    type: 'number',
    step: 'any',
    placeholder: 'none',
    'aria-label': `${name}, in ${figure.unit}`,
    change,
  });
  const update = (profile: Profile) => {
    const value = valueAt(profile, key) as number | null;
    // The range must not move under a thumb that is being dragged.
    if (slider.valueAsNumber !== value || !slider.max)
      Object.assign(slider, rangeOf(figure, Math.abs(value ?? 0)), { value: value ?? 0 });
    field.value = value === null ? '' : String(+value.toPrecision(5));
  };
  const caption = html('span', {}, name, html('small', {}, figure.unit));
  return [html('div', { class: 'figure', title: `${key}: ${figure.description}` }, caption, field, slider), update];
}

function figureControl(
  name: string,
  key: string,
  figure: Figure,
  apply: (change: (profile: Profile) => Profile, gesture?: object) => void,
): Control {
  const set = (value: FigureValue | undefined, gesture?: object) =>
    apply((profile) => (value === undefined ? profile : withFigure(profile, key, value)), gesture);
  if (figure.type === 'number' || figure.type === 'integer') return numberControl(name, figure, key, set);
  const input: HTMLInputElement | HTMLSelectElement =
    figure.type === 'choice'
      ? html(
          'select',
          { change: () => set(input.value) },
          ...figure.choices.map((choice) => html('option', {}, choice)),
        )
      : html('input', { type: 'checkbox', change: () => set((input as HTMLInputElement).checked) });
  const update = (profile: Profile) =>
    Object.assign(input, { [figure.type === 'choice' ? 'value' : 'checked']: valueAt(profile, key) });
  return [
    html('label', { class: 'figure', title: `${key}: ${figure.description}` }, html('span', {}, name), input),
    update,
  ];
}

/** Sliders for every figure of the profile, and switches for its abilities. */
export function playerPanel(session: Session): HTMLElement {
  const controls: Control[] = [];
  const summary = html('p', { class: 'coverage' });
  const refresh = () => {
    const figures = profileFingerprint(session.profile);
    const profiles = { ...PROFILES, '': session.opened.profile };
    const [name = CHANGED] = Object.entries(profiles).findLast(([, one]) => profileFingerprint(one) === figures) ?? [];
    asOpened.textContent = `${session.opened.profile.name}, as opened`;
    choice.value = name;
    summary.textContent = playerText(session.profile, measureReach(session.profile));
    for (const [, update] of controls) update(session.profile);
  };
  const apply = (change: (profile: Profile) => Profile, gesture?: object) => {
    session.setProfile(change(session.profile), gesture);
    refresh();
  };
  const add = (control: Control) => {
    controls.push(control);
    return control[0];
  };
  const figure = (key: string, name: string) =>
    add(figureControl(wordsOf(name), key, FIGURE_BY_KEY.get(key) as Figure, apply));

  const switches = ABILITIES.map((ability) => {
    const box: HTMLInputElement = html('input', {
      type: 'checkbox',
      change: () => apply((profile) => withAbility(profile, ability, box.checked, session.opened.profile)),
    });
    return add([
      html('label', {}, box, wordsOf(ability)),
      (profile) => Object.assign(box, { checked: hasAbility(profile, ability) }),
    ]);
  });
  const further = [...FIGURE_BY_KEY.keys()].filter((key) => !MAIN_KEYS.includes(key) && !key.endsWith('.enabled'));
  const groups = [...new Set(further.map(groupOf))].map((group) => {
    const figures = further.filter((key) => groupOf(key) === group).map((key) => figure(key, key));
    return html('details', {}, html('summary', {}, wordsOf(group)), ...figures);
  });
  const asOpened = html('option', { value: '' });
  const choice: HTMLSelectElement = html(
    'select',
    {
      'aria-label': 'Profile',
      change: () => apply(() => PROFILES[choice.value as keyof typeof PROFILES] ?? session.opened.profile),
    },
    asOpened,
    ...Object.keys(PROFILES).map((name) => html('option', {}, name)),
    html('option', { hidden: true }, CHANGED),
  );
  const reset = button('Reset', () => apply(() => session.opened.profile));
  const save = button('Save profile', () =>
    download(fileNamedFor(session, '.profile.json'), profileText(session.profile)),
  );

  session.on(['edit'], refresh);
  return html(
    'div',
    {},
    html('div', { class: 'buttons' }, choice, reset, save),
    summary,
    html('div', { class: 'switches', role: 'group', 'aria-label': 'Abilities' }, ...switches),
    ...MAIN_KEYS.map((key) => figure(key, key)),
    html('h2', {}, 'All other figures'),
    ...groups,
  );
}
