import { SITE_FORMAT, type SiteIndex, type SiteLevel, type SiteSuggestions } from './open/viewed-level.js';
import type { Viewer } from './viewer.js';

const LOST = 'The server has stopped, so saves are no longer picked up. Start foothold view again.';

async function fetchJson<Value>(path: string, signal?: AbortSignal): Promise<Value> {
  const response = await fetch(path, { cache: 'no-cache', signal });
  if (!response.ok) throw new Error(`${path} could not be fetched (${response.status}).`);
  return response.json();
}

async function fetchSuggestions(index: number, signal: AbortSignal) {
  const answer = await fetchJson<SiteSuggestions>(`explain/${index}.json`, signal).catch(() => ({ error: LOST }));
  if ('error' in answer) throw new Error(answer.error);
  return answer.suggestions;
}

/** Shows the levels of the site that the page came from, and reloads the open one whenever a live site says so. */
export async function showSite(viewer: Viewer): Promise<void> {
  const { format, version, files, live, effort } = await fetchJson<SiteIndex>('levels.json');
  if (format !== SITE_FORMAT.format || version !== SITE_FORMAT.version)
    throw new Error('levels.json is from another version of Foothold. Write the site again.');
  viewer.effort = effort ?? 'normal';
  const chosen = () => Math.max(0, files.indexOf(new URLSearchParams(location.hash.slice(1)).get('level') ?? ''));
  let [loads, shown, isLost] = [0, -1, false];

  async function load(): Promise<void> {
    const [turn, index] = [++loads, chosen()];
    const level = await fetchJson<SiteLevel>(`levels/${index}.json`).catch(
      (error: Error): SiteLevel => ({ error: live ? LOST : error.message }),
    );
    if (turn !== loads) return;
    if (index !== shown) viewer.blank();
    shown = index;
    if ('error' in level) viewer.showError(level.error);
    else viewer.openFrom(level.opened, live ? (signal) => fetchSuggestions(index, signal) : undefined);
  }

  const offer = () =>
    viewer.offerLevels(files, files[chosen()], (file) => {
      history.replaceState(null, '', `#${new URLSearchParams({ level: file })}`);
      shown = -1;
      load();
    });
  offer();
  window.addEventListener('hashchange', () => {
    offer();
    load();
  });
  if (!live) return files.length > 0 ? load() : undefined;
  // Loading on every connection also picks up what was saved while there was none.
  const changes = new EventSource('changes');
  const reload = () => viewer.isShowingOffered && load();
  changes.onopen = async () => {
    isLost = false;
    // The server may have been started again with other levels.
    const now = await fetchJson<SiteIndex>('levels.json').catch(() => ({ files }));
    if (JSON.stringify(now.files) === JSON.stringify(files)) reload();
    else location.reload();
  };
  changes.onmessage = ({ data }) => Number(data) === chosen() && reload();
  changes.onerror = () => {
    // Every failed try to connect again ends here too.
    if (!isLost) viewer.showError(LOST);
    isLost = true;
  };
}
