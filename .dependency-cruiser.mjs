// Holds `src` to its one direction. `npm run imports` runs it, and imports of types count as any other.

/** A room imports only those before it. */
const ROOMS =
  'tuning level game sim formats planner bound agents analysis playtest fit external report viewer node batch cli'.split(
    ' ',
  );
const NODE_ROOMS = ROOMS.slice(-3);

const within = (rooms) => `^src/(${rooms.join('|')})/`;
const rule = (name, from, to, more) => ({ name, severity: 'error', from, to, ...more });

export default {
  forbidden: [
    // The files directly in `src` are entry points, which gather from every room.
    ...ROOMS.map((room, at) =>
      rule(
        `${room}-imports-only-earlier-rooms`,
        { path: within([room]) },
        { path: '^src/', pathNot: within(ROOMS.slice(0, at + 1)) },
      ),
    ),
    rule('known-rooms-only', { path: '^src/' }, { path: '^src/[^/]+/', pathNot: within(ROOMS) }),
    rule(
      'runs-in-a-browser',
      { path: '^src/', pathNot: [within(NODE_ROOMS), '^src/node\\.ts$'] },
      { dependencyTypes: ['core'] },
    ),
    rule('index-runs-in-a-browser', { path: '^src/index\\.ts$' }, { path: within(['viewer', ...NODE_ROOMS]) }),
    rule('pixi-only-in-the-viewer', { pathNot: within(['viewer']) }, { path: 'node_modules/@?pixi' }),
    rule('planck-only-in-the-solver', { pathNot: '^src/sim/.*solver\\.ts$' }, { path: 'node_modules/planck/' }),
    rule('resolvable', {}, { couldNotResolve: true }),
    rule('no-circle-of-files', {}, { circular: true }),
    rule('no-circle-of-folders', { path: '^src/' }, { circular: true }, { scope: 'folder' }),
    // That rule counts a subfolder as part of its room, so it sees only circles among siblings.
    rule(
      'subfolders-build-on-their-room',
      { path: '^src/(report|cli)/[^/]+$', pathNot: 'cli/main' },
      { path: '^src/$1/[^/]+/' },
    ),
    rule('the-viewer-builds-on-its-subfolders', { path: '^src/viewer/[^/]+/' }, { path: '^src/viewer/[^/]+$' }),
  ],
  options: {
    tsPreCompilationDeps: true,
    doNotFollow: { path: 'node_modules' },
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'node', 'default', 'types'] },
  },
};
