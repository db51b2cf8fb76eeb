import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve } from 'node:path';
import { builtInLegend } from '../formats/legend/built-in.js';
import { isBuiltInProfile } from '../formats/profile/load-profile.js';
import type { ReplayOrigin } from '../formats/replay/replay-file.js';
import { withSlashes } from '../node/disk.js';

/** A folder's path without links, which `..` can be trusted in. The folder need not exist yet. */
function realFolder(folder: string): string {
  const path = resolve(folder);
  return existsSync(path) || dirname(path) === path
    ? realpathSync(path)
    : join(realFolder(dirname(path)), basename(path));
}

function mapPaths({ level, profile }: ReplayOrigin, move: (path: string) => string): ReplayOrigin {
  // A file that has a built-in name must not turn into that name.
  const moveFile = (path: string) => move(path).replace(/^[\w-]+$/, './$&');
  const { file, text, legend } = level;
  return {
    level: {
      ...level,
      file: text === undefined ? move(file) : file,
      legend: legend === undefined || builtInLegend(legend) ? legend : moveFile(legend),
    },
    profile: { ...profile, from: isBuiltInProfile(profile.from) ? profile.from : moveFile(profile.from) },
  };
}

/** The origin as a replay in `folder` holds it, so that the two can be moved or committed together. */
export function originSeenFrom(folder: string, origin: ReplayOrigin): ReplayOrigin {
  const from = realFolder(folder);
  return mapPaths(origin, (path) => withSlashes(relative(from, join(realFolder(dirname(path)), basename(path)))));
}

/** The origin that a replay file holds, with paths that work from the present directory. */
export function originOfReplay(replayFile: string, origin: ReplayOrigin): ReplayOrigin {
  const folder = dirname(realpathSync(replayFile));
  return mapPaths(origin, (path) => {
    const whole = resolve(folder, path);
    const near = relative('.', whole);
    return near.startsWith('..') || isAbsolute(near) || near === '' ? whole : near;
  });
}
