// Checks a map whenever Tiled saves it, and lists the findings in the Issues view. It never changes a map.
// `foothold init --tiled` installs it, with `settings` before it: the command to run, and a folder for reports.

/** Tiled waits for the answer, so a check may take no longer than this many seconds. */
const PATIENCE = 60;

const isCheckable = (asset) =>
  Boolean(asset) && asset.isTileMap && asset.fileName && !asset.fileName.startsWith(settings.reports);

function reportOn(file, options) {
  const [program, ...words] = settings.command;
  const child = new Process();
  try {
    child.codec = 'UTF-8';
    child.workingDirectory = FileInfo.path(file);
    const all = words.concat(['check', file, '--json', '--timeout', `${PATIENCE}`], options);
    if (!child.start(program, all)) throw new Error(`${program} did not start. Run foothold init --tiled again.`);
    child.waitForFinished(1000 * (PATIENCE + 30));
    const [line] = child.readStdOut().split('\n');
    const report = line ? JSON.parse(line) : { error: { message: child.readStdErr() } };
    if (report.error) throw new Error(report.error.message);
    return report;
  } catch (error) {
    tiled.error(`Foothold: ${error.message}`, () => {});
    return undefined;
  } finally {
    child.close();
  }
}

function list(file, report) {
  const name = FileInfo.fileName(file);
  tiled.log(`Foothold: ${name}: ${report.verdict}`);
  for (const { severity, kind, message, pixels } of report.findings) {
    const text = `${name}: ${kind}: ${message}`;
    const jump = () => {
      tiled.open(file);
      if (pixels.length > 0) tiled.mapEditor.currentMapView.centerOn(pixels[0][0], pixels[0][1]);
    };
    if (severity === 'info') tiled.log(text);
    else if (severity === 'error') tiled.error(text, jump);
    else tiled.warn(text, jump);
  }
}

tiled.assetSaved.connect((asset) => {
  const report = isCheckable(asset) && reportOn(asset.fileName, ['--effort', 'quick']);
  if (report) list(asset.fileName, report);
});

const action = tiled.registerAction('FootholdFindings', () => {
  const map = tiled.activeAsset;
  if (!isCheckable(map) || map.modified) return tiled.alert('Save the map first: Foothold reads its file.');
  const file = map.fileName;
  const folder = `${settings.reports}/${Qt.md5(file)}`;
  const report = reportOn(file, ['--out', folder]);
  if (!report) return;
  list(file, report);
  const copy = File.directoryEntries(folder)
    .map((entry) => `${folder}/${entry}/findings.${/\.tmx$/i.test(file) ? 'tmx' : 'tmj'}`)
    .find((path) => File.exists(path));
  tiled.log(`Foothold: the routes play in ${folder}/index.html`);
  if (copy) tiled.open(copy);
});
action.text = 'Open a Copy with Foothold’s Routes and Findings';
tiled.extendMenu('Map', [{ separator: true }, { action: 'FootholdFindings' }]);
