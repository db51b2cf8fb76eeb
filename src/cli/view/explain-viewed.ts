import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { Description } from '../../analysis/explain/description.js';
import { explain } from '../../batch/failure.js';
import { CONFIG_NAME, type LevelEntry } from '../../formats/open/level-opener.js';
import { DISK, folderOf } from '../../node/disk.js';
import type { Effort } from '../../planner/effort.js';
import { suggest } from '../../viewer/open/suggest.js';
import type { SiteSuggestions } from '../../viewer/open/viewed-level.js';
import type { ReadOptions } from './read-viewed.js';

/** Runs `explain` here, since it reads the level's files again and again, and the page never gets those. */
export async function explainViewed(
  entry: LevelEntry,
  options: ReadOptions & { readonly effort?: Effort },
  signal: AbortSignal,
): Promise<SiteSuggestions> {
  /** Between two trials the server answers other requests, and gives up if the page has. */
  class Pausing extends Description {
    override async levelWith(...given: Parameters<Description['levelWith']>) {
      await setImmediate(undefined, { signal });
      return super.levelWith(...given);
    }
  }
  const found = options.config ?? DISK.findConfig(entry);
  const config = { file: found || join(folderOf(entry), CONFIG_NAME), isNew: !found };
  try {
    return { suggestions: await suggest(await new Pausing([entry], config, options, DISK).open(), options.effort) };
  } catch (error) {
    return { error: explain(error, entry.file).message };
  }
}
